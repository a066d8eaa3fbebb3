#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <vector>

#include "penid/detail/mixture.hpp"

namespace penid::detail {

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

using StrokeNumbers = std::vector<Eigen::Index>;

/// The page, cut into `count` runs where one stroke is least like the next; of a long page, a
/// sample.
inline std::vector<StrokeNumbers> cut_into_runs(const Mixture::Matrix& strokes,
                                                Eigen::Index count) {
  constexpr Eigen::Index most_runs = 200;
  const Eigen::Index size = strokes.cols();
  const Mixture::Vector steps =
      (strokes.rightCols(size - 1) - strokes.leftCols(size - 1)).colwise().squaredNorm();
  std::vector<Eigen::Index> starts(static_cast<std::size_t>(size));
  std::iota(starts.begin(), starts.end(), 0);
  std::stable_sort(starts.begin() + 1, starts.end(),
                   [&](Eigen::Index a, Eigen::Index b) { return steps[a - 1] > steps[b - 1]; });
  starts.resize(static_cast<std::size_t>(count));
  std::sort(starts.begin(), starts.end());
  starts.push_back(size);
  std::vector<StrokeNumbers> runs(static_cast<std::size_t>(std::min(count, most_runs)));
  for (std::size_t r = 0; r < runs.size(); ++r) {
    const std::size_t chosen = r * (starts.size() - 1) / runs.size();
    for (Eigen::Index i = starts[chosen]; i < starts[chosen + 1]; ++i) runs[r].push_back(i);
  }
  return runs;
}

/// First shares, by Ward's method over runs of about `run_length` strokes.
inline Mixture::Matrix first_shares(const Mixture& mixture, Eigen::Index hands,
                                    Eigen::Index run_length) {
  const Eigen::Index cuts = std::min(std::max(mixture.size() / run_length, hands), mixture.size());
  std::vector<StrokeNumbers> groups = cut_into_runs(mixture.whitened(), cuts);
  const auto runs = static_cast<Eigen::Index>(groups.size());
  Mixture::Matrix centres(mixture.whitened().rows(), runs);
  const auto group = [&](Eigen::Index g) -> auto& { return groups[static_cast<std::size_t>(g)]; };
  const auto weight = [&](Eigen::Index g) { return static_cast<float>(group(g).size()); };
  for (Eigen::Index r = 0; r < runs; ++r) {
    centres.col(r) =
        mixture.whitened().middleCols(group(r)[0], std::ssize(group(r))).rowwise().mean();
  }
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

}  // namespace penid::detail
