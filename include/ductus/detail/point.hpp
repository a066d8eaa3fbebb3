#pragma once

#include <cmath>

namespace ductus::detail {

/// A place in a plane, or the step between two.
struct Point {
  double x = 0, y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point step, double factor) { return {step.x * factor, step.y * factor}; }
  friend Point operator*(double factor, Point step) { return step * factor; }
  bool operator==(const Point&) const = default;
  [[nodiscard]] double length() const { return std::sqrt(x * x + y * y); }
};

}  // namespace ductus::detail
