#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "penid/detail/model.hpp"
#include "penid/detail/variation.hpp"

namespace penid::detail {

/// The argument, from `low` to `high`, at which a function with one dip is least.
template <class Function>
float minimise(Function function, float low, float high) {
  for (int round = 0; round < 10; ++round) {
    const float middle = (low + high) / 2;
    const float step = (high - low) / 50;
    if (function(middle - step) < function(middle + step)) {
      high = middle + step;
    } else {
      low = middle - step;
    }
  }
  return (low + high) / 2;
}

/// How far, in standard units, to expect every feature to stray from what was enrolled. A small
/// enrolment is usually one sitting at one task, and so shows less of a person's range.
inline float unseen_range(const Model& model) {
  float mean_log = 0;
  for (const StyleMean& writer : model.styles()) {
    mean_log += std::log(writer.count) / static_cast<float>(model.writer_count());
  }
  return std::min(6.2F * std::exp(-mean_log / 2), 0.7F);
}

/// `count` of the examples, repeated as needed. As in learning, a writer's share grows as the root
/// of their strokes.
inline std::vector<const Example*> draw_fairly(std::span<const Example> examples,
                                               std::size_t writer_count, std::size_t count) {
  std::vector<std::vector<const Example*>> by_writer(writer_count);
  for (const Example& example : examples) by_writer[example.writer].push_back(&example);
  double shares = 0;
  for (const auto& own : by_writer) shares += std::sqrt(real(own.size()));
  std::vector<const Example*> drawn;
  for (const auto& own : by_writer) {
    const double share = real(count) * std::sqrt(real(own.size())) / shares;
    for (std::size_t i = 0; real(i) < share; ++i) drawn.push_back(own[i % own.size()]);
  }
  return drawn;
}

/// Fits a calibration to some strokes that the model has not seen. They come from the same sittings
/// as those that it has, which would flatter it, so each is first moved to another.
inline Calibration calibrate(const Model& model, std::span<const Example> unseen,
                             const Sittings& sittings, Random& random) {
  constexpr std::size_t trial_count = 1000;
  constexpr double members_kept = 0.945;
  const Metric& metric = model.metric();
  const float strength = metric.is_learned() ? 0.65F : 1.5F;
  const float noise = metric.is_learned() ? unseen_range(model) : 0;
  const std::vector<const Example*> drawn = draw_fairly(unseen, model.writer_count(), trial_count);
  Calibration best;
  std::vector<Evidence> trials;
  std::vector<float> strangeness;
  for (const Example* example : drawn) {
    const Features moved = sittings.drifted(example->features, strength, random);
    Features blurred = moved;
    for (std::size_t f = 0; f < moved.size(); ++f) {
      if (metric.scale[f] > 0) blurred[f] += noise * random.normal() / metric.scale[f];
    }
    Evidence& trial = trials.emplace_back(model.weigh(blurred));
    trial.straying = model.straying(moved, trial.winner);  // noise ignores how features correlate
    strangeness.push_back(best.strangeness(trial));
  }
  std::sort(strangeness.begin(), strangeness.end());
  best.strangeness_limit = strangeness[static_cast<std::size_t>(members_kept * real(drawn.size()))];
  // If no feature varies, as with a single stroke, everybody's would pass. Then nobody's does.
  if (squared_length(metric.scale) == 0) --best.strangeness_limit;

  // As in Platt's scaling, a few strokes without an error do not prove certainty.
  const float doubt = 1 / static_cast<float>(unseen.size() + 2);
  std::vector<float> chances(model.writer_count());
  const auto loss = [&](const Calibration& candidate) {
    float sum = 0;
    for (std::size_t i = 0; i < trials.size(); ++i) {
      candidate.probabilities(trials[i], chances);
      sum -= (1 - doubt) * std::log(chances[drawn[i]->writer]) +
             doubt * std::log(chances[i % chances.size()]);
    }
    return sum;
  };
  // Where there are anchors, closeness to them is the finer evidence, and votes keep their default.
  float Calibration::*const weight =
      metric.is_learned() ? &Calibration::closeness_weight : &Calibration::vote_weight;
  best.*weight = minimise(
      [&](float value) {
        best.*weight = value;
        return loss(best);
      },
      0, metric.is_learned() ? 3 : 12);
  return best;
}

}  // namespace penid::detail
