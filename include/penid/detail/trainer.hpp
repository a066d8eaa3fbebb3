#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>

#include "penid/detail/lessons.hpp"
#include "penid/detail/metric.hpp"

namespace penid::detail {

/// Learns the metric's network. Each lesson is drawn to its class's anchor, and away from the
/// others: a neighbourhood-components loss with one fixed neighbour a class.
class Trainer {
 public:
  static constexpr Eigen::Index batch = 64;

  /// `decay` shrinks the weights, as in AdamW.
  Trainer(std::size_t writer_count, float decay, Random& random)
      : decay_(decay),
        anchors_(signed_size(std::min(writer_count + 1, place_size)),
                 signed_size(writer_count + 1)),
        hidden_(signed_size(hidden_size), signed_size(style_feature_count), 0.5F, random),
        bias_(signed_size(hidden_size), 1, 0, random),
        output_(anchors_.rows(), signed_size(hidden_size), 1, random) {
    for (Eigen::Index c = 0; c < anchors_.cols(); ++c) {
      std::copy_n(anchor_of(static_cast<std::size_t>(c)).begin(), anchors_.rows(), &anchors_(0, c));
    }
  }

  /// Takes `steps` more steps, while the learning rate falls from `from` of its peak to nothing.
  void train(Lessons& lessons, std::size_t steps, float from) {
    constexpr float peak_rate = 0.006F;

    constexpr float warm_up_steps = 20;
    for (std::size_t step = 0; step < steps; ++step) {
      find_gradients(lessons);
      const auto done = static_cast<float>(step);
      const float rate = peak_rate * from * std::min((done + 1) / warm_up_steps, 1.0F) *
                         (1 - done / static_cast<float>(steps));
      hidden_.update(rate, decay_);
      bias_.update(rate, 0);
      output_.update(rate, decay_);
    }
  }

  void copy_to(Metric& metric) const {
    metric.hidden = to_layer(hidden_.value, hidden_size);
    metric.output = to_layer(output_.value, place_size);
    std::copy_n(bias_.value.data(), hidden_size, metric.hidden.bias.begin());
  }

 private:
  using Matrix = Eigen::MatrixXf;

  static Eigen::Index signed_size(std::size_t size) { return static_cast<Eigen::Index>(size); }

  /// Weights that follow their gradient by AdamW.
  struct Parameter {
    Matrix value;
    Matrix gradient;
    Matrix mean;
    Matrix square;
    float seen = 0;  ///< The weight that `square` has gathered, from 0 to 1.

    Parameter(Eigen::Index rows, Eigen::Index columns, float size, Random& random)
        : value(rows, columns), mean(Matrix::Zero(rows, columns)), square(mean) {
      const float deviation = size / std::sqrt(static_cast<float>(columns));
      std::generate_n(value.data(), value.size(), [&] { return deviation * random.normal(); });
    }

    void update(float rate, float decay) {
      constexpr float tiny = 1e-15F;  // keeps an idle weight's averages from going denormal
      seen += 0.01F * (1 - seen);
      mean.array() += 0.1F * (gradient.array() + tiny - mean.array());
      square.array() += 0.01F * (gradient.array().square() + tiny - square.array());
      value.array() = (1 - rate * decay) * value.array() -
                      rate * std::sqrt(seen) * mean.array() / square.array().sqrt();
    }
  };

  static Layer to_layer(const Matrix& weights, std::size_t outputs) {
    Layer layer(static_cast<std::size_t>(weights.cols()), outputs);
    for (std::size_t input = 0; input < layer.inputs; ++input) {
      std::copy_n(&weights(0, signed_size(input)), weights.rows(), &layer.weight(input, 0));
    }
    return layer;
  }

  void find_gradients(Lessons& lessons) {
    constexpr float pull = 0.3F;  // towards the anchor, even once the class is certain
    Eigen::Index classes[batch];
    for (Eigen::Index i = 0; i < batch; ++i) {
      classes[i] = signed_size(lessons.next({&inputs_(0, i), style_feature_count}));
    }
    units_.noalias() = hidden_.value * inputs_;
    units_ = (units_.colwise() + bias_.value.col(0)).cwiseMax(0.0F);
    places_.noalias() = output_.value * units_;
    odds_.noalias() = anchors_.transpose() * places_;  // anchors are equally long
    for (Eigen::Index i = 0; i < batch; ++i) {
      auto odds = odds_.col(i).array();
      odds = (odds - odds.maxCoeff()).max(-20.0F).exp();
      odds /= odds.sum();
      places_.col(i) = pull * places_.col(i) - (1 + pull) * anchors_.col(classes[i]);
    }
    places_.noalias() += anchors_ * odds_;  // now the gradient at the places
    output_.gradient.noalias() = places_ * units_.transpose();
    errors_.noalias() = output_.value.transpose() * places_;
    // Zero where a unit is off. Unlike `select`, this is vectorised.
    errors_.array() *= (units_.array() * 1e20F).min(1.0F);
    hidden_.gradient.noalias() = errors_ * inputs_.transpose();
    bias_.gradient = errors_.rowwise().sum();
  }

  float decay_;
  Matrix anchors_;
  Parameter hidden_;
  Parameter bias_;
  Parameter output_;
  Matrix inputs_{signed_size(style_feature_count), batch};
  Matrix units_;
  Matrix places_;
  Matrix odds_;
  Matrix errors_;
};

}  // namespace penid::detail
