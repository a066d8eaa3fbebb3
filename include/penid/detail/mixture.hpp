#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "penid/detail/turns.hpp"

namespace penid::detail {

/// Hands as Gaussians that share one covariance and take turns, fitted by EM. What strokes differ
/// in whoever draws them, such as a dot from a line, falls into that covariance and splits no one.
class Mixture {
 public:
  using Matrix = Eigen::MatrixXf;
  using Vector = Eigen::VectorXf;

  /// `strokes` has a centred column for each stroke. `trust` weighs each feature, about 1.
  Mixture(Matrix strokes, Vector trust, std::vector<Link> links)
      : strokes_(std::move(strokes)), trust_(std::move(trust)), links_(std::move(links)) {
    scatter_.noalias() = strokes_ * strokes_.transpose();
    const Matrix steps = steps_within_hands();
    Matrix step_scatter;
    step_scatter.noalias() = steps * steps.transpose();
    whiten(step_scatter / 2, size() - 1);
  }

  [[nodiscard]] Eigen::Index size() const { return strokes_.cols(); }
  [[nodiscard]] Eigen::Index hands() const { return shares_.rows(); }
  [[nodiscard]] const Matrix& whitened() const { return whitened_; }
  [[nodiscard]] const Matrix& shares() const { return shares_; }  ///< [hand, stroke]
  [[nodiscard]] float count(Eigen::Index hand) const { return counts_[hand]; }

  struct Rules {
    float weight;  ///< Of a log likelihood, since features are neither Gaussian nor independent.
    float smallest_hand;        ///< One of fewer strokes dissolves,
    Eigen::Index fewest_hands;  ///< unless it is among this many largest, and not empty.
  };

  /// Fits from these shares, which may leave strokes out.
  void fit(Matrix shares, const Rules& rules) {
    constexpr int rounds = 3;
    shares_ = std::move(shares);
    for (int round = 0; round < rounds; ++round) {
      find_centres();
      assign(rules);
    }
    find_centres();
  }

  /// The squared Mahalanobis distance between two hands, less what chance adds to it.
  [[nodiscard]] float separation(Eigen::Index a, Eigen::Index b) const {
    // The strokes were chosen to lie apart, and on a small page the covariance fits that choice
    // too.
    const float overfit = 0.85F + 190 / static_cast<float>(size());
    const float seen = (centres_.col(a) - centres_.col(b)).squaredNorm();
    return std::max(seen - overfit * variance_ * (1 / counts_[a] + 1 / counts_[b]), seen / 20);
  }

 private:
  /// Until there are hands, the most alike of a stroke's neighbours stands in for one by the same.
  /// The very next would not do: frequent handovers would whiten away what tells hands apart.
  [[nodiscard]] Matrix steps_within_hands() const {
    constexpr Eigen::Index reach = 3;
    Matrix steps(strokes_.rows(), size());
    for (Eigen::Index i = 0; i < size(); ++i) {
      std::optional<float> least;
      for (auto j = std::max(i, reach) - reach; j <= std::min(i + reach, size() - 1); ++j) {
        const auto step = strokes_.col(j) - strokes_.col(i);
        const float length = step.cwiseAbs2().dot(trust_);
        if (j == i || (least && length >= *least)) continue;
        least = length;
        steps.col(i) = step;
      }
    }
    return steps;
  }

  void whiten(Matrix scatter, Eigen::Index freedom) {
    constexpr float shrinkage = 0.65F;
    scatter /= static_cast<float>(std::max<Eigen::Index>(freedom, 1));
    scatter.diagonal().array() += shrinkage * (scatter.diagonal().array() + 0.1F) / trust_.array();
    whitening_.compute(scatter);
    whitened_ = strokes_;
    whitening_.matrixL().solveInPlace(whitened_);
  }

  void find_centres() {
    counts_ = shares_.rowwise().sum().array() + 1e-3F;
    centres_.noalias() = strokes_ * shares_.transpose();
    centres_.array().rowwise() /= counts_.array().transpose();
    if (counts_.sum() > static_cast<float>(size()) - 0.5F) {
      const Matrix weighted = centres_.array().rowwise() * counts_.array().transpose();
      Matrix within = scatter_;
      within.noalias() -= weighted * centres_.transpose();
      whiten(within, size() - hands());
    }
    whitening_.matrixL().solveInPlace(centres_);
    variance_ = (whitened_.squaredNorm() - centres_.colwise().squaredNorm().dot(counts_)) /
                static_cast<float>(size());
  }

  [[nodiscard]] std::vector<Eigen::Index> surviving_hands(const Rules& rules) const {
    constexpr float emptied = 0.5F;
    std::vector<Eigen::Index> kept;
    for (Eigen::Index hand = 0; hand < hands(); ++hand) {
      const bool needed = (counts_.array() > counts_[hand]).count() < rules.fewest_hands;
      if (counts_[hand] >= (needed ? emptied : rules.smallest_hand)) kept.push_back(hand);
    }
    return kept;
  }

  void assign(const Rules& rules) {
    constexpr float stray = 1e-3F;  // no one stroke rules a hand out
    const std::vector<Eigen::Index> kept = surviving_hands(rules);
    Matrix distances;  // squared, but for each stroke's own length
    distances.noalias() = -2 * centres_.transpose() * whitened_;
    distances.colwise() += centres_.colwise().squaredNorm().transpose().eval();
    Matrix likelihoods(static_cast<Eigen::Index>(kept.size()), size());
    for (Eigen::Index i = 0; i < size(); ++i) {
      const float length = whitened_.col(i).squaredNorm();
      float* log_likelihood = &likelihoods(0, i);
      for (const Eigen::Index hand : kept) {
        // The distance to the centre of the hand's other strokes, so that none holds itself there.
        const float rest = std::max(counts_[hand] - shares_(hand, i), 1e-2F);
        const float stretch = counts_[hand] / rest;
        const float distance = std::max(distances(hand, i) + length, 0.0F) * stretch * stretch;
        *log_likelihood++ = -rules.weight / 2 * (distance - variance_ / (rest + 0.5F));
      }
      auto column = likelihoods.col(i).array();
      column = (column - column.maxCoeff()).max(-20.0F).exp() + stray;
    }
    const Smoothed smoothed =
        smooth({likelihoods.data(), static_cast<std::size_t>(likelihoods.size())}, links_,
               handovers_, even_chances(kept.size()));
    handovers_ = smoothed.handovers;
    shares_ = Eigen::Map<const Matrix>(smoothed.chances.data(), likelihoods.rows(), size());
  }

  Matrix strokes_;
  Vector trust_;
  std::vector<Link> links_;
  Matrix scatter_;
  Eigen::LLT<Matrix> whitening_;
  Matrix whitened_;
  Matrix shares_;
  Matrix centres_;  ///< Whitened.
  Vector counts_;
  float variance_ = 0;  ///< A stroke's mean squared distance from its hand's centre.
  Handovers handovers_;
};

}  // namespace penid::detail
