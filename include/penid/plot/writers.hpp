#pragma once

// Strokes, coloured by writer.

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/plot/sheet.hpp"

namespace penid::detail::plot {

using namespace ductus::detail::plot;
using ductus::Box;
using ductus::Ink;
using ductus::Stroke;

/// A field's value: empty if it is `null`, and nothing if there is no such field.
inline std::optional<std::string_view> value_of(const Stroke& stroke, std::string_view key) {
  for (const ductus::Field& field : stroke.fields.entries) {
    if (field.key != key) continue;
    return !field.is_text && field.value == "null" ? std::string_view() : field.value;
  }
  return std::nullopt;
}

/// The name that a stroke goes by; empty for a stranger's.
inline std::string name_for(const Ink& ink, const Stroke& stroke) {
  if (const auto writer = value_of(stroke, "predicted_writer")) return std::string(*writer);
  if (const auto cluster = value_of(stroke, "cluster")) {
    return cluster->empty() ? "" : "cluster " + std::string(*cluster);
  }
  return ink.writer_of(stroke);
}

/// Gives each writer a colour and, once those run out, a pattern of dashes too.
class Palette {
 public:
  Palette(std::span<const Ink> inks, std::span<const std::string> first) {
    for (const std::string& name : first) enter(name);
    for (const Ink& ink : inks) {
      for (const Stroke& stroke : ink.strokes) enter(name_for(ink, stroke));
    }
  }

  [[nodiscard]] Key key_of(const std::string& name) const {
    if (name.empty()) return {"unknown", ductus::stranger_color};
    const std::size_t number = numbers_.find(name)->second, colors = ductus::plot_colors.size();
    return {name, ductus::plot_colors[number % colors], dashes[number / colors % dashes.size()]};
  }

  /// The writers of one ink, in the order of their colours, and then strangers.
  [[nodiscard]] std::vector<Key> legend_of(const Ink& ink) const {
    std::map<std::size_t, std::string> present;
    for (const Stroke& stroke : ink.strokes) {
      const std::string name = name_for(ink, stroke);
      if (stroke.size() == 0) continue;
      present[name.empty() ? numbers_.size() : numbers_.find(name)->second] = name;
    }
    std::vector<Key> keys;
    for (const auto& entry : present) {
      if (keys.size() == dashes.size() * ductus::plot_colors.size()) {
        keys.push_back({"and " + std::to_string(present.size() - keys.size()) + " more", "none"});
        break;
      }
      keys.push_back(key_of(entry.second));
    }
    return keys;
  }

 private:
  static constexpr std::array<std::string_view, 4> dashes{"", "6 5", "0.1 5", "8 5 0.1 5"};

  void enter(const std::string& name) {
    if (!name.empty()) numbers_.emplace(name, numbers_.size());
  }

  std::map<std::string, std::size_t> numbers_;
};

inline void draw_writers(Svg& svg, const Box& panel, const Ink& ink, const Palette& palette,
                         const ductus::PlotOptions& options) {
  const std::vector<Key> keys = palette.legend_of(ink);
  const double width = panel.width - 32, footer = legend_height(keys, width);
  const InkFrame frame(ink, panel, options, footer - 36);
  svg.open("g", {{"fill", "none"}, {"stroke-width", ink.strokes.size() <= 200 ? 2.5 : 1.5}});
  for (const Stroke& stroke : ink.strokes) {
    if (stroke.size() == 0) continue;
    const Key key = palette.key_of(name_for(ink, stroke));
    svg.open("path",
             {{"d", frame.path(stroke)}, {"stroke", key.color}, {"stroke-dasharray", key.dashes}});
    svg.add("title", {}, key.name);
    svg.close("path");
  }
  svg.close("g");
  if (!options.view) draw_title(svg, panel, title_of(ink));
  draw_legend(svg, keys, {panel.x + 16, panel.bottom() + 4 - footer}, width);
}

}  // namespace penid::detail::plot
