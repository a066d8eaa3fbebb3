#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>

#include "ductus/detail/decimal.hpp"
#include "ductus/io/units/readings.hpp"
#include "ductus/pen/adaptors.hpp"

namespace ductus::detail {

/// Holds the reading that was taken for full pressure, on an ink whose file did not say.
inline constexpr std::string_view assumed_pressure_key = "assumed_pressure_max";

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

namespace ductus {

/// Puts inks from several files on one scale of pressure, where reading had to assume one for each:
/// a light hand's file never shows how high its pen can count. Levels and Apple's forces are
/// kept apart, and other inks are left alone. Call it before comparing writers. Thread-safe.
inline void share_pressure_scale(std::span<Ink> inks) {
  const auto scale_of = [](const Ink& ink) {
    return detail::to_number(ink.fields.get(detail::assumed_pressure_key).value_or("")).value_or(0);
  };
  double force = 0, levels = 0;
  const auto shared = [&](double scale) -> double& { return scale < 255 ? force : levels; };
  for (const Ink& ink : inks) {
    const double scale = scale_of(ink);
    shared(scale) = std::max(shared(scale), scale);
  }
  for (Ink& ink : inks) {
    const double scale = scale_of(ink);
    if (scale <= 1 || scale == shared(scale)) continue;
    detail::scale_pressures({&ink, 1}, shared(scale) / scale);
    ink.fields.set_number(detail::assumed_pressure_key, shared(scale));
  }
}

}  // namespace ductus
