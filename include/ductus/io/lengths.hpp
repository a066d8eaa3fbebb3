#pragma once

#include <string_view>
#include <utility>

namespace ductus::detail {

/// How many CSS pixels make one `unit` of SVG or InkML; 0 if it is not a fixed length.
constexpr double pixels_in(std::string_view unit) {
  constexpr double inch = 96;
  constexpr double mm = inch / 25.4;
  constexpr std::pair<std::string_view, double> units[] = {
      {"px", 1},         {"in", inch},     {"mm", mm},      {"cm", 10 * mm},
      {"pt", inch / 72}, {"pc", inch / 6}, {"m", 1e3 * mm}, {"himetric", mm / 100}};
  for (const auto& [name, pixels] : units) {
    if (name == unit) return pixels;
  }
  return 0;
}

}  // namespace ductus::detail
