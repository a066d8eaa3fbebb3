#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/number.hpp"
#include "ductus/pen/tilt.hpp"

namespace ductus {

/// One reading of a pen, in a `Stroke`'s units. What the device does not report is `unknown`.
struct PenSample {
  double x = 0;
  double y = 0;
  double t = unknown;
  double pressure = unknown;
  Tilt tilt{};
};

namespace detail {

/// Gives each missing reading the one before it, or else the first. With none, empties `values`.
inline void fill_gaps(std::vector<double>& values) {
  const auto first = std::ranges::find_if(values, [](double value) { return is_finite(value); });
  if (first == values.end()) return values.clear();
  double held = *first;
  for (double& value : values) value = held = is_finite(value) ? value : held;
}

constexpr bool is_all(std::span<const double> values, double wanted) {
  return std::ranges::all_of(values, [wanted](double value) { return value == wanted; });
}

/// A stroke's pressures without the zeros of touching down and lifting.
constexpr std::span<const double> while_pressed(std::span<const double> pressure) {
  if (!pressure.empty() && pressure.front() == 0) pressure = pressure.subspan(1);
  if (!pressure.empty() && pressure.back() == 0) pressure = pressure.first(pressure.size() - 1);
  return pressure;
}

}  // namespace detail

/// Adds a point to a stroke that is being recorded. Call `finish_stroke` when the pen lifts.
inline void append_sample(Stroke& stroke, const PenSample& sample) {
  stroke.x.push_back(sample.x);
  stroke.y.push_back(sample.y);
  stroke.t.push_back(sample.t);
  stroke.pressure.push_back(sample.pressure);
  stroke.tilt_x.push_back(sample.tilt.x);
  stroke.tilt_y.push_back(sample.tilt.y);
}

/// Removes the channels that the device did not measure: those that are all `unknown`, a pressure
/// that stays at 0, 0.5 or 1, and a tilt that stays at 0. A missing pressure or tilt repeats the
/// one before it. Every point is kept.
inline void finish_stroke(Stroke& stroke) {
  if (std::ranges::none_of(stroke.t, [](double time) { return is_finite(time); })) stroke.t.clear();
  for (auto* channel : {&stroke.pressure, &stroke.tilt_x, &stroke.tilt_y}) {
    detail::fill_gaps(*channel);
  }
  for (const double filler : {0.0, 0.5, 1.0}) {
    if (detail::is_all(detail::while_pressed(stroke.pressure), filler)) stroke.pressure.clear();
  }
  if (detail::is_all(stroke.tilt_x, 0) && detail::is_all(stroke.tilt_y, 0)) {
    stroke.tilt_x.clear();
    stroke.tilt_y.clear();
  }
}

}  // namespace ductus
