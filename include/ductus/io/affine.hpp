#pragma once

#include <cmath>

namespace ductus::detail {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator*(double scale, Vec2 v) { return {scale * v.x, scale * v.y}; }
  bool operator==(const Vec2&) const = default;
  [[nodiscard]] double length() const { return std::sqrt(x * x + y * y); }
};

/// Where the unit vectors and the origin go.
struct Affine {
  Vec2 across{1, 0};
  Vec2 down{0, 1};
  Vec2 origin{};

  static Affine translation(Vec2 by) { return {{1, 0}, {0, 1}, by}; }
  static Affine scaling(double x, double y) { return {{x, 0}, {0, y}, {}}; }
  static Affine rotation(double radians) {
    return {{std::cos(radians), std::sin(radians)}, {-std::sin(radians), std::cos(radians)}, {}};
  }

  Vec2 operator()(Vec2 point) const { return turn(point) + origin; }
  Affine operator*(const Affine& first) const {
    return {turn(first.across), turn(first.down), (*this)(first.origin)};
  }
  [[nodiscard]] Vec2 turn(Vec2 vector) const { return vector.x * across + vector.y * down; }
};

}  // namespace ductus::detail
