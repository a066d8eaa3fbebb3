#pragma once

// What each interval should be, from the model's timing and the ink's own good times.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "ditto/detail/statistics.hpp"
#include "ditto/repair/chain.hpp"
#include "ditto/timing.hpp"

namespace ditto::detail {

/// Sets every `ms` to the model's interval.
inline void copy_intervals(const Timing& timing, Chain& chain) {
  constexpr double shortest_ms = 1e-3;
  for (std::size_t i = 1; i < chain.size(); ++i) {
    const auto predicted = [&](const Moment& moment) {
      return timing.t_of(moment.stroke)[moment.point];
    };
    chain[i].ms = std::max(predicted(chain[i]) - predicted(chain[i - 1]), shortest_ms);
  }
}

/// The pen-down time between two neighbouring good times, beside what the model expected.
struct Stretch {
  double recorded_ms, predicted_ms;
  double steps;
};

inline std::vector<Stretch> stretches_of(std::span<const Chain> chains) {
  std::vector<Stretch> stretches;
  for (const Chain& chain : chains) {
    const Moment* from = nullptr;
    double predicted_ms = 0;
    for (const Moment& moment : chain) {
      predicted_ms += moment.ms;
      if (!moment.good()) continue;
      if (from != nullptr && from->stroke == moment.stroke && !moment.restarts &&
          moment.t > from->t) {
        stretches.push_back(
            {moment.t - from->t, predicted_ms, static_cast<double>(&moment - from)});
      }
      from = &moment;
      predicted_ms = 0;
    }
  }
  return stretches;
}

/// How this recording's intervals relate to the model's.
struct Habit {
  double tempo = 1;      ///< Recorded time over predicted time.
  double trust = 1;      ///< 1 if intervals vary as the model says; 0 for a steady clock.
  double steady_ms = 0;  ///< The mean interval.
  double usual_ms = 0;   ///< The median interval, which no pause can sway.

  explicit Habit(std::span<const Chain> chains) {
    const std::vector<Stretch> stretches = stretches_of(chains);
    if (stretches.empty()) return;
    std::vector<double> ratios;
    ratios.reserve(stretches.size());
    std::vector<double> intervals;
    intervals.reserve(stretches.size());
    for (const Stretch& s : stretches) {
      ratios.push_back(s.recorded_ms / s.predicted_ms);
      intervals.push_back(s.recorded_ms / s.steps);
    }
    usual_ms = median(std::move(intervals), 0);
    const double pause_ratio =
        8 * median(std::move(ratios), 1);  // A pause is no part of the tempo.
    Moments all, steps;
    double step_count = 0;
    for (const Stretch& s : stretches) {
      const double recorded_ms = std::min(s.recorded_ms, pause_ratio * s.predicted_ms);
      all.add(s.predicted_ms, recorded_ms);
      steps.add(s.predicted_ms / s.steps, recorded_ms / s.steps);
      step_count += s.steps;
    }
    tempo = all.mean_y / all.mean_x;
    steady_ms = all.mean_y * all.count / step_count;
    if (steps.count < 8 || steps.xx <= 0) return;
    // The slope of recorded on predicted intervals, drawn toward 1 as far as the fit is noisy.
    constexpr double prior_deviation = 0.2;
    const double noise =
        std::max(steps.yy - steps.xy * steps.xy / steps.xx, 0.0) / (steps.count - 2);
    const double prior = noise / (prior_deviation * prior_deviation);
    trust = std::clamp((steps.xy * tempo + prior) / (steps.xx * tempo * tempo + prior), 0.0, 1.0);
  }

  void apply(Chain& chain) const {
    for (Moment& moment : chain) {
      moment.ms *= tempo;
      if (moment.in_air()) continue;
      moment.ms = std::max(trust * moment.ms + (1 - trust) * steady_ms, steady_ms / 8);
      if (moment.fault == Fault::repeated && usual_ms > 0)
        moment.ms = std::min(moment.ms, usual_ms);
    }
  }
};

}  // namespace ditto::detail
