#pragma once

// Finds the hands on a page: start a mixture with too many, then merge those that are one person.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "penid/detail/clues.hpp"
#include "penid/detail/first_shares.hpp"
#include "penid/detail/mixture.hpp"

namespace penid::detail {

/// Adds the pair's second row to its first, and removes it.
inline void merge_rows(Mixture::Matrix& rows, const Pair& pair) {
  rows.row(pair.first) += rows.row(pair.second);
  rows.row(pair.second) = rows.row(rows.rows() - 1);
  rows = rows.topRows(rows.rows() - 1).eval();
}

inline std::vector<Eigen::Index> likeliest_hands(const Mixture& mixture) {
  std::vector<Eigen::Index> hands;
  for (const auto& shares : mixture.shares().colwise()) shares.maxCoeff(&hands.emplace_back());
  return hands;
}

/// Anyone's style drifts a little, so past this many strokes, more do not make a gap surer.
inline constexpr float telling_strokes = 20;

/// How much the order of two hands' strokes speaks for two people; 1 is usual. People who share a
/// page alternate, with others between them as often as chance has it. One person changes task
/// seldom, and changes manner in the middle of their own turn.
inline float alternation(std::span<const Eigen::Index> hands, Eigen::Index a, Eigen::Index b,
                         float usual_changes) {
  float strokes = 0;
  float changes = 0;
  float direct_changes = 0;
  std::optional<std::size_t> last;
  for (std::size_t i = 0; i < hands.size(); ++i) {
    if (hands[i] != a && hands[i] != b) continue;
    if (last && hands[i] != hands[*last]) {
      ++changes;
      direct_changes += *last + 1 == i ? 1.0F : 0.0F;
    }
    ++strokes;
    last = i;
  }
  const float too_direct = direct_changes - changes * strokes / static_cast<float>(hands.size());
  const float surprise = std::clamp(too_direct / std::sqrt(changes + 1), -2.0F, 2.0F);
  return std::min((changes + 0.5F) / (usual_changes + 0.5F), 1.0F) * std::exp(-surprise / 2);
}

/// The evidence that two of the mixture's hands are two people.
inline float distinctness(const Mixture& mixture, std::span<const Eigen::Index> hands,
                          Eigen::Index a, Eigen::Index b) {
  constexpr float usual_turn = 8;
  const float scarcity = 1 / mixture.count(a) + 1 / mixture.count(b);
  return mixture.separation(a, b) / (scarcity + 1 / telling_strokes) *
         alternation(hands, a, b, std::min(2 / scarcity / usual_turn, 10.0F));
}

/// The `distinctness` that the closest of the mixture's hands need, to stay apart. Among few hands
/// it is higher, since people are seldom alike by chance. On a page in no order it is more than
/// cutting one hand in two would give.
inline float least_distinctness(const Mixture& mixture, bool in_turns) {
  if (in_turns) return 28 + 34 / static_cast<float>(mixture.hands() - 1);
  return 10.5F / (5 / static_cast<float>(mixture.size()) + 1 / telling_strokes);
}

/// The hand that drew each stroke. There are from `fewest` to `most` hands, as far as the page has
/// strokes for them.
inline std::vector<Eigen::Index> find_hands(const Page& page, Eigen::Index fewest,
                                            Eigen::Index most) {
  const Eigen::Index size = std::ssize(page.strokes);
  if (size <= fewest) {
    std::vector<Eigen::Index> one_each(page.strokes.size());
    std::iota(one_each.begin(), one_each.end(), 0);
    return one_each;
  }
  Clues clues = clues_of(page);
  Mixture mixture(std::move(clues.strokes), std::move(clues.trust), links_of(page.strokes));
  const auto strokes = static_cast<float>(size);
  const float smallest_hand = std::clamp(strokes / 15, std::min(strokes / 4.5F, 4.0F), 9.0F);
  // Turns pool the evidence of several strokes. Without them each must count for more.
  Mixture::Rules rules{clues.in_turns ? 0.55F : 2, smallest_hand, fewest};
  const auto too_many =
      std::clamp<Eigen::Index>(size / 9, std::clamp<Eigen::Index>(size / 4, 2, 4), 16);
  Mixture::Matrix shares =
      first_shares(mixture, std::max(fewest, too_many), clues.in_turns ? 2 : 1);
  for (mixture.fit(shares, rules); mixture.hands() > fewest; mixture.fit(shares, rules)) {
    const std::vector<Eigen::Index> hands = likeliest_hands(mixture);
    const Pair pair = cheapest_pair(mixture.hands(), [&](Eigen::Index a, Eigen::Index b) {
      return distinctness(mixture, hands, a, b);
    });
    if (mixture.hands() <= most && pair.cost > least_distinctness(mixture, clues.in_turns)) break;
    shares = mixture.shares();
    merge_rows(shares, pair);
  }
  // A low weight kept false hands from forming. With the hands settled, it would only blur turns.
  rules.weight = std::max(rules.weight, 0.85F);
  mixture.fit(mixture.shares(), rules);
  return likeliest_hands(mixture);
}

}  // namespace penid::detail
