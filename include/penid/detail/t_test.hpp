#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "penid/detail/signal.hpp"

namespace penid::detail {

/// The chance that Student's t is farther from 0 than `t`. With t = √freedom · tan(angle), the
/// density is cos(angle)^(freedom - 1), which a short sum integrates.
inline double two_sided_p(double t, double freedom) {
  const auto area_from = [freedom](double first) {
    constexpr int steps = 256;
    const double last = std::min(std::numbers::pi / 2, first + 8 / std::sqrt(freedom));
    const double width = (last - first) / steps;
    double sum = 0;
    for (int i = 0; i < steps; ++i)
      sum += std::pow(std::cos(first + (i + 0.5) * width), freedom - 1);
    return sum * width;
  };
  return area_from(std::atan(std::abs(t) / std::sqrt(freedom))) / area_from(0);
}

/// Welch's test of equal means. None unless both have two values, and one of them varies.
inline std::optional<double> welch_p_value(Signal a, Signal b) {
  if (a.size() < 2 || b.size() < 2) return std::nullopt;
  const Summary first(a);
  const Summary second(b);
  const double error_a = first.deviation * first.deviation / real(a.size() - 1);
  const double error_b = second.deviation * second.deviation / real(b.size() - 1);
  const double error = error_a + error_b;
  if (error <= 1e-30) return std::nullopt;
  const double share = error_a / error;
  const double freedom =
      1 / (share * share / real(a.size() - 1) + (1 - share) * (1 - share) / real(b.size() - 1));
  return two_sided_p((first.mean - second.mean) / std::sqrt(error), freedom);
}

}  // namespace penid::detail
