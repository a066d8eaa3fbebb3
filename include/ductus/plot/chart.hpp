#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "ductus/plot/svg.hpp"

namespace ductus::detail::plot {

/// The least of 1, 2 and 5 times a power of ten that reaches the positive `value`.
inline double round_up(double value) {
  const double power = std::pow(10.0, std::floor(std::log10(value)));
  const double lead = value / power;
  return power * (lead <= 1.001 ? 1 : lead <= 2.001 ? 2 : lead <= 5.001 ? 5 : 10);
}

/// An axis from 0, with round ticks about `spacing` pixels apart.
struct Axis {
  Axis(double most, double length, double spacing) {
    if (most < 1e-250) most = 1;
    step = round_up(most / std::max(2.0, std::floor(length / spacing)));
    top = most * 1.04;
  }

  template <class Visit>
  void for_each_tick(Visit visit) const {
    for (int tick = 0; tick * step <= top; ++tick) visit(tick * step);
  }

  [[nodiscard]] double widest_label() const {
    double widest = 0;
    for_each_tick([&](double value) { widest = std::max(widest, text_width(figure(value))); });
    return widest;
  }

  double step = 1;
  double top = 1;
};

/// What an axis measures, with its unit, and the largest value on it.
struct Quantity {
  std::string_view name;
  double most = 0;
};

/// Draws a grid with labelled axes in a panel, and then maps values to pixels.
class Chart {
 public:
  Chart(Svg& svg, const Box& panel, const Quantity& across, const Quantity& up)
      : y_(up.most, panel.height - above - below, 24),
        area_(panel.inset(std::max(66.0, 38 + y_.widest_label()), above, 22, below)),
        x_(across.most, area_.width, across.most < 1e4 ? 48 : 64) {
    y_.for_each_tick([&](double value) {
      const Point left = at(0, value);
      svg.line(left, {area_.right(), left.y}, value == 0 ? muted_color : grid_color);
      svg.text(left + Point{-7, 4}, figure(value), "end", muted_color);
    });
    x_.for_each_tick([&](double value) {
      const Point foot = at(value, 0);
      svg.line(foot, foot + Point{0, 4}, muted_color);
      svg.text(foot + Point{0, 17}, figure(value), "middle", muted_color);
    });
    svg.text({area_.x + area_.width / 2, area_.bottom() + 35}, across.name, "middle");
    svg.upright_text({panel.x + 22, area_.y + area_.height / 2}, up.name);
  }

  [[nodiscard]] const Box& area() const { return area_; }
  [[nodiscard]] Point at(double x, double y) const {
    return {area_.x + x / x_.top * area_.width, area_.bottom() - y / y_.top * area_.height};
  }

 private:
  static constexpr double above = 52, below = 44;

  Axis y_;
  Box area_;
  Axis x_;
};

/// One entry of a legend.
struct Key {
  std::string name;
  std::string_view color;
  std::string_view dashes{};
};

/// Lays keys out in rows. `draw(key, name, offset)` gets each one's place. Returns their height.
template <class Draw>
double flow(std::span<const Key> keys, double width, Draw draw) {
  constexpr double row_height = 18, sample_and_gap = 38;
  Point offset;
  for (const Key& key : keys) {
    const std::string name = shortened(key.name, std::min(180.0, width - sample_and_gap));
    const double needed = text_width(name) + sample_and_gap;
    if (offset.x > 0 && offset.x + needed > width + 12) offset = {0, offset.y + row_height};
    draw(key, name, offset);
    offset.x += needed;
  }
  return keys.empty() ? 0 : offset.y + row_height;
}

inline double legend_height(std::span<const Key> keys, double width) {
  return flow(keys, width, [](const Key&, const std::string&, Point) {});
}

/// `at` is the left end of the first row's baseline.
inline void draw_legend(Svg& svg, std::span<const Key> keys, Point at, double width) {
  flow(keys, width, [&](const Key& key, const std::string& name, Point offset) {
    const Point left = at + offset;
    svg.line(left + Point{1, -4}, left + Point{19, -4}, key.color, 2.5, key.dashes);
    svg.text(left + Point{26, 0}, name);
  });
}

/// A ramp of colours, with its two ends and its unit, in a panel's lower right.
inline void draw_color_bar(Svg& svg, const Box& panel, std::span<const unsigned> ramp,
                           std::string_view name, std::string_view top) {
  const double right = panel.right() - 22 - text_width(top);
  const int steps = static_cast<int>(std::clamp((right - panel.x - 30) / 4, 4.0, 40.0));
  const Point left{right - 4 * steps, panel.bottom() - 20};
  for (int step = 0; step < steps; ++step) {
    svg.rectangle({left.x + 4 * step, left.y, step + 1 < steps ? 5.0 : 4.0, 8},
                  color_on(ramp, (step + 0.5) / steps));
  }
  svg.text(left + Point{-6, 8}, "0", "end", muted_color);
  svg.text(left + Point{4.0 * steps + 6, 8}, top, "", muted_color);
  svg.text(left + Point{2.0 * steps, -6}, name, "middle", muted_color);
}

}  // namespace ductus::detail::plot
