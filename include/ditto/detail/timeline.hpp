#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>

#include "ditto/detail/path.hpp"
#include "ductus/ink.hpp"

namespace ditto::detail {

/// Calls `visit(step, in_air)` for each step of the path.
template <class Visit>
void for_each_step(const Path& path, Visit visit) {
  for (std::size_t stroke = 0; stroke < path.stroke_count(); ++stroke) {
    for (std::size_t step = path.start(stroke); step < path.start(stroke + 1); ++step) {
      visit(step, step == path.start(stroke));
    }
  }
}

struct Span {
  double pen_down_ms = 0, in_air_ms = 0;

  [[nodiscard]] double total_ms() const { return pen_down_ms + in_air_ms; }
};

/// Puts the steps on one clock, and writes when each ends to `times` unless that is empty.
/// Simultaneous fingers land together and, if `lift_together`, all take as long as the slowest.
inline Span lay_out(ductus::InkView ink, const Path& path, std::span<const double> step_ms,
                    bool lift_together, std::span<double> times = {}) {
  const auto is_empty = [&](std::size_t s) { return path.start(s) == path.start(s + 1); };
  const auto pen_down_ms = [&](std::size_t s) {
    if (is_empty(s)) return 0.0;
    return std::accumulate(step_ms.data() + path.start(s) + 1, step_ms.data() + path.start(s + 1),
                           0.0);
  };
  Span span;
  for (std::size_t first = 0, end = 1; first < ink.size(); first = end++) {
    if (is_empty(first)) continue;
    double longest = pen_down_ms(first);
    for (; end < ink.size() && (ink[end].simultaneous || is_empty(end)); ++end) {
      longest = std::max(longest, pen_down_ms(end));
    }
    if (path.start(first) > 0) span.in_air_ms += step_ms[path.start(first)];
    for (std::size_t s = first; s < end && !times.empty(); ++s) {
      const double own = end - first > 1 && lift_together ? pen_down_ms(s) : 0;
      const double stretch = own > 0 ? longest / own : 1;
      double elapsed = 0;
      for (std::size_t step = path.start(s); step < path.start(s + 1); ++step) {
        if (step > path.start(s)) elapsed += step_ms[step];
        times[step] = span.total_ms() + elapsed * stretch;
      }
    }
    span.pen_down_ms += longest;
  }
  return span;
}

}  // namespace ditto::detail
