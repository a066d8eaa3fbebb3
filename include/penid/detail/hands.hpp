#pragma once

// Finds the hands on a page: start a mixture with too many, then merge those that are one person.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "penid/detail/mixture.hpp"
#include "penid/detail/page.hpp"

namespace penid::detail {

/// What a stroke depicts says little of its writer until they are enrolled.
inline bool shows_the_hand(const Feature& feature, Channels channels) {
  if (channels == Channels::none) return true;  // there is nothing else to go by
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
  constexpr float clip = 2;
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
    for (const std::string_view level : {"tilt_x", "tilt_y", "pressure", "speed"}) {
      if (features[f].name == level) levels[used] = 1;
    }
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

/// The pair of numbers below `count` with the least `cost`, and that cost.
struct Pair {
  Eigen::Index first = 0;
  Eigen::Index second = 0;
  float cost = 0;
};
template <class Cost>
Pair cheapest_pair(Eigen::Index count, Cost cost) {
  Pair best{0, 1, cost(0, 1)};
  for (Eigen::Index b = 2; b < count; ++b) {
    for (Eigen::Index a = 0; a < b; ++a) {
      if (const float price = cost(a, b); price < best.cost) best = {a, b, price};
    }
  }
  return best;
}

/// Adds the pair's second row to its first, and removes it.
inline void merge_rows(Mixture::Matrix& rows, const Pair& pair) {
  rows.row(pair.first) += rows.row(pair.second);
  rows.row(pair.second) = rows.row(rows.rows() - 1);
  rows = rows.topRows(rows.rows() - 1).eval();
}

/// First shares, by Ward's method over short runs of strokes; on a long page, over a sample of
/// them.
inline Mixture::Matrix first_shares(const Mixture& mixture, Eigen::Index hands) {
  constexpr Eigen::Index run = 2;
  constexpr Eigen::Index most_runs = 200;
  const Eigen::Index runs = std::min((mixture.size() + run - 1) / run, most_runs);
  std::vector<std::vector<Eigen::Index>> groups;
  Mixture::Matrix centres = Mixture::Matrix::Zero(mixture.whitened().rows(), runs);
  for (Eigen::Index r = 0; r < runs; ++r) {
    const Eigen::Index first = r * mixture.size() / runs;
    const Eigen::Index end = std::min(first + run, (r + 1) * mixture.size() / runs);
    groups.emplace_back();
    for (Eigen::Index i = first; i < end; ++i) groups.back().push_back(i);
    centres.col(r) = mixture.whitened().middleCols(first, end - first).rowwise().mean();
  }
  const auto group = [&](Eigen::Index g) -> auto& { return groups[static_cast<std::size_t>(g)]; };
  const auto weight = [&](Eigen::Index g) { return static_cast<float>(group(g).size()); };
  for (Eigen::Index left = runs; left > hands; --left) {
    const auto [a, b, cost] = cheapest_pair(left, [&](Eigen::Index p, Eigen::Index q) {
      return (centres.col(p) - centres.col(q)).squaredNorm() / (1 / weight(p) + 1 / weight(q));
    });
    centres.col(a) += (centres.col(b) - centres.col(a)) * weight(b) / (weight(a) + weight(b));
    group(a).insert(group(a).end(), group(b).begin(), group(b).end());
    centres.col(b) = centres.col(left - 1);
    group(b).swap(group(left - 1));
  }
  Mixture::Matrix shares = Mixture::Matrix::Zero(std::min(hands, runs), mixture.size());
  for (Eigen::Index hand = 0; hand < shares.rows(); ++hand) {
    for (const Eigen::Index i : group(hand)) shares(hand, i) = 1;
  }
  return shares;
}

inline std::vector<Eigen::Index> likeliest_hands(const Mixture& mixture) {
  std::vector<Eigen::Index> hands;
  for (const auto& shares : mixture.shares().colwise()) shares.maxCoeff(&hands.emplace_back());
  return hands;
}

/// Anyone's style drifts a little, so past this many strokes, more do not make a gap surer.
inline constexpr float telling_strokes = 20;

/// The evidence that two of the mixture's hands are two people.
inline float distinctness(const Mixture& mixture, const std::vector<Eigen::Index>& hands,
                          Eigen::Index a, Eigen::Index b) {
  constexpr float usual_turn = 8;
  // People who share a page alternate. One who moves on to another task changes once.
  float changes = 0;
  Eigen::Index last = -1;
  for (const Eigen::Index hand : hands) {
    if (hand != a && hand != b) continue;
    changes += last >= 0 && hand != last ? 1 : 0;
    last = hand;
  }
  const float scarcity = 1 / mixture.count(a) + 1 / mixture.count(b);
  const float usual_changes = std::min(2 / scarcity / usual_turn, 10.0F);
  const float alternation = std::min((changes + 0.5F) / (usual_changes + 0.5F), 1.0F);
  return mixture.separation(a, b) / (scarcity + 1 / telling_strokes) * alternation;
}

/// The hand that drew each stroke of a page of two or more. There are from `fewest` to `most`
/// hands, as far as the page has strokes for them.
inline std::vector<Eigen::Index> find_hands(const Page& page, Eigen::Index fewest,
                                            Eigen::Index most) {
  constexpr Eigen::Index first_hands = 16;
  const float smallest_hand =
      fewest > 1 ? 0 : std::min(static_cast<float>(page.features.size()) / 16, 9.0F);
  Clues clues = clues_of(page);
  // Turns pool the evidence of several strokes. Without them each must count for more, and hands
  // must lie farther apart to be believed.
  const float weight = clues.in_turns ? 0.4F : 1.5F;
  const float scarcity = 8 / static_cast<float>(page.features.size());
  const float one_hand_halved = 10 / (scarcity + 1 / telling_strokes);
  const float distinct = clues.in_turns ? 37 : one_hand_halved;
  Mixture mixture(std::move(clues.strokes), std::move(clues.trust), links_of(page.strokes), weight);
  Mixture::Matrix shares = first_shares(
      mixture, std::max(fewest, std::clamp<Eigen::Index>(mixture.size() / 6, 2, first_hands)));
  while (true) {
    mixture.fit(shares, smallest_hand);
    std::vector<Eigen::Index> hands = likeliest_hands(mixture);
    if (mixture.hands() <= fewest) return hands;
    const Pair pair = cheapest_pair(mixture.hands(), [&](Eigen::Index a, Eigen::Index b) {
      return distinctness(mixture, hands, a, b);
    });
    if (mixture.hands() <= most && pair.cost > distinct) return hands;
    shares = mixture.shares();
    merge_rows(shares, pair);
  }
}

}  // namespace penid::detail
