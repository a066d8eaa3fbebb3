#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "penid/detail/calibrate.hpp"
#include "penid/detail/model.hpp"
#include "penid/detail/trainer.hpp"

namespace penid::detail {

/// Standardises each feature. For the learned method, those in which writers differ then count
/// more.
inline Metric standardising_metric(Method method, const Spread& spread) {
  const float tilt_weight = std::min(2 + 16 * spread.scarcity, 4.0F);
  const std::vector<Feature> features = list_features(method);
  Features weights{};
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (is_rounding(spread.overall[i], spread.mean[i])) continue;
    weights[i] = std::sqrt(std::min(spread.between[i] / spread.overall[i], 1.0F) + 0.1F);
  }
  const float typical = std::sqrt(squared_length(weights) / static_cast<float>(features.size()));
  Metric metric{spread.mean, {}, {}, {}};
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (weights[i] == 0) continue;
    const bool is_grip = features[i].drift == Drift::tilt_x || features[i].drift == Drift::tilt_y;
    const float weight = weights[i] / typical * (is_grip ? tilt_weight : 1);
    metric.scale[i] = (method == Method::paper ? 1 : weight) / spread.overall[i];
  }
  return metric;
}

struct HeldOut {
  std::vector<Example> kept;
  std::vector<Example> unseen;
};

/// Sets aside a fifth of each writer's examples, but never the first.
inline HeldOut hold_out(std::span<const Example> examples, std::size_t writer_count) {
  HeldOut split;
  std::vector<std::size_t> counts(writer_count);
  for (const Example& example : examples) {
    (counts[example.writer]++ % 5 == 1 ? split.unseen : split.kept).push_back(example);
  }
  return split;
}

/// Learns from the samples that have all of `channels`, of which every writer has one or more.
/// A rehearsal on most of them is calibrated on the rest; learning then goes on with all.
DUCTUS_PER_ISA inline Model learn(std::span<const Sample> samples, std::size_t writer_count,
                                  Method method, Channels channels, std::uint64_t seed) {
  constexpr float epochs = 15;
  constexpr float fewest_steps = 300;
  constexpr float most_steps = 2500;
  const std::vector<Example> examples = examples_of(samples, method, channels);
  const HeldOut split = hold_out(examples, writer_count);
  const Spread spread(examples, writer_count);
  Metric metric = standardising_metric(method, spread);
  Metric rehearsal = metric;
  Random random(seed);
  if (method == Method::learned) {
    const std::vector<Example> half_rate = examples_of(samples, method, channels, 2);
    const std::vector<Example> half_rate_kept = hold_out(half_rate, writer_count).kept;
    const auto steps = static_cast<std::size_t>(std::clamp(
        epochs * static_cast<float>(examples.size()) / Trainer::batch, fewest_steps, most_steps));
    Trainer trainer(choose_kernels(), writer_count, std::min(0.4F + 20 * spread.scarcity, 4.0F),
                    random);
    Lessons most(split.kept, half_rate_kept, metric, spread, channels, random);
    trainer.train(most, steps, 1);
    trainer.copy_to(rehearsal);
    Lessons all(examples, half_rate, metric, spread, channels, random);
    trainer.train(all, steps, 0.7F);
    trainer.copy_to(metric);
  }
  Model model(std::move(metric), examples, writer_count);
  // With one stroke a writer none can be held out, and only near copies of them will be named.
  model.calibration = calibrate(Model(std::move(rehearsal), split.kept, writer_count),
                                split.unseen.empty() ? split.kept : split.unseen,
                                Sittings(method, channels), random);
  return model;
}

}  // namespace penid::detail
