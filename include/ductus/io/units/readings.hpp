#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ductus/ink.hpp"

namespace ductus::detail {

/// What a reader has put in `tilt_x` and `tilt_y`.
enum class Pose : std::uint8_t { tilt, azimuth_altitude, wintab, android };

/// What a format says of its readings. 0 stands for a scale that it does not give.
struct Units {
  double ms_per_tick = 0;
  double full_pressure = 0;
  double least_full_pressure = 1;  ///< What the format's coarsest devices reach.
  bool is_force = false;           ///< Named as Apple names it.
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

}  // namespace ductus::detail
