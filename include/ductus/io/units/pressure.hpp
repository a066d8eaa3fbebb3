#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "ductus/io/units/readings.hpp"
#include "ductus/pen/adaptors.hpp"
#include "ductus/pressure_scale.hpp"

namespace ductus::detail {

/// The smallest of the scales in use that holds `largest`.
inline double assumed_full_pressure(double largest, const Units& units) {
  if (largest <= 1) return 1;
  if (units.least_full_pressure > largest) return units.least_full_pressure;
  // Android lets a firm hand pass 1 by a little.
  if (largest < 1.5 && !units.is_force) return largest;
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

inline void scale_pressures(std::span<Ink> inks, double full) {
  for_each_stroke(inks, [&](Stroke& stroke) {
    for (double& value : stroke.pressure) {
      value = full == 1 ? share_of(value, 1) : rounded(share_of(value, full), 6);
    }
  });
}

}  // namespace ductus::detail
