#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "ductus/ink.hpp"
#include "ductus/number.hpp"

namespace ditto {

/// Writes the speed at each point, in ink units a millisecond, from the moves on either side.
/// Points that share a time count as one, so speeds are always finite. Across a time that is
/// unknown or runs backwards they are 0. `t` and `speed` have one value a point.
inline void write_speeds(const ductus::StrokeView& stroke, std::span<const double> t,
                         std::span<double> speed) {
  const std::size_t size = stroke.size();
  const auto move = [&](std::size_t to) {
    const double dx = stroke.x[to] - stroke.x[to - 1], dy = stroke.y[to] - stroke.y[to - 1];
    return std::sqrt(dx * dx + dy * dy);
  };
  double arriving = 0;
  for (std::size_t first = 0, end = 0; first < size; first = end) {
    double distance = arriving;
    for (end = first + 1; end < size && t[end] == t[first]; ++end) distance += move(end);
    arriving = end < size ? move(end) : 0;
    const double elapsed = t[std::min(end, size - 1)] - t[first > 0 ? first - 1 : 0];
    const bool ticks = ductus::is_finite(elapsed) && elapsed > 1e-100;
    std::fill(speed.data() + first, speed.data() + end,
              ticks ? (distance + arriving) / elapsed : 0);
  }
}

/// Smooths one stroke's speeds in place as the paper does: Savitzky-Golay, 21 points, order 2.
/// Near the ends, and on a shorter stroke, it reads the parabola through the nearest points.
inline void smooth(std::span<double> speed) {
  constexpr std::size_t most = 21;
  const std::size_t count = std::min(most, speed.size());
  if (count < 4) return;
  // Projects on the orthogonal polynomials 1, u and u² - mean(u²) of the centred position u.
  const auto n = static_cast<double>(count);
  const double centre = (n - 1) / 2, mean_square = (n * n - 1) / 12;
  const double bend_norm = n * (n * n - 1) * (n * n - 4) / 180;
  std::array<double, most> window{};
  std::copy_n(speed.begin(), count, window.begin());
  for (std::size_t i = 0, first = 0; i < speed.size(); ++i) {
    if (i > first + count / 2 && first + count < speed.size()) {
      std::copy(window.begin() + 1, window.end(), window.begin());
      window.back() = speed[first++ + count];
    }
    const double at = static_cast<double>(i - first) - centre;
    const double slope = at / (n * mean_square), bend = (at * at - mean_square) / bend_norm;
    double sum = 0;
    for (std::size_t k = 0; k < count; ++k) {
      const double u = static_cast<double>(k) - centre;
      sum += window[k] * (1 / n + slope * u + bend * (u * u - mean_square));
    }
    speed[i] = std::max(sum, 0.0);
  }
}

}  // namespace ditto
