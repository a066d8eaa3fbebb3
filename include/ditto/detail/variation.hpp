#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>

#include "ditto/detail/path.hpp"
#include "ditto/detail/timeline.hpp"

namespace ditto::detail {

/// How one performance differs from the typical one. Standard distributions differ between
/// standard libraries, so it draws its own numbers.
class Variation {
 public:
  /// The path joins the seed, so that the inks of one file do not all hurry or dawdle together.
  Variation(std::uint64_t seed, const Path& path) : state_(seed) {
    for (std::size_t stroke = 0; stroke < path.stroke_count(); ++stroke) {
      double x = 0, y = 0;
      for (std::size_t step = path.start(stroke); step < path.start(stroke + 1); ++step) {
        x += path.steps()[step].dx;
        y += path.steps()[step].dy;
      }
      state_ = next() ^ path.start(stroke + 1);
      state_ = next() ^ static_cast<std::uint64_t>(std::llround(37 * x));
      state_ = next() ^ static_cast<std::uint64_t>(std::llround(37 * y));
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
  std::uint64_t next() {  // SplitMix64
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  double uniform() { return (static_cast<double>(next() >> 12U) + 0.5) * 0x1p-52; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  std::uint64_t state_;
};

}  // namespace ditto::detail
