#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ductus/detail/decimal.hpp"
#include "ductus/ink.hpp"
#include "ductus/io/options.hpp"
#include "ductus/pen/adaptors.hpp"
#include "ductus/result.hpp"

// Brings a document's raw readings into the units of `Stroke`, and drops what was not measured.

namespace ductus::detail {

/// What a reader has put in `tilt_x` and `tilt_y`.
enum class Pose : std::uint8_t { tilt, azimuth_altitude, wintab, android };

/// What a format says of its readings. 0 stands for a scale that it does not give.
struct Units {
  double ms_per_tick = 0;
  double full_pressure = 0;
  Pose pose = Pose::tilt;
  bool y_grows_upward = false;
};

template <class Visit>
void for_each_stroke(std::span<Ink> inks, Visit&& visit) {
  for (Ink& ink : inks) std::ranges::for_each(ink.strokes, visit);
}

/// Drops the digits that a change of unit leaves behind: 0.007 s is 7 ms, not 7.000000000000001.
inline double rounded(double value, std::size_t decimals) {
  if (!is_finite(value)) return value;
  // Volatile, so that -ffast-math cannot multiply by a rounded reciprocal.
  static const volatile double powers[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  const double digits = std::nearbyint(value * powers[decimals]);
  return std::abs(digits) > 9e15 ? value : digits / powers[decimals];
}

inline double largest_reading(std::span<Ink> inks, std::vector<double> Stroke::*channel) {
  double largest = 0;
  for_each_stroke(inks, [&](const Stroke& stroke) {
    for (const double value : stroke.*channel) {
      if (is_finite(value)) largest = std::max(largest, std::abs(value));
    }
  });
  return largest;
}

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

inline Result<> convert_times(std::span<Ink> inks, double ms_per_tick, TimeUnit chosen) {
  constexpr double ms_per_unit[] = {0, 1000, 1, 1e-3, 1e-6};
  if (chosen != TimeUnit::automatic) ms_per_tick = ms_per_unit[static_cast<std::size_t>(chosen)];
  const Result<Clock> clock = ms_per_tick != 0 ? Clock{ms_per_tick} : infer_clock(inks);
  if (!clock) return clock.error();
  if (clock->ms_per_tick == 1) return {};
  for_each_stroke(inks, [&](Stroke& stroke) {
    const bool has_start = clock->starts_in_ms && !stroke.t.empty() && is_finite(stroke.t[0]);
    const double start = has_start ? stroke.t[0] : 0;
    for (double& t : stroke.t) t = rounded(start + (t - start) * clock->ms_per_tick, 3);
  });
  return {};
}

/// The smallest of the scales in use that holds `largest`.
inline double full_pressure_for(double largest) {
  if (largest <= 1) return 1;
  for (const double force : {apple_pencil_max_force, 20.0 / 3}) {
    if (largest < force + 0.05) return std::max(force, largest);
  }
  const double levels = largest <= 256 ? 256 : std::exp2(std::ceil(std::log2(largest)));
  return std::max(levels == 512 ? 1023 : levels - 1, largest);
}

/// Whether every pressure in the ink is the same, as a mouse or a pen without a sensor reports it.
inline bool has_constant_pressure(const Ink& ink) {
  std::size_t count = 0;
  double first = 0;
  for (const Stroke& stroke : ink.strokes) {
    for (const double value : while_pressed(stroke.pressure)) {
      if (count++ == 0) first = value;
      if (value != first) return false;
    }
  }
  return count > 1;
}

inline void convert_pressures(std::span<Ink> inks, double full) {
  if (full <= 0) full = full_pressure_for(largest_reading(inks, &Stroke::pressure));
  for_each_stroke(inks, [&](Stroke& stroke) {
    for (double& value : stroke.pressure) {
      value = full == 1 ? share_of(value, 1) : rounded(share_of(value, full), 6);
    }
  });
}

inline Result<> convert_tilts(std::span<Ink> inks, Pose pose) {
  const double across = largest_reading(inks, &Stroke::tilt_x);
  const double down = largest_reading(inks, &Stroke::tilt_y);
  if (pose == Pose::tilt) {
    if (std::max(across, down) <= 90) return {};
    return Error{"a tilt of " + to_text(std::max(across, down)) + " is more than 90 degrees"};
  }
  // An altitude reaches pi / 2, 90 or 900, and only Wintab counts in tenths of a degree.
  if (pose == Pose::azimuth_altitude && down > 90) pose = Pose::wintab;
  const double to_radians = down > 1.6 || across > 6.3 ? radians_per_degree : 1;
  for_each_stroke(inks, [&](Stroke& stroke) {
    fill_gaps(stroke.tilt_x);
    fill_gaps(stroke.tilt_y);
    const bool is_blank = is_all(stroke.tilt_x, 0) && is_all(stroke.tilt_y, 0);
    const std::size_t count = is_blank ? 0 : std::min(stroke.tilt_x.size(), stroke.tilt_y.size());
    stroke.tilt_x.resize(count);
    stroke.tilt_y.resize(count);
    for (std::size_t point = 0; point < count; ++point) {
      const double turn = stroke.tilt_x[point];
      const double rise = stroke.tilt_y[point];
      const Tilt tilt = pose == Pose::wintab ? tilt_from_wintab(turn, rise)
                        : pose == Pose::android
                            ? tilt_from_android(turn * to_radians, rise * to_radians)
                            : tilt_from_azimuth(turn * to_radians, rise * to_radians);
      stroke.tilt_x[point] = rounded(tilt.x, 3);
      stroke.tilt_y[point] = rounded(tilt.y, 3);
    }
  });
  return {};
}

inline Result<> convert_units(std::span<Ink> inks, const Units& units, const ReadOptions& options) {
  if (auto done = convert_times(inks, units.ms_per_tick, options.time_unit); !done) return done;
  if (auto done = convert_tilts(inks, units.pose); !done) return done;
  convert_pressures(inks, options.pressure_max > 0 ? options.pressure_max : units.full_pressure);
  for_each_stroke(inks, [&](Stroke& stroke) {
    finish_stroke(stroke);
    if (!units.y_grows_upward) return;
    for (double& y : stroke.y) y = 0 - y;
  });
  for (Ink& ink : inks) {
    if (!has_constant_pressure(ink)) continue;
    for (Stroke& stroke : ink.strokes) stroke.pressure.clear();
  }
  return {};
}

/// Marks an ink as sampled at a rate that its file states. Each stroke without times of its own
/// gets them from 0, since the gaps between strokes are not known.
inline void apply_rate(Ink& ink, double rate_hz) {
  if (!is_finite(rate_hz) || rate_hz < 1) return;
  ink.points = PointKind::clocked;
  ink.fields.set_number("rate_hz", rate_hz);
  for (Stroke& stroke : ink.strokes) {
    for (std::size_t point = stroke.t.size(); point < stroke.size(); ++point) {
      stroke.t.push_back(rounded(static_cast<double>(point) * 1000 / rate_hz, 3));
    }
  }
}

}  // namespace ductus::detail
