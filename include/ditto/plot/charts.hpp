#pragma once

// The velocity profile and the cumulative time.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "ditto/plot/speed.hpp"

namespace ditto::detail::plot {

inline void draw_heading(Svg& svg, const Box& panel, std::string_view name, const TimedInk& timed,
                         bool titled) {
  const std::string_view title = titled ? title_of(*timed.ink) : "";
  draw_title(svg, panel, std::string(name) + (title.empty() ? "" : ": ") + std::string(title));
  std::vector<Key> keys;
  keys.reserve(timed.series.size());
  for (const Series& series : timed.series) keys.push_back(series.key);
  draw_legend(svg, keys, {panel.x + 16, panel.y + 40}, panel.width - 24);
}

/// One line for each stroke of each series, through `place(track, sample)`.
template <class Place>
void draw_curves(Svg& svg, const TimedInk& timed, Place place) {
  for (const Series& series : timed.series) {
    std::string data;
    for (const Track& track : series.tracks) {
      Polyline line;
      for (const Sample& sample : track.samples) line.add(place(track, sample));
      data += line.data();
    }
    svg.add("path", {{"class", series.key.name},
                     {"d", data},
                     {"fill", "none"},
                     {"stroke", series.key.color},
                     {"stroke-width", 2},
                     {"stroke-dasharray", series.key.dashes}});
  }
}

/// `longest_ms` is the end of the axis of time.
inline void draw_velocity(Svg& svg, const Box& panel, const TimedInk& timed, double longest_ms,
                          bool titled) {
  draw_heading(svg, panel, "Velocity profile", timed, titled);
  const Chart chart(svg, panel, {"time (ms)", longest_ms},
                    {"speed (units/ms)", timed.most(&Series::top_speed)});
  const Series& series = timed.series.front();
  double numbered_at = panel.x;
  for (const Track& track : series.tracks) {
    if (series.tracks.size() > most_marked_strokes) break;
    const Point down = chart.at(track.samples.front().t, 0);
    const Point up = chart.at(track.samples.back().t, 0);
    Polyline under;
    under.add(down);
    for (const Sample& sample : track.samples) under.add(chart.at(sample.t, sample.speed));
    under.add(up);
    svg.add("path", {{"d", under.data()}, {"fill", series.key.color}, {"fill-opacity", 0.1}});
    const double middle = (down.x + up.x) / 2;
    if (series.tracks.size() == 1 || middle - numbered_at < 2 * letter_width) continue;
    svg.text({middle, down.y - 5}, std::to_string(track.stroke + 1), "middle", series.key.color);
    numbered_at = middle;
  }
  draw_curves(svg, timed, [&](const Track&, const Sample& at) { return chart.at(at.t, at.speed); });
}

inline void draw_cumulative(Svg& svg, const Box& panel, const TimedInk& timed, double longest_ms,
                            bool titled) {
  draw_heading(svg, panel, "Cumulative time", timed, titled);
  const double length = timed.series.front().length();
  const Chart chart(svg, panel, {"distance along the ink (units)", length},
                    {"time (ms)", longest_ms});
  const auto place = [&](const Track& track, const Sample& sample) {
    return chart.at(track.before + sample.distance, sample.t);
  };
  for (const Series& series : timed.series) {
    for (std::size_t i = 1; i < series.tracks.size(); ++i) {
      const Track &lifted = series.tracks[i - 1], &landed = series.tracks[i];
      if (timed.ink->strokes[landed.stroke].simultaneous) continue;
      svg.line(place(lifted, lifted.samples.back()), place(landed, landed.samples.front()),
               series.key.color, 1.25, "1 4");
    }
  }
  if (timed.interval) {
    const Point low = chart.at(length, timed.interval->low), cap{4, 0};
    const Point high = chart.at(length, timed.interval->high);
    svg.line(low, high, muted_color);
    for (const Point end : {low, high}) svg.line(end - cap, end + cap, muted_color);
    constexpr std::string_view label = "80% of people";
    const double middle =
        std::min((low.y + high.y) / 2, chart.area().bottom() - text_width(label) / 2);
    svg.upright_text({low.x + 18, middle}, label, "middle", muted_color);
  }
  draw_curves(svg, timed, place);
}

}  // namespace ditto::detail::plot
