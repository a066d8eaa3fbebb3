#pragma once

// A file of raw readings may not say which is full pressure, and a light hand's never shows how
// high its pen can count. Reading then assumes a scale. Inks are comparable once they share one.

#include <algorithm>
#include <locale>
#include <span>
#include <sstream>
#include <string>
#include <string_view>

#include "ductus/ink.hpp"

namespace ductus {
namespace detail {

inline constexpr std::string_view assumed_pressure_key = "assumed_pressure_max";

/// Tablets count whole levels up to 255 or more; Apple and Android give a small force.
constexpr bool counts_levels(double pressure_max) { return pressure_max >= 255; }

/// What takes pressures from one assumed scale to another: 1 unless both are of the same kind.
constexpr double pressure_gain(double from, double to) {
  return from > 1 && to > 1 && counts_levels(from) == counts_levels(to) ? from / to : 1;
}

}  // namespace detail

/// The raw reading that was taken for full pressure, or 0 if nothing had to be assumed.
inline double assumed_pressure_max(const Ink& ink) {
  const auto field = ink.fields.get(detail::assumed_pressure_key);
  if (!field) return 0;
  std::istringstream text{std::string(*field)};  // WebAssembly's from_chars reads no doubles.
  text.imbue(std::locale::classic());
  double stored = 0;
  text >> stored;
  return stored > 1 && stored <= 1e9 ? stored : 0;
}

/// Takes `pressure_max` for full pressure instead. A smaller one leaves pressures above 1. Does
/// nothing to an ink whose scale was stated, or is of the other kind.
inline void assume_pressure_max(Ink& ink, double pressure_max) {
  const double gain = detail::pressure_gain(assumed_pressure_max(ink), pressure_max);
  if (gain == 1) return;
  for (Stroke& stroke : ink.strokes) {
    for (double& pressure : stroke.pressure) pressure *= gain;
  }
  ink.fields.set_number(detail::assumed_pressure_key, pressure_max);
}

/// Raises each ink's assumed scale to the largest of its kind among them.
inline void share_pressure_scale(std::span<Ink> inks) {
  double force = 0, levels = 0;
  const auto largest_like = [&](const Ink& ink) -> double& {
    return detail::counts_levels(assumed_pressure_max(ink)) ? levels : force;
  };
  for (const Ink& ink : inks)
    largest_like(ink) = std::max(largest_like(ink), assumed_pressure_max(ink));
  for (Ink& ink : inks) assume_pressure_max(ink, largest_like(ink));
}

}  // namespace ductus
