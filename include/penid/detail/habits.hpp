#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "penid/detail/page.hpp"
#include "penid/knn.hpp"

namespace penid::detail {

using HabitIndex = KnnIndex<16>;

/// The features that depend most on the hand and least on what it draws, as standard scores.
struct Habits {
  std::vector<std::string_view> names;
  std::vector<float> weights;
  std::vector<HabitIndex::Point> points;  ///< Of each stroke, weighted.

  explicit Habits(const Page& page) : points(page.features.size()) {
    const std::vector<Feature> features = list_features(Method::learned);
    for (std::size_t f = 0; f < features.size(); ++f) {
      const float weight = weight_of(features[f], page.channels);
      const auto scores = weight > 0 ? standard_scores(page, f) : std::vector<float>();
      if (scores.empty()) continue;
      for (std::size_t i = 0; i < points.size(); ++i) points[i][names.size()] = weight * scores[i];
      names.push_back(features[f].name);
      weights.push_back(weight);
    }
  }

 private:
  static float weight_of(const Feature& feature, Channels channels) {
    const auto is = [&](auto... wanted) { return ((feature.name == wanted) || ...) ? 1.0F : 0.0F; };
    if (!includes(channels, feature.channel)) return 0;
    if (!includes(channels, Channels::pressure) && feature.channel != Channels::tilt) {
      return is("speed", "duration", "rhythm", "steady jerk", "length", "curvature", "openness");
    }
    return 3 * is("tilt_x", "tilt_y") + 2 * is("pressure") +
           is("pressure at touch-down", "pressure at lift", "pressure variation", "speed",
              "duration");
  }
};

}  // namespace penid::detail
