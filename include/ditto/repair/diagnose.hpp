#pragma once

// Decides which times of a chain to believe. It needs no model.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "ditto/detail/statistics.hpp"
#include "ditto/repair/chain.hpp"

namespace ditto::detail {

using Run = std::span<Moment* const>;  ///< Known times, in the order of their points.

inline bool in_order(const Chain& chain) {
  for (std::size_t i = 0; i < chain.size(); ++i) {
    if (!chain[i].good() || (i > 0 && !chain[i].follows(chain[i - 1]))) return false;
  }
  return true;
}

/// Keeps the longest increasing series of times; of equally long ones, that of the earliest points.
inline void keep_increasing(Run run, double typical_ms) {
  // With one point after it, a spike would tie with that point, and win as the earlier.
  if (const std::size_t n = run.size();
      n > 2 && run[n - 1]->t > run[n - 3]->t && run[n - 2]->t > run[n - 1]->t + 10 * typical_ms) {
    run[n - 2]->fault = Fault::backwards;
  }
  std::vector<double> highest_start;  // of a series of each length, among the points so far
  std::vector<std::size_t> length(run.size());
  for (std::size_t i = run.size(); i-- > 0;) {
    if (!run[i]->good()) continue;
    auto slot = std::ranges::lower_bound(highest_start, run[i]->t, std::greater<>());
    if (slot == highest_start.end()) slot = highest_start.emplace(slot);
    *slot = run[i]->t;
    length[i] = static_cast<std::size_t>(slot - highest_start.begin()) + 1;
  }
  const Moment* kept = nullptr;
  for (std::size_t i = 0, wanted = highest_start.size(); i < run.size(); ++i) {
    if (wanted > 0 && length[i] == wanted && (kept == nullptr || run[i]->t > kept->t)) {
      kept = run[i];
      --wanted;
    } else {
      const bool repeats = i > 0 && run[i]->t == run[i - 1]->t;
      run[i]->fault = repeats ? Fault::repeated : Fault::backwards;
    }
  }
}

/// Cuts a stroke where its clock falls back and, unlike after a glitch, never makes up for it.
inline std::vector<Run> split_at_resets(Run stroke, double typical_ms) {
  constexpr std::size_t shortest = 3;
  double longest_leap = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    longest_leap = std::max(longest_leap, stroke[i]->t - stroke[i - 1]->t);
  }
  std::vector<Run> runs;
  std::size_t first = 0;
  for (std::size_t i = shortest; i + shortest <= stroke.size(); ++i) {
    const double fall = stroke[i - 1]->t - stroke[i]->t;
    if (i >= first + shortest && fall > 3 * typical_ms && fall > 2 * longest_leap) {
      runs.push_back(stroke.subspan(first, i - first));
      first = i;
    }
  }
  runs.push_back(stroke.subspan(first));
  return runs;
}

/// Adds a run's good times to those before it. Where the two clash, a stray time or two at the join
/// are to blame if that is enough; otherwise the clock has restarted.
class Linker {
 public:
  explicit Linker(double typical_ms) : leap_ms_(10 * typical_ms) {}

  void add(Run run) {
    std::vector<Moment*> next;
    std::ranges::copy_if(run, std::back_inserter(next), &Moment::good);
    if (!clock_.empty() && !next[0]->follows(*clock_.back()) && !drop_late_end(*next[0]) &&
        !drop_early_start(next)) {
      next[0]->restarts = true;
      blame_any_leap(*next[0]);
      clock_.clear();
    }
    std::ranges::copy_if(next, std::back_inserter(clock_), &Moment::good);
  }

 private:
  static constexpr std::size_t most_strays = 2;

  bool drop_late_end(const Moment& next) {
    for (std::size_t strays = 1; strays <= most_strays && strays < clock_.size(); ++strays) {
      const std::size_t kept = clock_.size() - strays;
      if (clock_[kept - 1]->t >= next.t || clock_[kept]->t < next.t + leap_ms_) continue;
      if (clock_[kept - 1]->stroke != clock_.back()->stroke) return false;
      for (; clock_.size() > kept; clock_.pop_back()) clock_.back()->fault = Fault::backwards;
      return true;
    }
    return false;
  }

  /// If the times since a far leap would fit in before `next`, it was they that left the clock.
  void blame_any_leap(const Moment& next) {
    const auto leap = std::ranges::lower_bound(clock_, next.t, {}, &Moment::t);
    if (leap == clock_.begin() || leap == clock_.end()) return;
    const bool has_room = clock_.back()->t - (*leap)->t < next.t - leap[-1]->t;
    if (has_room && (*leap)->t > next.t + 20 * leap_ms_) (*leap)->restarts = true;
  }

  bool drop_early_start(Run next) {
    const double last = clock_.back()->t;
    std::size_t strays = 0;
    while (strays < next.size() && next[strays]->t <= last) ++strays;
    const bool leaps = strays < next.size() && next[strays]->t > next[strays - 1]->t + leap_ms_;
    const bool overlaps_a_little = next[0]->t > std::max(clock_[0]->t, last - leap_ms_);
    if (strays > most_strays || !(leaps || overlaps_a_little)) return false;
    for (Moment* stray : next.first(strays)) {
      stray->fault = stray->t == last ? Fault::repeated : Fault::backwards;
    }
    return true;
  }

  double leap_ms_;
  std::vector<Moment*> clock_;  ///< The good times since the last restart.
};

/// Sets `fault` on the times that cannot stand, and `restarts` where a new clock begins.
inline void diagnose(Chain& chain) {
  std::vector<Moment*> known;
  std::vector<double> ticks;
  for (Moment& moment : chain) {
    if (!moment.good()) continue;
    if (!known.empty() && known.back()->stroke == moment.stroke && moment.t > known.back()->t) {
      ticks.push_back(moment.t - known.back()->t);
    }
    known.push_back(&moment);
  }
  const double typical_ms = median(std::move(ticks), 16);
  Linker linker(typical_ms);
  for (std::size_t first = 0, end = 0; first < known.size(); first = end) {
    while (end < known.size() && known[end]->stroke == known[first]->stroke) ++end;
    for (const Run run : split_at_resets(Run(known).subspan(first, end - first), typical_ms)) {
      keep_increasing(run, typical_ms);
      linker.add(run);
    }
  }
}

}  // namespace ditto::detail
