#pragma once

#include <cmath>

#include "ductus/detail/point.hpp"

namespace ductus::detail {

/// Where the unit vectors and the origin go.
struct Affine {
  Point across{1, 0};
  Point down{0, 1};
  Point origin{};

  static Affine translation(Point by) { return {{1, 0}, {0, 1}, by}; }
  static Affine scaling(double x, double y) { return {{x, 0}, {0, y}, {}}; }
  static Affine rotation(double radians) {
    return {{std::cos(radians), std::sin(radians)}, {-std::sin(radians), std::cos(radians)}, {}};
  }

  Point operator()(Point point) const { return turn(point) + origin; }
  Affine operator*(const Affine& first) const {
    return {turn(first.across), turn(first.down), (*this)(first.origin)};
  }
  [[nodiscard]] Point turn(Point vector) const { return vector.x * across + vector.y * down; }
};

}  // namespace ductus::detail
