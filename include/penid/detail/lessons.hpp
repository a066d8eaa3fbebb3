#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <span>
#include <vector>

#include "penid/detail/metric.hpp"
#include "penid/detail/variation.hpp"

namespace penid::detail {

/// An endless stream of standardised strokes to learn from: enrolled ones as they might come on
/// another day or from a slower pen, and invented strangers. Its arguments must outlive it.
class Lessons {
 public:
  /// `half_rate` holds the same strokes as `examples`, from every second point.
  Lessons(std::span<const Example> examples, std::span<const Example> half_rate,
          const Metric& metric, const Spread& spread, Channels channels, Random& random)
      : examples_(examples),
        half_rate_(half_rate),
        metric_(metric),
        spread_(spread),
        random_(random),
        channels_(channels),
        sittings_(Method::learned, channels),
        features_(list_features(Method::learned)),
        by_writer_(spread.writer_means.size()),
        normals_(4096) {
    for (std::size_t i = 0; i < examples.size(); ++i) by_writer_[examples[i].writer].push_back(i);
    // A writer's share of the lessons grows as the root of their strokes, so none is drowned out.
    float shares = 0;
    const float busiest = std::ranges::max(spread.counts);
    for (const float count : spread.counts) {
      share_ends_.push_back(shares += std::sqrt(count));
      handicaps_.push_back(handicap(count, busiest));
    }
    for (float& value : normals_) value = random.normal();
    // A few strokes are blurred by their own spread, or their accidents would be learned by heart.
    const float blur = 3.5F * spread.scarcity;
    for (std::size_t i = 0; i < exaggeration_.size(); ++i) {
      if (metric.scale[i] > 0) noise_[i] = 0.3F + blur * spread.within[i] * metric.scale[i];
      const float apart = spread.between[i];
      exaggeration_[i] = static_cast<float>(ratio(apart, spread.within[i] + 0.1F * apart));
    }
  }

  /// Writes the next lesson and returns its class, as `anchor_of` counts them.
  std::size_t next(std::span<float> input) {
    constexpr float stranger_share = 0.25F;

    Example lesson = draw();
    if (random_.chance(handicaps_[lesson.writer])) lend_range(lesson);
    const bool stranger = random_.chance(stranger_share);
    if (stranger) estrange(lesson);
    const Features standard = metric_.standardise(sittings_.drifted(lesson.features, 1, random_));
    const float* jitter = normals();
    for (std::size_t i = 0; i < input.size(); ++i) {
      input[i] = standard[i] + noise_[i] * jitter[i];
    }
    return stranger ? 0 : lesson.writer + 1;
  }

 private:
  const float* normals() { return &normals_[random_.below(normals_.size() - style_feature_count)]; }

  const Example& draw() {
    constexpr float half_rate_share = 0.2F;
    const float point = random_.uniform() * share_ends_.back();
    const auto writer = std::lower_bound(share_ends_.begin(), share_ends_.end() - 1, point);
    const auto& strokes = by_writer_[static_cast<std::size_t>(writer - share_ends_.begin())];
    const auto& source = random_.chance(half_rate_share) ? half_rate_ : examples_;
    return source[strokes[random_.below(strokes.size())]];
  }

  /// An outnumbered writer's few strokes show little of their range, which would go to the others.
  /// So the lesson becomes their mean, varied as anybody's stroke varies from its writer's.
  void lend_range(Example& lesson) {
    const float blur = 2.5F * handicaps_[lesson.writer];
    const Example& lent = examples_[random_.below(examples_.size())];
    const Features& own = spread_.writer_means[lesson.writer];
    const Features& lenders = spread_.writer_means[lent.writer];
    const float* jitter = normals();
    for (std::size_t i = 0; i < own.size(); ++i) {
      lesson.features[i] =
          own[i] + lent.features[i] - lenders[i] + blur * spread_.within[i] * jitter[i];
    }
  }

  /// Makes up someone who is not enrolled, in one of four ways.
  void estrange(Example& lesson) {
    constexpr float blend_share = 0.5F;
    constexpr float regrip_share = 0.15F;
    constexpr float far_share = 0.15F;
    constexpr float far_strength = 5;
    const Example& other = draw();
    const bool blendable =
        other.writer != lesson.writer && (channels_ | Channels::time) != Channels::time;
    if (random_.chance(far_share)) {
      lesson.features = sittings_.drifted(lesson.features, far_strength, random_);
    } else if (blendable && random_.chance(blend_share)) {
      borrow_channel(lesson.features, other.features);
    } else if (includes(channels_, Channels::tilt) && random_.chance(regrip_share)) {
      regrip(lesson.features);
    } else {
      wander(lesson.features, other);
    }
  }

  /// One writer's movement, pressure or tilt, with the rest of another's.
  void borrow_channel(Features& features, const Features& from) {
    Channels borrowed = each_channel[random_.below(std::size(each_channel))];
    if (!includes(channels_ | Channels::time, borrowed)) borrowed = Channels::time;
    for (std::size_t i = 0; i < features.size(); ++i) {
      const Channels channel = features_[i].channel;
      if ((channel == Channels::none ? Channels::time : channel) == borrowed) features[i] = from[i];
    }
  }

  /// The pen held much farther from the usual angle than another sitting would explain.
  void regrip(Features& features) {
    constexpr float least_degrees = 10;
    const float angle = 2 * std::numbers::pi_v<float> * random_.uniform();
    const float degrees = least_degrees * (1 + random_.uniform());
    for (std::size_t i = 0; i < features.size(); ++i) {
      if (features_[i].drift == Drift::tilt_x) features[i] += degrees * std::cos(angle);
      if (features_[i].drift == Drift::tilt_y) features[i] += degrees * std::sin(angle);
    }
  }

  /// Shifts each feature about as far as writers differ in it. Part of the shift follows `other`'s
  /// departure from its own writer, so that features which move together still do.
  void wander(Features& features, const Example& other) {
    constexpr float together = 2;
    constexpr float separately = 0.8F;
    const Features& usual = spread_.writer_means[other.writer];
    const float* shifts = normals();
    for (std::size_t i = 0; i < features.size(); ++i) {
      features[i] += together * exaggeration_[i] * (other.features[i] - usual[i]) +
                     separately * spread_.between[i] * shifts[i];
    }
  }

  std::span<const Example> examples_;
  std::span<const Example> half_rate_;
  const Metric& metric_;
  const Spread& spread_;
  Random& random_;
  Channels channels_;
  Sittings sittings_;
  std::vector<Feature> features_;
  std::vector<std::vector<std::size_t>> by_writer_;
  std::vector<float> share_ends_;
  std::vector<float> handicaps_;
  std::vector<float> normals_;
  Features noise_{};
  Features exaggeration_{};
};

}  // namespace penid::detail
