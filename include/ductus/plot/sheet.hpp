#pragma once

// Lays inks out in panels, and an ink out in its panel.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "ductus/ink.hpp"
#include "ductus/plot/chart.hpp"
#include "ductus/result.hpp"
#include "ductus/validate.hpp"

namespace ductus::detail::plot {

inline Result<> check(const PlotOptions& options) {
  const auto within = [](double value, double low, double high) {
    return is_finite(value) && value >= low && value <= high;
  };
  if (!within(options.width, 160, 8000) || !within(options.height, 160, 8000)) {
    return Error{"a panel's width and height must be from 160 to 8000 pixels"};
  }
  const Box view = options.view.value_or(Box{0, 0, 1, 1});
  const double far = max_magnitude;
  if (within(view.x, -far, far) && within(view.y, -far, far) && within(view.width, 1 / far, far) &&
      within(view.height, 1 / far, far)) {
    return {};
  }
  return Error{"the view must be finite, with a positive width and height"};
}

inline Error about_ink(const Error& error, std::size_t index, std::size_t count) {
  return count == 1 ? error : error.in("ink " + std::to_string(index + 1));
}

inline Result<> check_count(std::size_t inks) {
  if (inks == 0) return Error{"there is no ink to plot"};
  if (inks <= max_plotted_inks) return {};
  return Error{"there are " + std::to_string(inks) + " inks; one plot holds " +
               std::to_string(max_plotted_inks)};
}

inline Result<> check(std::span<const Ink> inks, const PlotOptions& options) {
  if (auto counted = check_count(inks.size()); !counted) return counted;
  for (std::size_t i = 0; i < inks.size(); ++i) {
    Result<> valid = validate(inks[i]);
    if (valid && InkView(inks[i]).point_count() == 0) valid = Error{"the ink has no points"};
    if (!valid) return about_ink(valid.error(), i, inks.size());
  }
  return check(options);
}

/// What the ink calls itself; it may be empty.
inline std::string_view title_of(const Ink& ink) {
  for (const char* key : {"label", "name", "id"}) {
    if (const auto title = ink.fields.get(key)) return *title;
  }
  return {};
}

inline void draw_title(Svg& svg, const Box& panel, std::string_view title) {
  if (title.empty()) return;
  svg.add("text", {{"x", panel.x + 16}, {"y", panel.y + 22}, {"font-weight", 600}},
          shortened(title, 0.9 * (panel.width - 32)));
}

/// Panels of one size, in rows of `columns`.
class Sheet {
 public:
  Sheet(std::size_t panels, std::size_t columns, const PlotOptions& options)
      : columns_(std::min(panels, columns)),
        rows_((panels + columns_ - 1) / columns_),
        panel_{0, 0, options.width, options.height} {}

  [[nodiscard]] double width() const { return panel_.width * static_cast<double>(columns_); }
  [[nodiscard]] double height() const { return panel_.height * static_cast<double>(rows_); }
  Box operator[](std::size_t panel) const {
    const std::size_t row = panel / columns_;
    return {panel_.width * static_cast<double>(panel % columns_),
            panel_.height * static_cast<double>(row), panel_.width, panel_.height};
  }

 private:
  std::size_t columns_, rows_;
  Box panel_;
};

inline Box bounds_of(const Ink& ink) {
  constexpr double most = std::numeric_limits<double>::max();
  Point low{most, most}, high{-most, -most};
  for (const Stroke& stroke : ink.strokes) {
    for (std::size_t i = 0; i < stroke.size(); ++i) {
      low = {std::min(low.x, stroke.x[i]), std::min(low.y, stroke.y[i])};
      high = {std::max(high.x, stroke.x[i]), std::max(high.y, stroke.y[i])};
    }
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

/// Maps an ink's plane to a panel, with room above for a title and `footer` pixels below.
class InkFrame {
 public:
  InkFrame(const Ink& ink, const Box& panel, const PlotOptions& options, double footer = 0)
      : panel_(panel) {
    const Box seen = options.view.value_or(bounds_of(ink));
    const double header = title_of(ink).empty() ? 28 : 52;
    const Box area = options.view ? panel : panel.inset(32, header, 32, 54 + footer);
    const double units =
        std::max(seen.width / area.width, seen.height / std::max(area.height, 20.0));
    scale_ = units > 1e-200 ? 1 / units : 1;
    from_ = {seen.x + seen.width / 2, seen.y + seen.height / 2};
    to_ = {area.x + area.width / 2, area.y + area.height / 2};
  }

  /// Pixels for each unit of the ink.
  [[nodiscard]] double scale() const { return scale_; }

  [[nodiscard]] Point at(const Stroke& stroke, std::size_t point) const {
    const Point place = to_ + (Point{stroke.x[point], stroke.y[point]} - from_) * scale_;
    constexpr double far = 1e7;
    return {std::clamp(place.x, -far, far), std::clamp(place.y, -far, far)};
  }

  /// The path through the points from `first` to before `end`.
  [[nodiscard]] std::string path(const Stroke& stroke, std::size_t first, std::size_t end) const {
    Polyline line;
    for (std::size_t point = first; point < end; ++point) line.add(at(stroke, point));
    return line.data();
  }
  [[nodiscard]] std::string path(const Stroke& stroke) const {
    return path(stroke, 0, stroke.size());
  }

  /// A ruler of a round length, in the panel's lower left.
  void draw_ruler(Svg& svg) const {
    const double units = round_up(24 / scale_);
    const Point left{panel_.x + 16, panel_.bottom() - 16};
    svg.line(left, left + Point{units * scale_, 0}, muted_color, 1.5);
    svg.text(left + Point{0, -10}, figure(units) + (units == 1 ? " unit" : " units"), "",
             muted_color);
  }

 private:
  Box panel_;
  double scale_ = 1;
  Point from_, to_;
};

}  // namespace ductus::detail::plot
