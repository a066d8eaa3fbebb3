#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ditto/detail/path.hpp"
#include "ditto/detail/timeline.hpp"
#include "ductus/detail/random.hpp"

namespace ditto::detail {

/// How one performance differs from the typical one.
class Variation {
 public:
  /// The path joins the seed, so that the inks of one file do not all hurry or dawdle together.
  Variation(std::uint64_t seed, const Path& path) : random_(seed) {
    for (std::size_t stroke = 0; stroke < path.stroke_count(); ++stroke) {
      double x = 0, y = 0;
      for (std::size_t step = path.start(stroke); step < path.start(stroke + 1); ++step) {
        x += path.steps()[step].dx;
        y += path.steps()[step].dy;
      }
      stir(path.start(stroke + 1));
      stir(static_cast<std::uint64_t>(std::llround(37 * x)));
      stir(static_cast<std::uint64_t>(std::llround(37 * y)));
    }
  }

  /// A duration that falls inside the interval from `low` to `high` four times in five.
  double duration(double low, double typical, double high) {
    constexpr double deviations_to_the_ends = 1.2816;
    const double z = normal() / deviations_to_the_ends;
    return typical > 0 ? typical * std::pow((z < 0 ? low : high) / typical, std::abs(z)) : 0;
  }

  /// Varies each gap and, if `pen_down_too`, lets the speed drift over about one submovement.
  void perturb(const Path& path, std::span<double> step_ms, bool pen_down_too) {
    constexpr double gap_deviation = 0.3, speed_deviation = 0.2, memory_ms = 200;
    double drift = normal();
    for_each_step(path, [&](std::size_t step, bool in_air) {
      if (in_air) {
        step_ms[step] *= std::exp(gap_deviation * normal());
      } else if (pen_down_too) {
        const double kept = std::exp(-step_ms[step] / memory_ms);
        drift = kept * drift + std::sqrt(1 - kept * kept) * normal();
        step_ms[step] *= std::exp(speed_deviation * drift);
      }
    });
  }

 private:
  void stir(std::uint64_t value) { random_ = ductus::detail::Random(random_.bits() ^ value); }
  double normal() { return random_.normal<double>(); }

  ductus::detail::Random random_;
};

}  // namespace ditto::detail
