#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "penid/detail/gallery.hpp"
#include "penid/detail/metric.hpp"
#include "penid/detail/ranges.hpp"
#include "penid/detail/sample.hpp"
#include "penid/knn.hpp"

namespace penid {

inline constexpr std::size_t max_writers = 256;

namespace detail {

/// Raise it whenever a stored `Metric` or `Calibration` would mean something else to this code.
inline constexpr std::uint32_t model_recipe = 1;

inline constexpr std::size_t voters = 10;

using PerWriter = std::array<float, max_writers>;

/// What the enrolled strokes say of one stroke.
struct Evidence {
  std::size_t winner;  ///< Of the vote.
  float strangeness;
  float straying;  ///< From the winner's range.
  Style style;
  PerWriter votes;      ///< Shares, adding up to 1.
  PerWriter closeness;  ///< Of the stroke's place to the writer's anchor.
};

/// Turns evidence into probabilities and novelty.
struct Calibration {
  float vote_weight = 1;
  float closeness_weight = 0.2F;
  float strangeness_limit = 0;
  float straying_weight = 1;

  void probabilities(const Evidence& evidence, std::span<float> by_writer) const {
    for (std::size_t w = 0; w < by_writer.size(); ++w) {
      by_writer[w] = vote_weight * evidence.votes[w] + closeness_weight * evidence.closeness[w];
    }
    const float top = *std::max_element(by_writer.begin(), by_writer.end());
    float sum = 0;
    for (float& value : by_writer) sum += value = std::exp(std::max(value - top, -30.0F));
    for (float& value : by_writer) value /= sum;
  }

  [[nodiscard]] float strangeness(const Evidence& evidence) const {
    return evidence.strangeness + straying_weight * evidence.straying;
  }

  [[nodiscard]] float novelty(const Evidence& evidence) const {
    return std::exp(std::clamp((strangeness(evidence) - strangeness_limit) / 2, -30.0F, 30.0F));
  }
};

/// The enrolled strokes under one metric, ready to vote. Immutable but for its calibration.
class Model {
 public:
  /// Every writer has an example, and the metric is finite.
  DUCTUS_PER_ISA Model(Metric metric, std::span<const Example> examples, std::size_t writer_count)
      : metric_(std::move(metric)), kernels_(choose_kernels()), styles_(writer_count) {
    std::vector<Place> places;
    std::vector<std::vector<Embedding>> shown(writer_count);
    for (const Example& example : examples) {
      const Embedding embedding = metric_.embed(kernels_, example.features);
      places.push_back(embedding.place);
      writers_.push_back(example.writer);
      styles_[example.writer].add(embedding.hidden);
      if (metric_.is_learned() && shown[example.writer].size() < Gallery::capacity) {
        shown[example.writer].push_back(embedding);
      }
    }
    if (auto index = KnnIndex<place_size>::build(places)) index_ = std::move(*index);
    // Where writers overlap, the one with more strokes would win on numbers alone.
    const float busiest = std::ranges::max(styles_, {}, &StyleMean::count).count;
    for (const StyleMean& writer : styles_) {
      const float weight = (1 + 2.5F * handicap(writer.count, busiest)) / std::sqrt(writer.count);
      vote_weights_.push_back(metric_.is_learned() ? weight : 1);
    }
    if (!metric_.is_learned()) return;
    ranges_ = Ranges(metric_, shown);
    for (std::size_t w = 0; w < writer_count; ++w) {
      galleries_.emplace_back(kernels_, shown[w]);
      anchors_.push_back(anchor_of(w + 1));
    }
  }

  [[nodiscard]] const Metric& metric() const { return metric_; }
  [[nodiscard]] std::size_t writer_count() const { return styles_.size(); }
  [[nodiscard]] std::span<const StyleMean> styles() const { return styles_; }

  [[nodiscard]] Evidence weigh(const Features& features) const {
    const Embedding stroke = metric_.embed(kernels_, features);
    Evidence evidence;
    evidence.style = stroke.hidden;
    const double reach = vote(stroke.place, evidence);
    evidence.straying = straying(features, evidence.winner);
    std::fill_n(evidence.closeness.begin(), writer_count(), 0.0F);
    if (!metric_.is_learned()) {
      evidence.strangeness = static_cast<float>(2 * std::log(reach + 1e-3));
      return evidence;
    }
    for (std::size_t w = 0; w < writer_count(); ++w) {
      evidence.closeness[w] = -squared_distance(stroke.place, anchors_[w]) / 2;
    }
    constexpr float anchor_weight = 0.8F;
    evidence.strangeness = anchor_weight * std::log(1 - 2 * evidence.closeness[evidence.winner]) +
                           galleries_[evidence.winner].strangeness(kernels_, stroke);
    return evidence;
  }

  [[nodiscard]] float straying(const Features& features, std::size_t writer) const {
    if (!metric_.is_learned()) return 0;
    return ranges_.straying(kernels_, metric_.standardise(features), writer);
  }

  Calibration calibration;

 private:
  /// The nearest strokes vote by 1/distance. Returns their mean distance.
  double vote(const Place& place, Evidence& evidence) const {
    const std::span<float> votes(evidence.votes.data(), writer_count());
    std::fill(votes.begin(), votes.end(), 0.0F);
    std::array<Neighbour, voters> room;
    double reach = 0;
    float total = 1e-30F;
    for (const Neighbour& neighbour : index_.nearest(place, room)) {
      const double distance = std::sqrt(neighbour.squared_distance);
      const std::uint32_t writer = writers_[neighbour.index];
      const auto weight = static_cast<float>(vote_weights_[writer] / (distance + 1e-9));
      votes[writer] += weight;
      total += weight;
      reach += distance;
    }
    for (float& share : votes) share /= total;
    evidence.winner =
        static_cast<std::size_t>(std::max_element(votes.begin(), votes.end()) - votes.begin());
    return reach / voters;
  }

  Metric metric_;
  Kernels kernels_;
  std::vector<StyleMean> styles_;  ///< Of each writer.
  KnnIndex<place_size> index_;
  std::vector<std::uint32_t> writers_;  ///< Of each indexed place.
  std::vector<float> vote_weights_;
  std::vector<Gallery> galleries_;
  Ranges ranges_;
  std::vector<Place> anchors_;
};

}  // namespace detail
}  // namespace penid
