#pragma once

// The ink, coloured by speed, with numbered and directed strokes.

#include <cstddef>
#include <optional>
#include <string>

#include "ditto/plot/series.hpp"

namespace ditto::detail::plot {

/// With more strokes than this, numbers and arrows would hide the ink.
inline constexpr std::size_t most_marked_strokes = 40;

/// The unit vector with which the stroke leaves its first point, or points back from its last.
inline std::optional<Point> inward(const InkFrame& frame, const Stroke& stroke, bool from_end) {
  const std::size_t last = stroke.size() - 1;
  const Point tip = frame.at(stroke, from_end ? last : 0);
  for (std::size_t i = 1; i <= last; ++i) {
    const Point step = frame.at(stroke, from_end ? last - i : i) - tip;
    if (step.length() >= 8) return step * (1 / step.length());
  }
  return std::nullopt;
}

inline void draw_arrow(Svg& svg, const InkFrame& frame, const Stroke& stroke) {
  const auto back = inward(frame, stroke, true);
  if (!back) return;
  const Point base = frame.at(stroke, stroke.size() - 1) + *back * 5, side{-back->y, back->x};
  Polyline head;
  for (const Point corner : {base + side * 6, base - *back * 12, base - side * 6}) head.add(corner);
  svg.add("path", {{"d", head.data() + "Z"}, {"stroke", "#fff"}, {"paint-order", "stroke"}});
}

inline void draw_number(Svg& svg, const InkFrame& frame, const Stroke& stroke, std::size_t number) {
  const Point ahead = inward(frame, stroke, false).value_or(Point{1, 0});
  const Point centre = frame.at(stroke, 0) - ahead * 15;
  svg.add("circle",
          {{"cx", centre.x}, {"cy", centre.y}, {"r", 9}, {"fill", "#fff"}, {"stroke", text_color}});
  svg.text(centre + Point{0, 4}, std::to_string(number), "middle");
}

/// One path for each run of points whose speeds round to the same colour.
inline void draw_shaded(Svg& svg, const InkFrame& frame, const Stroke& stroke, const Track& track,
                        double top_speed) {
  const auto& samples = track.samples;
  if (samples.size() < stroke.size()) {
    svg.add("path", {{"d", frame.path(stroke)}, {"stroke", ductus::stranger_color}});
  }
  const std::size_t last = samples.size() - 1;
  const auto shade_after = [&](std::size_t i) {
    constexpr double shades = 40;
    const double speed = (samples[i].speed + samples[std::min(i + 1, last)].speed) / 2;
    return std::round(speed / top_speed * shades) / shades;
  };
  std::size_t first = 0;
  do {
    const double shade = shade_after(first);
    std::size_t end = std::min(first + 1, last);
    while (end < last && shade_after(end) == shade) ++end;
    svg.add("path", {{"d", frame.path(stroke, samples[first].point, samples[end].point + 1)},
                     {"stroke", color_on(speed_ramp, shade)}});
    first = end;
  } while (first < last);
}

/// `value`, rounded up to two significant digits.
inline double two_digits(double value) {
  if (value < 1e-250) return 1;
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  return std::ceil(value / unit - 1e-6) * unit;
}

inline void draw_speed(Svg& svg, const Box& panel, const TimedInk& timed,
                       const PlotOptions& options) {
  const Series& series = timed.series.front();
  const InkFrame frame(*timed.ink, panel, options);
  const bool marked = series.tracks.size() <= most_marked_strokes;
  const double top_speed = two_digits(series.top_speed);
  const auto stroke_of = [&](const Track& track) -> const Stroke& {
    return timed.ink->strokes[track.stroke];
  };

  svg.open("g", {{"fill", "none"}, {"stroke-width", marked ? 5 : 2.5}});
  for (const Track& track : series.tracks) {
    draw_shaded(svg, frame, stroke_of(track), track, top_speed);
  }
  svg.close("g");
  for (std::size_t i = 0; marked && i < series.tracks.size(); ++i) {
    draw_arrow(svg, frame, stroke_of(series.tracks[i]));
    draw_number(svg, frame, stroke_of(series.tracks[i]), series.tracks[i].stroke + 1);
  }

  if (!options.view) draw_title(svg, panel, title_of(*timed.ink));
  if (panel.width >= 300) frame.draw_ruler(svg);
  const std::string name = panel.width >= 300 ? series.key.name + " speed" : "speed";
  draw_color_bar(svg, panel, speed_ramp, name + " (units/ms)", figure(top_speed));
}

}  // namespace ditto::detail::plot
