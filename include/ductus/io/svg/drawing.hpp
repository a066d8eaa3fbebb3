#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/detail/point.hpp"
#include "ductus/ink.hpp"
#include "ductus/result.hpp"

// Tells which of an SVG's shapes are a pen's paths.

namespace ductus::detail {

/// One visible element, flattened.
struct DrawnShape {
  enum class Paint : std::uint8_t {
    stroked,
    filled,
    solid,     ///< Closed, and filled in the colour of its stroke.
    unstyled,  ///< Hand-written files, and those styled from outside, give a line no paint at all.
  };

  Paint paint = Paint::stroked;
  std::vector<Stroke> subpaths{};
  bool is_basic = false;    ///< A rectangle, a circle or an ellipse.
  bool is_segment = false;  ///< One line or one curve.
  std::string_view width{};
};

inline Point point_of(const Stroke& stroke, std::size_t index) {
  return {stroke.x[index], stroke.y[index]};
}

inline double length_of(const DrawnShape& shape) {
  double length = 0;
  for (const Stroke& path : shape.subpaths) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      length += (point_of(path, i) - point_of(path, i - 1)).length();
    }
  }
  return length;
}

/// Whether a fill is a background or a marker. The outline of a line is far thinner than those.
inline bool is_plain(const DrawnShape& shape) {
  if (shape.is_basic) return true;
  if (shape.subpaths.size() != 1) return false;
  const Stroke& path = shape.subpaths.front();
  double area = 0;
  for (std::size_t i = 2; i < path.size(); ++i) {
    const Point from = point_of(path, i - 1) - point_of(path, 0);
    const Point to = point_of(path, i) - point_of(path, 0);
    area += (from.x * to.y - from.y * to.x) / 2;
  }
  // A box four times as wide as it is high has a twenty-fifth.
  const double length = length_of(shape);
  return path.size() <= 6 || std::abs(area) >= length * length / 25;
}

/// SVG cannot vary a path's width, so drawing apps such as signature_pad write a stroke as a chain
/// of segments. This is how many segments, from the first shape, each start where the last ended.
inline std::size_t chain_length(std::span<const DrawnShape> shapes) {
  const auto breaks = [](const DrawnShape& before, const DrawnShape& next) {
    if (!before.is_segment || !next.is_segment) return true;
    const Stroke& path = before.subpaths.front();
    return point_of(path, path.size() - 1) != point_of(next.subpaths.front(), 0);
  };
  const auto last = std::ranges::adjacent_find(shapes, breaks);
  return std::min(static_cast<std::size_t>(last - shapes.begin()) + 1, shapes.size());
}

inline void add_strokes(std::span<DrawnShape> shapes, std::vector<Stroke>& strokes) {
  while (!shapes.empty()) {
    const std::span<DrawnShape> chain = shapes.first(chain_length(shapes));
    shapes = shapes.subspan(chain.size());
    const auto is_as_first = [&](const DrawnShape& one) { return one.width == chain[0].width; };
    const bool is_one_stroke = !std::ranges::all_of(chain, is_as_first);
    for (DrawnShape& shape : chain) {
      if (!is_one_stroke || &shape == chain.data()) {
        std::ranges::move(shape.subpaths, std::back_inserter(strokes));
        continue;
      }
      for (const auto axis : {&Stroke::x, &Stroke::y}) {
        const std::vector<double>& more = shape.subpaths.front().*axis;
        std::copy(more.begin() + 1, more.end(), std::back_inserter(strokes.back().*axis));
      }
    }
  }
}

/// The pen paths among `shapes`. Fails if there are none, or if most of the drawing is an outline.
inline Result<Ink> ink_of_shapes(std::vector<DrawnShape> shapes) {
  using enum DrawnShape::Paint;
  std::size_t fills = 0;
  double outline_length = 0, stroked_length = 0;
  for (DrawnShape& shape : shapes) {
    if (shape.paint == solid) shape.paint = is_plain(shape) ? stroked : filled;
    if (shape.paint == filled) ++fills;
    if (shape.paint == filled && !is_plain(shape)) outline_length += length_of(shape);
  }
  const bool is_styled = fills > 0 || std::ranges::count(shapes, stroked, &DrawnShape::paint) > 0;
  const DrawnShape::Paint kept = is_styled ? stroked : unstyled;
  std::erase_if(shapes, [kept](const DrawnShape& shape) { return shape.paint != kept; });
  for (std::size_t i = 0; outline_length > 0 && i < shapes.size(); ++i) {
    stroked_length += length_of(shapes[i]);
  }
  // An outline runs along both sides of the line that it imitates.
  if (outline_length / 2 > stroked_length || (fills > 0 && shapes.empty())) {
    return Error{
        "the drawing is a filled outline, not a pen path. Draw it with a pen or pencil tool, "
        "give it a stroke and no fill, and export it without \"Outline stroke\", \"Expand\" or "
        "\"Stroke to Path\""};
  }
  if (shapes.empty()) return Error{"the SVG has no visible path, line or shape"};
  Ink ink{.points = PointKind::shape};
  add_strokes(shapes, ink.strokes);
  if (fills > 0) ink.fields.set_number("skipped_fills", static_cast<double>(fills));
  return ink;
}

}  // namespace ductus::detail
