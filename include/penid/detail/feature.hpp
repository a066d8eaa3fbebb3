#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "ductus/number.hpp"
#include "penid/channels.hpp"

namespace penid::detail {

/// Which of the things that change between sittings (grip, force, size of writing) moves a feature.
enum class Drift : std::uint8_t { none, tilt_x, tilt_y, pressure, size };

struct Feature {
  std::string_view name;
  Channels channel;
  Drift drift;
};

/// Whether a feature's spread about `centre` is no more than rounding, which makes it a constant.
inline bool is_rounding(double spread, double centre) {
  return spread <= 1e-5 * std::abs(centre) + 1e-12;
}

/// Keeps features finite, and their squares too, whatever valid ink they come from.
inline float to_feature(double value) {
  constexpr double largest = 1e15;
  return ductus::is_finite(value) ? static_cast<float>(std::clamp(value, -largest, largest)) : 0;
}

}  // namespace penid::detail
