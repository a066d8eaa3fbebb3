#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/affine.hpp"
#include "ductus/number.hpp"

namespace ductus::detail {

/// One subpath, as lines and cubic Bézier curves.
class Contour {
 public:
  explicit Contour(Point start) : start_(start) {}

  [[nodiscard]] Point start() const { return start_; }
  [[nodiscard]] Point end() const { return pieces_.empty() ? start_ : pieces_.back().end; }
  [[nodiscard]] std::size_t size() const { return pieces_.size(); }

  /// Whether it ends where it starts, give or take the rounding of relative coordinates.
  [[nodiscard]] bool is_closed() const { return (end() - start_).length() <= 0.01 * extent({}); }

  void line_to(Point to) { pieces_.push_back({to, to, to, true}); }
  void curve_to(Point first, Point second, Point to) {
    pieces_.push_back({first, second, to, false});
  }
  void close() {
    if (pieces_.empty() || (end() - start_).length() > 1e-9 * start_.length()) line_to(start_);
  }

  /// SVG's elliptical arc, with `tilt` in radians. Radii that cannot reach are enlarged.
  void arc_to(Point radii, double tilt, bool is_large, bool is_clockwise, Point to) {
    if (to == end()) return;
    if (radii.x == 0 || radii.y == 0) return line_to(to);
    // Work on the unit circle that the ellipse is a stretched copy of.
    radii = {std::abs(radii.x), std::abs(radii.y)};
    Point half =
        (Affine::scaling(1 / radii.x, 1 / radii.y) * Affine::rotation(-tilt))(0.5 * (to - end()));
    const double growth = std::max(1.0, half.length());
    half = (1 / growth) * half;
    const double reach = std::min(1.0, half.length());
    if (!is_finite(reach) || reach == 0) return line_to(to);
    const double side = (is_large == is_clockwise ? -1 : 1) * std::sqrt(1 - reach * reach) / reach;
    const Point from = Point{} - half - side * Point{-half.y, half.x};
    const double minor = 2 * std::asin(reach);
    const double sweep =
        (is_large ? 2 * std::numbers::pi - minor : minor) * (is_clockwise ? 1 : -1);
    const Affine stretch =
        Affine::rotation(tilt) * Affine::scaling(growth * radii.x, growth * radii.y);
    const Affine place = Affine::translation(end() - stretch(from)) * stretch;

    // A cubic follows up to 45 degrees of a circle within five millionths of its radius.
    const int count = 1 + static_cast<int>(std::abs(sweep) / 0.79);
    const Affine advance = Affine::rotation(sweep / count);
    const double handle = 4.0 / 3 * std::tan(sweep / count / 4);
    Point at = from;
    for (int index = 1; index <= count; ++index) {
      const Point next = advance(at);
      curve_to(place(at + handle * Point{-at.y, at.x}),
               place(next - handle * Point{-next.y, next.x}), index == count ? to : place(next));
      at = next;
    }
  }

  /// Points along it that stray from it by at most 0.02% of its size, once transformed. A line
  /// gives only its end. Stops soon after `most` points.
  [[nodiscard]] Stroke flattened(const Affine& transform, std::size_t most) const {
    Stroke stroke;
    const auto add = [&](Point point) {
      stroke.x.push_back(point.x);
      stroke.y.push_back(point.y);
    };
    const double tolerance = 2e-4 * extent(transform);
    Point from = transform(start_);
    add(from);
    for (const Piece& piece : pieces_) {
      if (stroke.size() > most) break;
      const std::array<Point, 4> p{from, transform(piece.first), transform(piece.second),
                                   transform(piece.end)};
      // Wang's bound on the steps that a cubic needs.
      const double bend =
          std::max((p[0] - 2 * p[1] + p[2]).length(), (p[1] - 2 * p[2] + p[3]).length());
      const double needed = piece.is_line ? 0 : std::sqrt(0.75 * bend / tolerance);
      const int steps = is_finite(needed) ? 1 + static_cast<int>(std::min(needed, 128.0)) : 1;
      for (int step = 1; step < steps; ++step) {
        const double t = static_cast<double>(step) / steps;
        const double s = 1 - t;
        add(s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3]);
      }
      add(from = p[3]);
    }
    return stroke;
  }

 private:
  struct Piece {
    Point first;
    Point second;
    Point end;
    bool is_line;
  };

  [[nodiscard]] double extent(const Affine& transform) const {
    Point low = transform(start_);
    Point high = low;
    for (const Piece& piece : pieces_) {
      for (const Point control : {piece.first, piece.second, piece.end}) {
        const Point point = transform(control);
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
      }
    }
    return (high - low).length();
  }

  Point start_;
  std::vector<Piece> pieces_;
};

}  // namespace ductus::detail
