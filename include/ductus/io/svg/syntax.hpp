#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/io/lengths.hpp"
#include "ductus/io/svg/geometry.hpp"
#include "ductus/pen/tilt.hpp"
#include "ductus/result.hpp"

// SVG's small grammars: lists of numbers, lengths, transforms and viewBox.

namespace ductus::detail {

inline void skip_separators(std::string_view& text) {
  while (!text.empty() && (is_space(text.front()) || text.front() == ',')) text.remove_prefix(1);
}

inline bool take_listed(std::string_view& text, double& value) {
  skip_separators(text);
  return take_number(text, value);
}

inline std::string_view take_letters(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && is_letter(text[length])) ++length;
  const std::string_view letters = text.substr(0, length);
  text.remove_prefix(length);
  return letters;
}

/// In user units; `whole` is what 100% means.
inline std::optional<double> length_of(std::string_view text, double whole) {
  double value = 0;
  if (!take_number(text, value)) return std::nullopt;
  if (text.empty()) return value;
  if (text == "%") return value / 100 * whole;
  const double unit = text == "em" || text == "rem" ? 16 : text == "ex" ? 8 : pixels_in(text);
  return unit != 0 ? std::optional(value * unit) : std::nullopt;
}

inline Affine about(Point origin, const Affine& transform) {
  return Affine::translation(origin) * transform * Affine::translation(Point{} - origin);
}

/// A `transform-origin`, from the corner of a box of that `size`.
inline Point origin_in(std::string_view text, Point size) {
  if (text.empty()) return {};
  std::string_view across = take_word(text), down = take_word(text);
  if (is_among(across, "top bottom") || is_among(down, "left right")) std::swap(across, down);
  const auto place = [](std::string_view word, double whole) {
    if (is_among(word, "left top")) return 0.0;
    return is_among(word, "right bottom") ? whole : length_of(word, whole).value_or(whole / 2);
  };
  return {place(across, size.x), place(down, size.y)};
}

inline std::optional<Affine> transform_step(std::string_view name, const std::array<double, 6>& v,
                                            std::size_t count) {
  const double angle = v[0] * radians_per_degree;
  if (name == "matrix" && count == 6) return Affine{{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
  if (name == "rotate" && (count == 1 || count == 3)) {
    return about({v[1], v[2]}, Affine::rotation(angle));
  }
  if (count != 1 && count != 2) return std::nullopt;
  if (name == "translate" || name == "translateX") return Affine::translation({v[0], v[1]});
  if (name == "translateY") return Affine::translation({0, v[0]});
  if (name == "scale") return Affine::scaling(v[0], v[count - 1]);
  if (name == "scaleX") return Affine::scaling(v[0], 1);
  if (name == "scaleY") return Affine::scaling(1, v[0]);
  if (name == "skewX") return Affine{{1, 0}, {std::tan(angle), 1}, {}};
  if (name == "skewY") return Affine{{1, std::tan(angle)}, {0, 1}, {}};
  return std::nullopt;
}

/// A `transform` attribute, or the CSS property in px and any unit of angle.
inline Result<Affine> parse_transform(std::string_view list) {
  Affine whole;
  std::string_view text = list == "none" ? "" : list;
  for (skip_separators(text); !text.empty(); skip_separators(text)) {
    const std::string_view name = trimmed(take_until(text, '('));
    std::string_view arguments = take_until(text, ')');
    std::array<double, 6> values{};
    std::size_t count = 0;
    bool is_known = true;
    while (count < values.size() && take_listed(arguments, values[count])) {
      const std::string_view unit = take_letters(arguments);
      if (unit == "rad") values[count] /= radians_per_degree;
      if (unit == "turn") values[count] *= 360;
      if (unit == "grad") values[count] *= 0.9;
      is_known = is_known && (unit.empty() || is_among(unit, "px deg rad turn grad"));
      ++count;
    }
    const auto step =
        is_known && trimmed(arguments).empty() ? transform_step(name, values, count) : std::nullopt;
    if (!step) return Error{"cannot read the transform " + excerpt(list)};
    whole = whole * *step;
  }
  return whole;
}

struct ViewBox {
  Point corner;
  Point size;

  static std::optional<ViewBox> parse(std::string_view text) {
    ViewBox box;
    for (double* value : {&box.corner.x, &box.corner.y, &box.size.x, &box.size.y}) {
      if (!take_listed(text, *value)) return std::nullopt;
    }
    return box.size.x > 0 && box.size.y > 0 ? std::optional(box) : std::nullopt;
  }

  /// Places the box in a viewport at the origin, as `preserveAspectRatio` says.
  [[nodiscard]] Affine fitted(Point viewport, std::string_view aspect) const {
    Point scale{viewport.x / size.x, viewport.y / size.y};
    if (!contains(aspect, "none")) {
      const auto [meet, slice] = std::minmax({scale.x, scale.y});
      scale.x = scale.y = contains(aspect, "slice") ? slice : meet;
    }
    const auto share = [&](const char* least, const char* most) {
      return contains(aspect, least) ? 0 : contains(aspect, most) ? 1 : 0.5;
    };
    const Point shift{(viewport.x - size.x * scale.x) * share("xMin", "xMax"),
                      (viewport.y - size.y * scale.y) * share("YMin", "YMax")};
    return Affine::translation(shift) * Affine::scaling(scale.x, scale.y) *
           Affine::translation(Point{} - corner);
  }
};

}  // namespace ductus::detail
