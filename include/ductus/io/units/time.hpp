#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "ductus/io/options.hpp"
#include "ductus/io/units/readings.hpp"
#include "ductus/result.hpp"

namespace ductus::detail {

struct Clock {
  double ms_per_tick = 1;
  bool starts_in_ms = false;  ///< Each stroke's first time is in ms, whatever its intervals are in.
};

/// No hand makes one dot after another in under 10 ms.
inline bool are_dots_in_seconds(std::span<Ink> inks) {
  bool found = false;
  double before = unknown;
  for_each_stroke(inks, [&](const Stroke& stroke) {
    if (stroke.t.empty()) return;
    const double gap = stroke.t[0] - std::exchange(before, stroke.t[0]);
    found = found || (is_finite(gap) && gap > 0 && gap < 10 && gap != std::floor(gap));
  });
  return found;
}

/// Pens report every 1 to 100 ms, and units are 1,000 apart, so the usual interval tells the unit.
inline Result<Clock> infer_clock(std::span<Ink> inks) {
  std::vector<double> intervals;
  double start = 0;
  for_each_stroke(inks, [&](const Stroke& stroke) {
    for (std::size_t point = 1; point < stroke.t.size() && intervals.size() < 10'000; ++point) {
      const double interval = stroke.t[point] - stroke.t[point - 1];
      if (!is_finite(interval) || interval < 0) continue;
      if (intervals.empty()) start = stroke.t[point];
      intervals.push_back(interval);
    }
  });
  if (intervals.empty()) return Clock{are_dots_in_seconds(inks) ? 1000.0 : 1.0};
  // The mean copes with events that arrive in bursts; leaving out the longest copes with pauses.
  const std::size_t kept = intervals.size() - intervals.size() / 20;
  const auto cut = intervals.begin() + static_cast<std::ptrdiff_t>(kept);
  std::nth_element(intervals.begin(), cut, intervals.end());
  const double longest = *std::ranges::max_element(intervals);
  if (longest == 0) return Clock{};
  const double usual = std::accumulate(intervals.begin(), cut, 0.0) / static_cast<double>(kept);
  const bool is_whole = std::ranges::all_of(intervals, [](double v) { return v == std::floor(v); });
  const bool is_date_in_ms = start > 9e11 && start < 4e12;

  // Wacom's ink library adds seconds to a date in milliseconds.
  if (usual < 0.25 && !is_whole) return Clock{1000, is_date_in_ms};
  if (is_date_in_ms && usual < 1e6) return Clock{};
  if (usual < 0.8 ? is_whole && (usual >= 0.25 || longest > 5) : usual < (kept < 8 ? 5000 : 1000)) {
    return Clock{};
  }
  if (usual >= 2000 && usual < 5e4) return Clock{1e-3};
  if (usual >= 1e6 && usual < 1e8) return Clock{1e-6};
  return Error{"the unit of time is in doubt, with points about " + to_text(rounded(usual, 2)) +
               " apart; settle it with --time-unit s, ms, us or ns"};
}

/// 0 for `automatic`.
constexpr double milliseconds_in(TimeUnit unit) {
  constexpr double milliseconds[] = {0, 1000, 1, 1e-3, 1e-6};
  return milliseconds[static_cast<std::size_t>(unit)];
}

inline void scale_times(std::span<Ink> inks, const Clock& clock) {
  if (clock.ms_per_tick == 1) return;
  for_each_stroke(inks, [&](Stroke& stroke) {
    const bool has_start = clock.starts_in_ms && !stroke.t.empty() && is_finite(stroke.t[0]);
    const double start = has_start ? stroke.t[0] : 0;
    for (double& t : stroke.t) t = rounded(start + (t - start) * clock.ms_per_tick, 3);
  });
}

/// The unit is the `chosen` one, else the stated `ms_per_tick`, else what the intervals show.
inline Result<> convert_times(std::span<Ink> inks, double ms_per_tick, TimeUnit chosen) {
  if (chosen != TimeUnit::automatic) ms_per_tick = milliseconds_in(chosen);
  const Result<Clock> clock = ms_per_tick != 0 ? Clock{ms_per_tick} : infer_clock(inks);
  if (!clock) return clock.error();
  scale_times(inks, *clock);
  return {};
}

}  // namespace ductus::detail
