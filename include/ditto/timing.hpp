#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ductus/ink.hpp"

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

}  // namespace detail
}  // namespace ditto
