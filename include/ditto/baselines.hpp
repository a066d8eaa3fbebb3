#pragma once

// Simple rules for timing ink, which a model has to beat.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ditto/detail/path.hpp"
#include "ditto/detail/timeline.hpp"
#include "ductus/ink.hpp"

namespace ditto {

enum class Law : std::uint8_t {
  fixed_rate,      ///< Every interval is one unit.
  constant_speed,  ///< One unit for each ink size of length.
  power_law,       ///< The same, but speed falls with the cube root of curvature (the 2/3 law).
};

struct Baseline {
  Law law = Law::fixed_rate;
  double unit_ms = 1000.0 / 60;
  double gap_ms = 250;

  /// A time for each point of a valid ink, stroke after stroke. Fingers land together.
  [[nodiscard]] std::vector<double> times(ductus::InkView ink) const {
    detail::Path path;
    path.trace(ink, false);
    const std::vector<detail::Step>& steps = path.steps();
    std::vector<double> ms(steps.size()), t(steps.size());
    for (std::size_t s = 0; s < ink.size(); ++s) {
      const std::size_t first = path.start(s), end = path.start(s + 1);
      const auto turn_into = [&](std::size_t i) -> double {
        if (law != Law::power_law || i <= first + 1 || i >= end) return 0;
        const detail::Step &a = steps[i - 1], &b = steps[i];
        if (a.chord == 0 || b.chord == 0) return 0;
        return std::abs(std::atan2(a.dx * b.dy - a.dy * b.dx, a.dx * b.dx + a.dy * b.dy));
      };
      for (std::size_t i = first; i < end; ++i) {
        const double length = steps[i].chord, turn = (turn_into(i) + turn_into(i + 1)) / 2;
        const double units =
            law == Law::fixed_rate ? 1 : std::cbrt(length * length * (length + turn));
        ms[i] = i == first ? gap_ms : unit_ms * units;
      }
    }
    detail::lay_out(ink, path, ms, false, t);
    return t;
  }
};

}  // namespace ditto
