#pragma once

// An ink's times, predicted and recorded, in the form that the plots draw.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ditto/timing.hpp"
#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/plot/sheet.hpp"

namespace ditto::detail::plot {

using namespace ductus::detail::plot;
using ductus::Box;
using ductus::Ink;
using ductus::PlotOptions;
using ductus::Stroke;

struct Sample {
  std::size_t point = 0;
  double t = 0;         ///< Milliseconds from the ink's first time.
  double distance = 0;  ///< Along the stroke.
  double speed = 0;
};

/// The points of one stroke whose times are known and in order.
struct Track {
  std::size_t stroke = 0;
  double before = 0;  ///< The length of the strokes before it.
  double length = 0;
  std::vector<Sample> samples{};
};

/// One timing of an ink. It has a track for each stroke that has points.
struct Series {
  Key key;
  std::vector<Track> tracks{};
  double duration = 0;
  double top_speed = 0;

  [[nodiscard]] double length() const { return tracks.back().before + tracks.back().length; }
  [[nodiscard]] Key key_with_duration() const {
    return {key.name + ", " + figure(std::round(duration)) + " ms", key.color, key.dashes};
  }
};

inline double distance_at(std::span<const Sample> samples, double t) {
  const auto after = std::ranges::upper_bound(samples, t, {}, &Sample::t);
  if (after == samples.end()) return samples.back().distance;
  const Sample& before = *(after - 1);
  return std::lerp(before.distance, after->distance, (t - before.t) / (after->t - before.t));
}

/// Means over 30 ms, since whole pixels and uneven clocks make a recording's own speeds mere noise.
inline void average_speeds(std::span<Sample> samples) {
  constexpr double half_window_ms = 15;
  for (Sample& sample : samples) {
    const double from = std::max(sample.t - half_window_ms, samples.front().t);
    const double to = std::min(sample.t + half_window_ms, samples.back().t);
    if (to - from < 1e-9) continue;
    sample.speed = (distance_at(samples, to) - distance_at(samples, from)) / (to - from);
  }
}

inline Track track_of(const Stroke& stroke, std::span<const double> times) {
  Track track;
  for (std::size_t i = 0; i < stroke.size() && times.size() == stroke.size(); ++i) {
    if (i > 0) {
      track.length += Point{stroke.x[i] - stroke.x[i - 1], stroke.y[i] - stroke.y[i - 1]}.length();
    }
    const bool known = ductus::is_finite(times[i]) && std::abs(times[i]) <= ductus::max_magnitude;
    if (known && (track.samples.empty() || times[i] >= track.samples.back().t)) {
      track.samples.push_back({i, times[i], track.length});
    }
  }
  return track;
}

/// Fails, naming the stroke, if one has points and no time.
inline ductus::Result<Series> series_of(const Ink& ink, std::vector<double> Stroke::*times,
                                        Key key) {
  Series series{std::move(key)};
  double origin = std::numeric_limits<double>::max();
  for (std::size_t s = 0; s < ink.strokes.size(); ++s) {
    if (ink.strokes[s].size() == 0) continue;
    Track track = track_of(ink.strokes[s], ink.strokes[s].*times);
    if (track.samples.empty())
      return ductus::Error{"stroke " + std::to_string(s) + " has no times"};
    track.stroke = s;
    track.before = series.tracks.empty() ? 0 : series.length();
    origin = std::min(origin, track.samples.front().t);
    series.tracks.push_back(std::move(track));
  }
  for (Track& track : series.tracks) {
    for (Sample& sample : track.samples) sample.t -= origin;
    average_speeds(track.samples);
    series.duration = std::max(series.duration, track.samples.back().t);
    series.top_speed =
        std::max(series.top_speed, std::ranges::max(track.samples, {}, &Sample::speed).speed);
  }
  return series;
}

inline std::size_t estimated_points(const Ink& ink) {
  std::size_t count = 0;
  for (const Stroke& stroke : ink.strokes) {
    for (const auto flag : stroke.estimated) count += flag != 0 ? 1 : 0;
  }
  return count;
}

inline std::optional<Interval> interval_of(const Ink& ink) {
  std::string_view text = ink.fields.get("duration_interval_ms").value_or("");
  ductus::detail::take_until(text, '[');
  const auto low = ductus::detail::to_number(ductus::detail::take_until(text, ','));
  const auto high = ductus::detail::to_number(ductus::detail::take_until(text, ']'));
  if (!low || !high || *low < 0 || *high < *low || *high > ductus::max_magnitude) return {};
  return Interval{*low, *high};
}

/// An ink with all that is known of its timing.
struct TimedInk {
  const Ink* ink = nullptr;
  std::vector<Series> series{};  ///< Its own times, then the recording that they replaced, if any.
  std::optional<Interval> interval{};

  [[nodiscard]] double most(double Series::*quantity) const {
    return std::max(series.front().*quantity, series.back().*quantity);
  }
  [[nodiscard]] double latest_ms() const {
    return std::max(most(&Series::duration), interval.value_or(Interval{}).high);
  }
};

/// For a valid ink with points.
inline ductus::Result<TimedInk> timed(const Ink& ink) {
  const Key recorded{"recorded", ductus::plot_colors[1], "5 4"};
  const std::size_t estimated = estimated_points(ink);
  const bool predicted = estimated == ductus::InkView(ink).point_count();
  const Key estimate{predicted ? "predicted" : "repaired", ductus::plot_colors[0]};
  auto own = series_of(ink, &Stroke::t, estimated > 0 ? estimate : recorded);
  if (!own) return own.error();
  TimedInk result{&ink};
  result.series.push_back(std::move(*own));
  if (!predicted) return result;
  result.interval = interval_of(ink);
  if (auto replaced = series_of(ink, &Stroke::recorded_t, recorded)) {
    result.series.push_back(std::move(*replaced));
  }
  return result;
}

}  // namespace ditto::detail::plot
