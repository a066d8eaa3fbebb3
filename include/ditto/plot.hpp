#pragma once

// Timing as SVG. See docs/web.md.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ditto/plot/animation.hpp"
#include "ditto/plot/charts.hpp"
#include "ditto/plot/speed.hpp"
#include "ditto/predictor.hpp"
#include "ditto/resample.hpp"

namespace ditto {

enum class Plot : std::uint8_t {
  timing,      ///< The next three, side by side.
  speed,       ///< The ink, coloured by speed, with numbered and directed strokes.
  velocity,    ///< Speed against time.
  cumulative,  ///< Time against distance, with the duration's interval.
  animation,   ///< The ink draws itself.
};

/// Plots the times that the inks have, as an SVG document. Where `annotate` replaced a recording,
/// the two stand side by side. Fails if an ink is invalid, has no points or has a stroke without
/// times, past `max_plotted_inks`, or if the options are out of range. Thread-safe.
inline ductus::Result<std::string> plot(std::span<const ductus::Ink> inks, Plot kind = Plot::timing,
                                        const ductus::PlotOptions& options = {}) {
  using namespace detail::plot;
  if (const auto valid = check(inks, options); !valid) return valid.error();
  std::vector<TimedInk> all;
  double longest_ms = 0, latest_ms = 0;
  for (const Ink& ink : inks) {
    auto one = timed(ink);
    if (!one) return about_ink(one.error(), all.size(), inks.size());
    longest_ms = std::max(longest_ms, one->most(&Series::duration));
    latest_ms = std::max(latest_ms, one->latest_ms());
    all.push_back(std::move(*one));
  }

  constexpr const char* titles[] = {"Timing of the ink", "The ink, coloured by speed",
                                    "Velocity profile", "Cumulative time",
                                    "The ink, drawn at its pace"};
  const bool three = kind == Plot::timing, titled = !three && inks.size() > 1;
  const Sheet sheet(inks.size() * (three ? 3 : 1), 3, options);
  Svg svg(sheet.width(), sheet.height(), titles[static_cast<std::size_t>(kind)]);
  std::size_t panel = 0;
  for (const TimedInk& ink : all) {
    if (three || kind == Plot::speed) draw_speed(svg, sheet[panel++], ink, options);
    // Inks share an axis of time, unless that would squeeze one into a corner.
    const bool shares = 5 * ink.most(&Series::duration) >= longest_ms;
    if (three || kind == Plot::velocity) {
      draw_velocity(svg, sheet[panel++], ink, shares ? longest_ms : ink.most(&Series::duration),
                    titled);
    }
    if (three || kind == Plot::cumulative) {
      draw_cumulative(svg, sheet[panel++], ink, shares ? latest_ms : ink.latest_ms(), titled);
    }
    if (kind == Plot::animation)
      draw_animation(svg, sheet[panel++], ink, Loop(longest_ms), options);
  }
  return std::move(svg).finish();
}

/// Whether every point's time is an estimate, as `annotate` leaves it.
inline bool is_predicted(const ductus::Ink& ink) {
  return detail::plot::estimated_points(ink) == ductus::InkView(ink).point_count();
}

/// Predicts the ink's timing and annotates it, ready for `plot`. A shape gains points along its
/// lines. Fails as `Predictor::predict` does, changing nothing.
inline ductus::Result<> time_for_plot(Predictor& predictor, ductus::Ink& ink,
                                      Options options = {}) {
  Timing timing;
  if (auto done = predictor.predict(ink, options, timing); !done) return done;
  annotate(ink, timing);
  const bool reads_lines = predictor.architecture().kind != Architecture::Kind::paper;
  if (timing.points != PointKind::shape || !reads_lines) return {};

  // The added points must not change the total, which a seed, for one, would draw afresh.
  if (timing.duration_ms > 0) options.duration_ms = timing.duration_ms;
  ductus::Ink fine = subdivided(ink, 20'000);
  if (!predictor.predict(fine, options, timing)) return {};
  annotate(fine, timing);
  ink.strokes = std::move(fine.strokes);
  return {};
}

}  // namespace ditto
