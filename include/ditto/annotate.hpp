#pragma once

// Writes predicted times onto an ink, under the keys of ink JSON.

#include <cstddef>
#include <vector>

#include "ditto/timing.hpp"
#include "ditto/velocity.hpp"
#include "ductus/ink.hpp"
#include "ductus/number.hpp"

namespace ditto {
namespace detail {

/// Sets one time and marks it. A recorded time that it replaces goes to `recorded_t`.
inline void set_estimate(ductus::Stroke& stroke, std::size_t point, double t) {
  if (ductus::StrokeView(stroke).has_recorded_time(point)) {
    stroke.recorded_t.resize(stroke.size(), ductus::unknown);
    if (!ductus::is_finite(stroke.recorded_t[point])) stroke.recorded_t[point] = stroke.t[point];
  }
  stroke.t.resize(stroke.size(), ductus::unknown);
  stroke.estimated.resize(stroke.size());
  stroke.t[point] = t;
  stroke.estimated[point] = 1;
}

}  // namespace detail

/// Writes a timing onto the ink that it was predicted for, as `ductus time` does: `t`, marked
/// `estimated`, `duration_ms`, `duration_interval_ms` and `points`. Recorded times move to
/// `recorded_t`.
inline void annotate(ductus::Ink& ink, const Timing& timing) {
  for (std::size_t s = 0; s < ink.strokes.size(); ++s) {
    ductus::Stroke& stroke = ink.strokes[s];
    const auto t = timing.t_of(s);
    for (std::size_t i = 0; i < t.size(); ++i) detail::set_estimate(stroke, i, t[i]);
    stroke.fields.erase("predicted_speed");
  }
  ink.points = timing.points;
  ink.fields.set_number("duration_ms", timing.duration_ms);
  if (const auto interval = timing.interval_ms) {
    ink.fields.set_numbers("duration_interval_ms", {{interval->low, interval->high}});
  } else {
    ink.fields.erase("duration_interval_ms");
  }
}

/// Adds the velocity profile to each stroke that has times, as `predicted_speed`.
inline void annotate_speed(ductus::Ink& ink, bool smoothed = false) {
  std::vector<double> speed;
  for (ductus::Stroke& stroke : ink.strokes) {
    if (stroke.t.size() != stroke.size()) continue;
    speed.resize(stroke.size());
    write_speeds(stroke, stroke.t, speed);
    if (smoothed) smooth(speed);
    stroke.fields.set_numbers("predicted_speed", speed);
  }
}

}  // namespace ditto
