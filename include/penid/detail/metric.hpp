#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "ductus/detail/random.hpp"
#include "penid/detail/layer.hpp"
#include "penid/features.hpp"

namespace penid::detail {

using ductus::detail::Random;

inline constexpr std::size_t hidden_size = 128;
inline constexpr std::size_t place_size = paper_feature_count;

/// A point of the space in which neighbours vote.
using Place = std::array<float, place_size>;

/// How a stroke was drawn, before the metric has boiled that down to whose it is.
using Style = std::array<float, hidden_size>;

/// The running mean of some styles, and their scatter about it.
struct StyleMean {
  Style centre{};
  float count = 0;
  float squares = 0;

  void add(const Style& style) {
    ++count;
    squares += squared_distance(style, centre) * (count - 1) / count;
    for (std::size_t i = 0; i < style.size(); ++i) centre[i] += (style[i] - centre[i]) / count;
  }
};

/// One stroke, as each stage of the metric sees it.
struct Embedding {
  Features standard;
  Style hidden;  ///< Of length 1; for the paper's method, a copy of its features.
  Place place;
};

/// Where learning gathers a class of strokes: class 0 is the strangers, and writer `w` is `w + 1`.
/// Anchors lie on the axes while those last, and then in random directions.
inline Place anchor_of(std::size_t class_number) {
  constexpr float radius = 3;
  Place anchor{};
  if (class_number < place_size) {
    anchor[class_number] = radius;
    return anchor;
  }
  Random random(class_number);
  const float side = radius / std::sqrt(static_cast<float>(place_size));
  for (float& value : anchor) value = random.chance(0.5F) ? side : -side;
  return anchor;
}

/// Maps features to places: standardising, then for the learned method a network of one hidden
/// layer.
struct Metric {
  Features centre{};
  Features scale{};
  Layer hidden;
  Layer output;

  [[nodiscard]] bool is_learned() const { return hidden.inputs > 0; }

  [[nodiscard]] Features standardise(const Features& features) const {
    constexpr float farthest = 1e6F;  // keeps every later sum finite
    Features standard;
    for (std::size_t i = 0; i < features.size(); ++i) {
      standard[i] = std::min(std::max((features[i] - centre[i]) * scale[i], -farthest), farthest);
    }
    return standard;
  }

  [[nodiscard]] Embedding embed(const Kernels& with, const Features& features) const {
    Embedding embedding{standardise(features), {}, {}};
    if (!is_learned()) {
      std::copy_n(embedding.standard.begin(), place_size, embedding.place.begin());
      std::copy_n(embedding.standard.begin(), place_size, embedding.hidden.begin());
      return embedding;
    }
    hidden.apply(with, embedding.standard.data(), embedding.hidden.data());
    for (float& unit : embedding.hidden) unit = std::max(unit, 0.0F);
    std::array<float, ductus::round_up(place_size, block)> padded;
    output.apply(with, embedding.hidden.data(), padded.data());
    std::copy_n(padded.begin(), place_size, embedding.place.begin());
    const float shrink = 1 / std::sqrt(squared_length(embedding.hidden) + 1e-12F);
    for (float& unit : embedding.hidden) unit *= shrink;
    return embedding;
  }
};

}  // namespace penid::detail
