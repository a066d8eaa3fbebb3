#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace ditto::detail {

/// The upper median; `otherwise` if there are no values.
inline double median(std::vector<double> values, double otherwise) {
  if (values.empty()) return otherwise;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

/// Running means, and sums of products about them, of pairs of values.
struct Moments {
  double count = 0, mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;

  void add(double x, double y) {
    const double dx = x - mean_x, dy = y - mean_y;
    mean_x += dx / ++count;
    mean_y += dy / count;
    xx += dx * (x - mean_x);
    xy += dx * (y - mean_y);
    yy += dy * (y - mean_y);
  }
};

}  // namespace ditto::detail
