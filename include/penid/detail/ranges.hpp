#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include "penid/detail/layer.hpp"
#include "penid/detail/metric.hpp"
#include "penid/detail/variation.hpp"

namespace penid::detail {

/// How each writer's standardised features vary together, as a Gaussian. An odd stroke by a member
/// is far from their mean in ways that they do vary; a stranger's, in ways that only others do.
class Ranges {
 public:
  Ranges() = default;

  /// Takes one or more strokes of each writer.
  Ranges(const Metric& metric, std::span<const std::vector<Embedding>> writers) {
    std::vector<Matrix> scatters;
    Matrix pooled = Matrix::Zero(size, size);
    for (const std::vector<Embedding>& strokes : writers) {
      Matrix columns(size, std::ssize(strokes));
      for (Eigen::Index i = 0; i < columns.cols(); ++i) {
        columns.col(i) = Column(strokes[static_cast<std::size_t>(i)].standard.data());
      }
      const Eigen::VectorXf mean = columns.rowwise().mean();
      std::copy(mean.begin(), mean.end(), means_.emplace_back().begin());
      columns.colwise() -= mean;
      scatters.emplace_back(columns * columns.transpose());
      scatters.back() /= static_cast<float>(std::max<Eigen::Index>(columns.cols() - 1, 1));
      pooled += scatters.back() / static_cast<float>(writers.size());
    }
    find_features();
    constexpr float own_share = 0.75F;
    const Matrix drift = drift_of(metric);
    pooled_ = whitening(pooled + drift, 0.1F * pooled.diagonal().mean());
    for (const Matrix& scatter : scatters) {
      const Matrix own = own_share * scatter + (1 - own_share) * pooled + drift;
      own_.push_back(whitening(own, 0.1F * pooled.diagonal().mean()));
      own_levels_.push_back(
          whitening(own(levels_, levels_), 0.02F * pooled(levels_, levels_).diagonal().mean()));
    }
  }

  /// A sum of log Mahalanobis distances: by the writer's own covariance, over all features, those
  /// of shape and the levels, less that by everybody's.
  [[nodiscard]] float straying(const Kernels& with, Features standard, std::size_t writer) const {
    for (std::size_t i = 0; i < standard.size(); ++i) standard[i] -= means_[writer][i];
    std::array<float, ductus::round_up(style_feature_count, block)> white;
    const auto log_distance = [&white](std::size_t count) {
      return std::log(squared_length(std::span(white).first(count)) + 1);
    };
    pooled_.apply(with, standard.data(), white.data());
    float sum = -0.8F * log_distance(style_feature_count);
    own_[writer].apply(with, standard.data(), white.data());
    sum += 0.5F * log_distance(style_feature_count) + 0.3F * log_distance(shape_count_);
    Features levels;
    std::ranges::transform(levels_, levels.begin(), [&](std::size_t i) { return standard[i]; });
    own_levels_[writer].apply(with, levels.data(), white.data());
    return sum + 0.25F * log_distance(levels_.size());
  }

 private:
  using Matrix = Eigen::MatrixXf;
  static constexpr int size = style_feature_count;
  using Column = Eigen::Map<const Eigen::Matrix<float, size, 1>>;

  void find_features() {
    const std::vector<Feature> features = list_features(Method::learned);
    for (std::size_t i = 0; i < features.size(); ++i) {
      if (is_level(features[i]) || features[i].name == "rhythm") levels_.push_back(i);
      if (features[i].channel == Channels::none) ++shape_count_;
    }
  }

  /// The covariance that a change of sitting adds.
  static Matrix drift_of(const Metric& metric) {
    const Sittings sittings(Method::learned, Channels::all);
    Matrix moves(size, std::tuple_size_v<Sittings::Change>);
    for (Eigen::Index kind = 0; kind < moves.cols(); ++kind) {
      Sittings::Change change{};
      change[static_cast<std::size_t>(kind)] = 1;
      moves.col(kind) = Column(metric.standardise(sittings.moved(metric.centre, change)).data());
    }
    return moves * moves.transpose();
  }

  /// The inverse of the Cholesky factor, so each output depends only on the inputs up to its own.
  static Layer whitening(Matrix covariance, float ridge) {
    const float rounding = 1e-4F * covariance.diagonal().maxCoeff() + 1e-3F;
    covariance.diagonal().array() += std::max(ridge, rounding);
    Matrix inverse = Matrix::Identity(covariance.rows(), covariance.rows());
    Eigen::LLT<Matrix>(covariance).matrixL().solveInPlace(inverse);
    const auto count = static_cast<std::size_t>(inverse.rows());
    Layer layer(count, count);
    for (std::size_t input = 0; input < count; ++input) {
      std::copy_n(inverse.data() + input * count, count, &layer.weight(input, 0));
    }
    return layer;
  }

  std::vector<std::size_t> levels_;
  std::size_t shape_count_ = 0;  ///< Those features come first.
  Layer pooled_;
  // Of each writer.
  std::vector<Features> means_;
  std::vector<Layer> own_;
  std::vector<Layer> own_levels_;
};

}  // namespace penid::detail
