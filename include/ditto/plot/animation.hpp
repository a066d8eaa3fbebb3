#pragma once

// The ink, drawn at its own pace by SMIL, over and over. A viewer without SMIL shows it whole.

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "ditto/plot/series.hpp"

namespace ditto::detail::plot {

/// One round of an animation: the longest ink, and a second to look at it.
class Loop {
 public:
  explicit Loop(double longest_ms) : ms_(std::ceil(longest_ms) + 1000) {}

  /// A moment, as `keyTimes` wants it: a share of the round, never with an exponent.
  [[nodiscard]] std::string share(double t) const {
    const std::string digits = std::to_string(std::llround(std::min(t / ms_, 0.9999999) * 1e7));
    return std::string("0.").append(7 - digits.size(), '0') + digits;
  }

  void animate(Svg& svg, const char* attribute, const std::string& times, const std::string& values,
               const char* mode) const {
    svg.add("animate", {{"attributeName", attribute},
                        {"dur", std::to_string(std::llround(std::min(ms_, 1e15))) + "ms"},
                        {"repeatCount", "indefinite"},
                        {"calcMode", mode},
                        {"keyTimes", times},
                        {"values", values}});
  }

 private:
  double ms_;
};

/// The stroke appears at pen-down, as a dash that grows to its whole length.
inline void draw_growing(Svg& svg, const std::string& path, const Track& track, const Loop& loop) {
  constexpr double whole = 1000, frame_ms = 8;
  svg.open("path", {{"d", path}, {"pathLength", whole}});
  loop.animate(svg, "opacity", "0;" + loop.share(track.samples.front().t), "0;1", "discrete");
  if (track.length > 0) {
    std::string times = "0", values = "0 2000";
    double shown_at = -frame_ms;
    for (const Sample& sample : track.samples) {
      if (sample.t - shown_at < frame_ms && &sample != &track.samples.back()) continue;
      shown_at = sample.t;
      times.append(";").append(loop.share(sample.t));
      values.append(";").append(pixels(sample.distance / track.length * whole)).append(" 2000");
    }
    loop.animate(svg, "stroke-dasharray", times + ";1", values + ";1000 2000", "linear");
  }
  svg.close("path");
}

/// A recording is a broad, pale line, which the prediction races on top.
inline void draw_animation(Svg& svg, const Box& panel, const TimedInk& timed, const Loop& loop,
                           const PlotOptions& options) {
  const Ink& ink = *timed.ink;
  const InkFrame frame(ink, panel, options);
  std::vector<std::string> paths;
  paths.reserve(ink.strokes.size());
  std::string all;
  for (const Stroke& stroke : ink.strokes) all += paths.emplace_back(frame.path(stroke));
  svg.add("path", {{"d", all}, {"fill", "none"}, {"stroke", grid_color}, {"stroke-width", 2}});

  std::vector<Key> keys;
  for (auto series = timed.series.rbegin(); series != timed.series.rend(); ++series) {
    const bool beneath = &*series != &timed.series.front();
    svg.open("g", {{"class", series->key.name},
                   {"fill", "none"},
                   {"stroke", series->key.color},
                   {"stroke-width", beneath ? 13.0 : 4.0},
                   {"opacity", beneath ? "0.45" : ""}});
    for (const Track& track : series->tracks) draw_growing(svg, paths[track.stroke], track, loop);
    svg.close("g");
    keys.insert(keys.begin(), series->key_with_duration())->dashes = "";
  }
  if (!options.view) draw_title(svg, panel, title_of(ink));
  const double width = panel.width - 32;
  draw_legend(svg, keys, {panel.x + 16, panel.bottom() + 2 - legend_height(keys, width)}, width);
}

}  // namespace ditto::detail::plot
