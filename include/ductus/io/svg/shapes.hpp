#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/io/svg/geometry.hpp"
#include "ductus/io/svg/path.hpp"
#include "ductus/io/svg/syntax.hpp"
#include "ductus/io/xml/tree.hpp"

// The basic shapes, each starting where SVG says that it starts and running clockwise.

namespace ductus::detail {

constexpr bool is_svg_shape(std::string_view tag) {
  return is_among(tag, "path line polyline polygon rect circle ellipse");
}

inline std::optional<Contour> ellipse_contour(Point centre, Point radii) {
  if (radii.x <= 0 || radii.y <= 0) return std::nullopt;
  Contour contour(centre + Point{radii.x, 0});
  for (const Point to :
       {Point{0, radii.y}, Point{-radii.x, 0}, Point{0, -radii.y}, Point{radii.x, 0}}) {
    contour.arc_to(radii, 0, false, true, centre + to);
  }
  return contour;
}

inline std::optional<Contour> rectangle_contour(Point low, Point size, Point radii) {
  if (size.x <= 0 || size.y <= 0) return std::nullopt;
  const bool is_round = radii.x > 0 && radii.y > 0;
  const Point r =
      is_round ? Point{std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)} : Point{};
  const Point high = low + size;
  Contour contour({low.x + r.x, low.y});
  const auto side = [&](Point end, Point after_corner) {
    if (end != contour.end()) contour.line_to(end);
    contour.arc_to(r, 0, false, true, after_corner);
  };
  side({high.x - r.x, low.y}, {high.x, low.y + r.y});
  side({high.x, high.y - r.y}, {high.x - r.x, high.y});
  side({low.x + r.x, high.y}, {low.x, high.y - r.y});
  side({low.x, low.y + r.y}, contour.start());
  return contour;
}

/// The contours of an element for which `is_svg_shape`. Percentages are of `viewport`.
inline Result<std::vector<Contour>> contours_of(XmlNode node, Point viewport) {
  const std::string_view tag = tag_of(node);
  if (tag == "path") {
    const std::string_view data = attribute_of(node, "d");
    return PathParser().parse(data == "none" ? "" : data);
  }
  if (tag == "polyline" || tag == "polygon") {
    auto contours = PathParser().parse(attribute_of(node, "points"), 'M');
    if (contours && !contours->empty() && tag == "polygon") contours->front().close();
    return contours;
  }

  std::optional<Error> error;
  const auto length = [&](const char* name, double whole, double otherwise = 0) {
    const std::string_view text = attribute_of(node, name);
    if (text.empty() || text == "auto") return otherwise;
    const std::optional<double> value = length_of(text, whole);
    if (!value) error = {std::string(name) + " is " + excerpt(text) + ", not a length"};
    return value.value_or(0);
  };
  const auto pair = [&](const char* x, const char* y) {
    return Point{length(x, viewport.x), length(y, viewport.y)};
  };
  const Point stated = pair("rx", "ry");
  const Point radii{length("rx", viewport.x, stated.y), length("ry", viewport.y, stated.x)};
  std::optional<Contour> contour;
  if (tag == "line") {
    contour.emplace(pair("x1", "y1")).line_to(pair("x2", "y2"));
  } else if (tag == "rect") {
    contour = rectangle_contour(pair("x", "y"), pair("width", "height"), radii);
  } else {
    const double radius = length("r", viewport.length() / std::sqrt(2.0));
    contour = ellipse_contour(pair("cx", "cy"), tag == "circle" ? Point{radius, radius} : radii);
  }
  if (error) return *error;
  return contour ? std::vector{*contour} : std::vector<Contour>();
}

}  // namespace ductus::detail
