#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ditto/detail/statistics.hpp"
#include "ductus/ink.hpp"

namespace ditto {

/// The paper's three measures. The errors are in milliseconds.
struct Errors {
  double mae = 0, rmse = 0;
  std::optional<double> r{};  ///< Pearson's; none if either side is constant.
};

struct MethodScore {
  std::string method;
  Errors duration;            ///< Of each ink, gaps included.
  Errors grouped_pen_down;    ///< Of each group's mean pen-down time, as in the paper's Table II.
  Errors profile;             ///< Of the time at which each point is reached.
  double duration_share = 0;  ///< The median error of a duration, as a share of it.
  double profile_share =
      0;  ///< The mean error at a point, as a share of the duration, tempo aside.
};

namespace detail {

/// An ink with its true times, from 0.
struct Recording {
  const ductus::Ink* ink;
  std::vector<double> t;

  static std::optional<Recording> of(const ductus::Ink& ink) {
    constexpr double clock_jitter_ms = 16;
    Recording recording{&ink, {}};
    for (const ductus::StrokeView stroke : ink.strokes) {
      for (std::size_t i = 0; i < stroke.size(); ++i) {
        if (!stroke.has_recorded_time(i)) return std::nullopt;
        if (i > 0 && stroke.t[i] < stroke.t[i - 1] - clock_jitter_ms) return std::nullopt;
        recording.t.push_back(stroke.t[i]);
      }
      // A clock that restarts leaves the gap, and so the duration, unknown.
      const bool later = stroke.size() > 0 && stroke.size() < recording.t.size();
      if (later && !stroke.simultaneous && stroke.t[0] <= recording.t[0]) return std::nullopt;
    }
    if (recording.t.empty()) return std::nullopt;
    const double start = recording.t[0];
    for (double& t : recording.t) t -= start;
    return std::ranges::max(recording.t) > 0 ? std::optional(std::move(recording)) : std::nullopt;
  }

  /// The strokes' own durations under `times`, added up.
  [[nodiscard]] double pen_down_ms(std::span<const double> times) const {
    double sum = 0;
    for (const ductus::Stroke& stroke : ink->strokes) {
      if (stroke.size() > 0) sum += times[stroke.size() - 1] - times[0];
      times = times.subspan(stroke.size());
    }
    return sum;
  }
};

class ErrorSum {
 public:
  void add(double guess, double truth) {
    moments_.add(guess, truth);
    absolute_ += std::abs(guess - truth);
    squared_ += (guess - truth) * (guess - truth);
  }

  [[nodiscard]] Errors errors() const {
    Errors errors{absolute_ / moments_.count, std::sqrt(squared_ / moments_.count)};
    const double spread = std::sqrt(moments_.xx) * std::sqrt(moments_.yy);
    if (spread > 0) errors.r = moments_.xy / spread;
    return errors;
  }

 private:
  Moments moments_;
  double absolute_ = 0, squared_ = 0;
};

/// Gathers one method's errors over one or more inks.
class Scorer {
 public:
  void add(const Recording& truth, std::span<const double> guess) {
    const double guessed_ms = std::ranges::max(guess), true_ms = std::ranges::max(truth.t);
    duration_.add(guessed_ms, true_ms);
    duration_shares_.push_back(std::abs(guessed_ms / true_ms - 1));
    for (std::size_t i = 0; i < guess.size(); ++i) {
      profile_.add(guess[i], truth.t[i]);
      const double along = guessed_ms > 0 ? guess[i] / guessed_ms : 0;
      profile_shares_ += std::abs(along - truth.t[i] / true_ms) / static_cast<double>(guess.size());
    }
    const ductus::Ink& ink = *truth.ink;
    const auto field = [&](const char* key) {
      return std::string(ink.fields.get(key).value_or(""));
    };
    groups_[{ink.writer, field("label"), field("pace")}].add(truth.pen_down_ms(guess),
                                                             truth.pen_down_ms(truth.t));
  }

  [[nodiscard]] std::size_t group_count() const { return groups_.size(); }

  [[nodiscard]] MethodScore score(const std::string& method) const {
    ErrorSum grouped;
    for (const auto& group : groups_) grouped.add(group.second.mean_x, group.second.mean_y);
    return {method,
            duration_.errors(),
            grouped.errors(),
            profile_.errors(),
            median(duration_shares_, 0),
            profile_shares_ / static_cast<double>(duration_shares_.size())};
  }

 private:
  ErrorSum duration_, profile_;
  std::vector<double> duration_shares_;
  double profile_shares_ = 0;
  std::map<std::array<std::string, 3>, Moments> groups_;
};

}  // namespace detail
}  // namespace ditto
