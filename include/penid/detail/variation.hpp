#pragma once

// How features vary: within and between the enrolled writers, and from one sitting to the next.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "penid/detail/metric.hpp"
#include "penid/detail/sample.hpp"

namespace penid::detail {

/// Means and standard deviations, feature by feature.
struct Spread {
  Features mean{};
  Features overall{};
  Features within{};   ///< Of strokes about their writer's mean.
  Features between{};  ///< Of the writers' means, each writer counting once.
  std::vector<Features> writer_means;
  std::vector<float> counts;  ///< Of each writer's strokes.
  float scarcity;  ///< From 0.9 at one stroke a writer, through 0.12 at twenty, to 0 at a hundred.

  Spread(std::span<const Example> examples, std::size_t writer_count)
      : writer_means(writer_count),
        counts(writer_count),
        scarcity(static_cast<float>(
            std::max(std::sqrt(real(writer_count) / real(examples.size())) - 0.1, 0.0))) {
    using Sums = std::array<double, style_feature_count>;
    std::vector<Sums> sums(writer_count);
    for (const Example& example : examples) {
      ++counts[example.writer];
      for (std::size_t i = 0; i < mean.size(); ++i) sums[example.writer][i] += example.features[i];
    }
    for (std::size_t w = 0; w < writer_count; ++w) {
      for (std::size_t i = 0; i < mean.size(); ++i) {
        writer_means[w][i] = static_cast<float>(sums[w][i] / counts[w]);
      }
    }
    Sums squares{};
    for (const Example& example : examples) {
      for (std::size_t i = 0; i < mean.size(); ++i) {
        const double gap = example.features[i] - writer_means[example.writer][i];
        squares[i] += gap * gap;
      }
    }
    std::vector<double> means(writer_count);
    for (std::size_t i = 0; i < mean.size(); ++i) {
      double sum = 0;
      for (std::size_t w = 0; w < writer_count; ++w) sum += sums[w][i];
      mean[i] = static_cast<float>(sum / real(examples.size()));
      double apart = 0;
      for (std::size_t w = 0; w < writer_count; ++w) {
        means[w] = writer_means[w][i];
        apart += counts[w] * (means[w] - mean[i]) * (means[w] - mean[i]);
      }
      within[i] = static_cast<float>(std::sqrt(squares[i] / real(examples.size())));
      overall[i] = static_cast<float>(std::sqrt((squares[i] + apart) / real(examples.size())));
      between[i] = static_cast<float>(Summary(means).deviation);
    }
  }
};

/// Moves a stroke as another day might: a new grip, a firmer hand, larger writing.
class Sittings {
 public:
  Sittings(Method method, Channels channels) : tilted_(includes(channels, Channels::tilt)) {
    for (const Feature& feature : list_features(method)) drifts_.push_back(feature.drift);
  }

  /// In tilt_x, tilt_y, pressure and size. Their standard deviations are 1.
  using Change = std::array<float, 4>;

  /// `strength` is 1 for a usual change.
  [[nodiscard]] Features drifted(const Features& features, float strength, Random& random) const {
    Change change;
    for (float& part : change) part = strength * random.normal();
    return moved(features, change);
  }

  [[nodiscard]] Features moved(Features features, const Change& change) const {
    constexpr float tilt_degrees = 2.5F;
    constexpr float pressure_gain = 0.07F;
    constexpr float size_gain = 0.05F;  // of a fourth root, so about 20%
    const float tilt = tilted_ ? tilt_degrees : 0;
    const float offsets[] = {0, tilt * change[0], tilt * change[1], 0, 0};
    const float gains[] = {1, 1, 1, 1 + pressure_gain * change[2], 1 + size_gain * change[3]};
    for (std::size_t i = 0; i < drifts_.size(); ++i) {
      const auto kind = static_cast<std::size_t>(drifts_[i]);
      features[i] = features[i] * gains[kind] + offsets[kind];
    }
    return features;
  }

 private:
  bool tilted_;
  std::vector<Drift> drifts_;
};

}  // namespace penid::detail
