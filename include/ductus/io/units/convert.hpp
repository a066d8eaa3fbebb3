#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "ductus/io/options.hpp"
#include "ductus/io/units/pressure.hpp"
#include "ductus/io/units/time.hpp"
#include "ductus/pen/sample.hpp"
#include "ductus/pen/tilt.hpp"
#include "ductus/result.hpp"

// Brings a document's raw readings into the units of `Stroke`, and drops what was not measured.

namespace ductus::detail {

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
  const double stated = options.pressure_max > 0 ? options.pressure_max : units.full_pressure;
  const double largest = largest_reading(inks, &Stroke::pressure);
  const double full = stated > 0 ? stated : assumed_full_pressure(largest, units);
  scale_pressures(inks, full);
  for_each_stroke(inks, [&](Stroke& stroke) {
    finish_stroke(stroke);
    if (!units.y_grows_upward) return;
    for (double& y : stroke.y) y = 0 - y;
  });
  for (Ink& ink : inks) {
    if (has_constant_pressure(ink)) {
      for (Stroke& stroke : ink.strokes) stroke.pressure.clear();
    }
    const bool is_assumed = stated <= 0 && full > 1;
    if (is_assumed && largest_reading({&ink, 1}, &Stroke::pressure) > 0) {
      ink.fields.set_number(assumed_pressure_key, full);
    }
  }
  return {};
}

/// Ink JSON has units of its own. Those that `options` choose apply only where its values do not
/// fit them, so that one folder may hold ink JSON beside the files that the options are for.
inline void apply_chosen_units(Ink& ink, const ReadOptions& options) {
  if (options.time_unit != TimeUnit::automatic) {
    const Result<Clock> shown = infer_clock({&ink, 1});
    if (!shown || shown->ms_per_tick != 1)
      scale_times({&ink, 1}, {milliseconds_in(options.time_unit)});
  }
  if (options.pressure_max > 0 && largest_reading({&ink, 1}, &Stroke::pressure) > 1) {
    scale_pressures({&ink, 1}, options.pressure_max);
  }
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
