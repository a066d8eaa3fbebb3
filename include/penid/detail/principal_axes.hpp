#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace penid::detail {

/// Orthonormal axes, as the columns of a square matrix, along which the rows of `points` hardly
/// correlate. Jacobi rotations stay orthogonal however degenerate the points are, and they spare
/// whoever wants only the KNN from compiling Eigen.
inline std::vector<double> principal_axes(std::span<const float> points,
                                          std::span<const double> centre) {
  constexpr std::size_t sample_size = 2000;
  constexpr int sweeps = 4;
  const std::size_t n = centre.size();
  std::vector<double> scatter(n * n);
  std::vector<double> axes(n * n);
  const std::size_t stride = n * (1 + points.size() / n / sample_size);
  for (std::size_t row = 0; row < points.size(); row += stride) {
    for (std::size_t i = 0; i < n; ++i) {
      const double offset = points[row + i] - centre[i];
      for (std::size_t j = 0; j < n; ++j) {
        scatter[i * n + j] += offset * (points[row + j] - centre[j]);
      }
    }
  }
  for (std::size_t i = 0; i < n; ++i) axes[i * n + i] = 1;

  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t p = 0; p < n; ++p) {
      for (std::size_t q = p + 1; q < n; ++q) {
        const double angle =
            std::atan2(2 * scatter[p * n + q], scatter[p * n + p] - scatter[q * n + q]) / 2;
        const auto rotate = [c = std::cos(angle), s = std::sin(angle)](double& a, double& b) {
          const double turned = c * a + s * b;
          b = c * b - s * a;
          a = turned;
        };
        for (std::size_t k = 0; k < n; ++k) rotate(scatter[k * n + p], scatter[k * n + q]);
        for (std::size_t k = 0; k < n; ++k) rotate(scatter[p * n + k], scatter[q * n + k]);
        for (std::size_t k = 0; k < n; ++k) rotate(axes[k * n + p], axes[k * n + q]);
      }
    }
  }
  return axes;
}

}  // namespace penid::detail
