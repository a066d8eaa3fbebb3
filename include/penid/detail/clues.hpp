#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

#include "penid/detail/mixture.hpp"
#include "penid/detail/page.hpp"

namespace penid::detail {

/// What a stroke depicts says little of its writer until they are enrolled.
inline bool shows_the_hand(const Feature& feature, Channels channels) {
  if (includes(Channels::time, channels)) return true;  // there is little else to go by
  for (const std::string_view part : {" with ", "time of", "profile", "pivoting", "change"}) {
    if (feature.name.find(part) != std::string_view::npos) return false;
  }
  return feature.channel != Channels::none;
}

/// The page's features, a row each, and how far each is trusted to follow the hand.
struct Clues {
  Mixture::Matrix strokes;
  Mixture::Vector trust;
  bool in_turns = false;  ///< Whether successive strokes are more alike than chance makes them.
};

/// A feature that successive strokes share is trusted more, since a hand stays while shapes change.
/// On a page in no order, that leaves the levels of tilt and pressure.
inline Clues clues_of(const Page& page) {
  constexpr float clip = 1.5F;
  const auto count = static_cast<Eigen::Index>(page.features.size());
  const std::vector<Feature> features = list_features(Method::learned);
  Mixture::Matrix strokes = Mixture::Matrix::Zero(style_feature_count, count);
  Mixture::Vector persistence = Mixture::Vector::Zero(style_feature_count);
  Mixture::Vector levels = persistence;
  Eigen::Index used = 0;
  for (std::size_t f = 0; f < features.size(); ++f) {
    if (!shows_the_hand(features[f], page.channels)) continue;
    std::vector<float> scores = standard_scores(page, f);
    if (scores.empty()) continue;
    Eigen::Map<Eigen::ArrayXf> values(scores.data(), count);
    values = values.max(-clip).min(clip);
    values -= values.mean();
    const float steps = (values.tail(count - 1) - values.head(count - 1)).square().sum() / 2;
    persistence[used] = std::max(1 - steps / values.square().sum(), 0.0F);
    if (is_level(features[f])) levels[used] = 1;
    strokes.row(used++) = values;
  }
  used = std::max<Eigen::Index>(used, 1);
  const float by_chance = 2.5F / std::sqrt(static_cast<float>(count));
  if (levels.any() && persistence.cwiseProduct(levels).maxCoeff() < std::min(by_chance, 0.4F)) {
    return {strokes.topRows(used), 3 * levels.head(used).array() + 0.05F};
  }
  const Mixture::Vector trust = persistence.head(used).array() + 0.05F;
  return {strokes.topRows(used), trust / trust.mean(), true};
}

}  // namespace penid::detail
