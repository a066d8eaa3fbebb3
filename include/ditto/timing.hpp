#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ditto/velocity.hpp"
#include "ductus/ink.hpp"
#include "ductus/number.hpp"

namespace ditto {

struct Interval {
  double low = 0, high = 0;

  bool operator==(const Interval&) const = default;
};

/// When the hand reaches each point of an ink. Reuse one to avoid allocating.
struct Timing {
  /// Milliseconds from the first pen-down, to the microsecond, for every point, stroke after
  /// stroke. They never decrease within a stroke.
  std::vector<double> t;
  std::vector<double>
      speed;  ///< The velocity profile, in ink units a millisecond, laid out as `t`.
  std::vector<std::size_t> stroke_starts;  ///< Where each stroke begins in `t`, then `t.size()`.
  double duration_ms = 0;                  ///< The last pen-up.
  /// Holds the duration of four performances in five. The paper's network gives none.
  std::optional<Interval> interval_ms;
  ductus::PointKind points = ductus::PointKind::automatic;  ///< What the points were taken to be.

  [[nodiscard]] std::span<const double> t_of(std::size_t stroke) const { return part(t, stroke); }
  [[nodiscard]] std::span<const double> speed_of(std::size_t stroke) const {
    return part(speed, stroke);
  }

  bool operator==(const Timing&) const = default;

 private:
  [[nodiscard]] std::span<const double> part(const std::vector<double>& all,
                                             std::size_t stroke) const {
    return {all.data() + stroke_starts[stroke], all.data() + stroke_starts[stroke + 1]};
  }
};

namespace detail {

inline double to_microsecond(double ms) { return std::floor(ms * 1000 + 0.5) / 1000; }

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
