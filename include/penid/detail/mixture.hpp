#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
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

  /// `strokes` has a centred column for each stroke. `trust` weighs each feature, about 1, and
  /// `weight` each stroke's log likelihood, since features are neither Gaussian nor independent.
  Mixture(Matrix strokes, Vector trust, std::vector<Link> links, float weight)
      : strokes_(std::move(strokes)),
        trust_(std::move(trust)),
        links_(std::move(links)),
        weight_(weight) {
    scatter_.noalias() = strokes_ * strokes_.transpose();
    // Until there are hands, successive strokes stand in for strokes by the same one.
    const Matrix steps = strokes_.rightCols(size() - 1) - strokes_.leftCols(size() - 1);
    Matrix step_scatter;
    step_scatter.noalias() = steps * steps.transpose();
    whiten(step_scatter / 2);
  }

  [[nodiscard]] Eigen::Index size() const { return strokes_.cols(); }
  [[nodiscard]] Eigen::Index hands() const { return shares_.rows(); }
  [[nodiscard]] const Matrix& whitened() const { return whitened_; }
  [[nodiscard]] const Matrix& shares() const { return shares_; }  ///< [hand, stroke]
  [[nodiscard]] float count(Eigen::Index hand) const { return counts_[hand]; }

  /// Fits from these shares, which may leave strokes out. Hands of under `fewest` strokes dissolve.
  void fit(Matrix shares, float fewest) {
    constexpr int rounds = 4;
    shares_ = std::move(shares);
    for (int round = 0; round < rounds; ++round) {
      find_centres();
      assign(fewest);
    }
    find_centres();
  }

  /// The squared Mahalanobis distance between two hands, less what chance adds to it.
  [[nodiscard]] float separation(Eigen::Index a, Eigen::Index b) const {
    constexpr float overfit = 1.5F;  // the strokes were chosen to lie apart
    const float seen = (centres_.col(a) - centres_.col(b)).squaredNorm();
    return std::max(seen - overfit * variance_ * (1 / counts_[a] + 1 / counts_[b]), seen / 20);
  }

 private:
  void whiten(Matrix scatter) {
    constexpr float shrinkage = 0.5F;
    scatter /= static_cast<float>(size());
    scatter.diagonal().array() += shrinkage * (scatter.diagonal().array() + 1e-2F) / trust_.array();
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
      whiten(within);
    }
    whitening_.matrixL().solveInPlace(centres_);
    variance_ = (whitened_.squaredNorm() - centres_.colwise().squaredNorm().dot(counts_)) /
                static_cast<float>(size());
  }

  void assign(float fewest) {
    constexpr float stray = 1e-4F;  // no one stroke rules a hand out
    std::vector<Eigen::Index> kept;
    for (Eigen::Index hand = 0; hand < hands(); ++hand) {
      if (counts_[hand] >= std::min(fewest, counts_.maxCoeff())) kept.push_back(hand);
    }
    Matrix likelihoods(static_cast<Eigen::Index>(kept.size()), size());
    for (Eigen::Index i = 0; i < size(); ++i) {
      float* log_likelihood = &likelihoods(0, i);
      for (const Eigen::Index hand : kept) {
        // The distance to the centre of the hand's other strokes, so that none holds itself there.
        const float rest = std::max(counts_[hand] - shares_(hand, i), 1e-3F);
        const float stretch = counts_[hand] / rest;
        const float distance =
            (whitened_.col(i) - centres_.col(hand)).squaredNorm() * stretch * stretch;
        *log_likelihood++ = -weight_ / 2 * (distance - variance_ / (rest + 0.5F));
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
  float weight_;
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
