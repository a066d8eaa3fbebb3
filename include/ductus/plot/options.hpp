#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ductus {

/// The most inks in one plot.
inline constexpr std::size_t max_plotted_inks = 64;

/// A rectangle, from its top left corner.
struct Box {
  double x = 0, y = 0, width = 0, height = 0;

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  [[nodiscard]] Box inset(double left, double top, double from_right, double from_bottom) const {
    return {x + left, y + top, width - left - from_right, height - top - from_bottom};
  }
};

struct PlotOptions {
  double width = 440;   ///< Of each panel, in pixels, from 160 to 8,000.
  double height = 320;  ///< The same.

  /// The part of the ink's plane that fills a panel, to lay the plot over a canvas. It then has no
  /// title. Without a view, the ink is fitted.
  std::optional<Box> view{};

  /// These writers get the first colours, in this order, so that they keep them from plot to plot.
  std::vector<std::string> writers{};
};

}  // namespace ductus
