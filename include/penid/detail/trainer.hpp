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
  Trainer(const Kernels& kernels, std::size_t writer_count, float decay, Random& random)
      : kernels_(kernels),
        decay_(decay),
        classes_(static_cast<Eigen::Index>(writer_count + 1)),
        anchors_(
            Matrix::Zero(padded(writer_count + 1), padded(std::min(writer_count + 1, place_size)))),
        hidden_(input_count, hidden_size, hidden_size, 0.5F, random),
        output_(hidden_size, anchors_.cols(), place_count(), 1, random) {
    for (Eigen::Index c = 0; c < classes_; ++c) {
      std::copy_n(anchor_of(static_cast<std::size_t>(c)).begin(), place_count(), &anchors_(c, 0));
    }
    anchor_columns_ = anchors_.transpose();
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
      hidden_.update(kernels_, rate, decay_);
      output_.update(kernels_, rate, decay_);
    }
  }

  void copy_to(Metric& metric) const {
    metric.hidden = Layer(style_feature_count, hidden_size);
    metric.output = Layer(hidden_size, place_size);
    std::copy_n(hidden_.value.data(), metric.hidden.weights.size(), metric.hidden.weights.begin());
    std::copy_n(&hidden_.value(style_feature_count, 0), hidden_size, metric.hidden.bias.begin());
    for (std::size_t unit = 0; unit < hidden_size; ++unit) {
      std::copy_n(&output_.value(static_cast<Eigen::Index>(unit), 0), place_count(),
                  &metric.output.weight(unit, 0));
    }
  }

 private:
  using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  /// The features, and a 1 whose weights are the bias.
  static constexpr Eigen::Index input_count = style_feature_count + 1;
  static_assert(input_count % 2 == 0 && hidden_size % block == 0);

  static Eigen::Index padded(std::size_t size) {
    return static_cast<Eigen::Index>(ductus::round_up(size, block));
  }
  static std::size_t count(Eigen::Index size) { return static_cast<std::size_t>(size); }

  /// How many of a place's coordinates the anchors use.
  [[nodiscard]] Eigen::Index place_count() const {
    return std::min<Eigen::Index>(classes_, place_size);
  }

  /// Weights that follow their gradient by AdamW. Columns past those `used` are padding.
  struct Parameter {
    Matrix value;
    Matrix gradient;
    Matrix mean = value;
    Matrix square = value;
    float seen = 0;  ///< The weight that `square` has gathered, from 0 to 1.

    Parameter(Eigen::Index inputs, Eigen::Index outputs, Eigen::Index used, float size,
              Random& random)
        : value(Matrix::Zero(inputs, outputs)) {
      const float deviation = size / std::sqrt(static_cast<float>(inputs));
      for (Eigen::Index input = 0; input < inputs; ++input) {
        std::generate_n(&value(input, 0), used, [&] { return deviation * random.normal(); });
      }
    }

    void update(const Kernels& with, float rate, float decay) {
      seen += Descent::square_pace * (1 - seen);
      with.descend({value.data(), gradient.data(), mean.data(), square.data(), count(value.size()),
                    1 - rate * decay, rate * std::sqrt(seen)});
    }
  };

  /// Eigen's own product would be held to the instruction set of the compiler's flags.
  template <class MatrixOrTranspose>
  void multiply(const MatrixOrTranspose& left, const Matrix& right, Matrix& result) const {
    result.resize(left.rows(), right.cols());
    kernels_.multiply({left.data(), count(left.rowStride()), count(left.colStride()), right.data(),
                       result.data(), count(left.rows()), count(left.cols()), count(right.cols())});
  }

  void find_gradients(Lessons& lessons) {
    constexpr float pull = 0.3F;  // towards the anchor, even once the class is certain
    Eigen::Index classes[batch];
    for (Eigen::Index i = 0; i < batch; ++i) {
      classes[i] = static_cast<Eigen::Index>(lessons.next({&inputs_(i, 0), style_feature_count}));
    }
    multiply(inputs_, hidden_.value, units_);
    units_ = units_.cwiseMax(0.0F);
    multiply(units_, output_.value, places_);
    multiply(places_, anchor_columns_, odds_);  // anchors are equally long
    for (Eigen::Index i = 0; i < batch; ++i) {
      auto odds = odds_.row(i).array();
      odds = (odds - odds.head(classes_).maxCoeff()).max(-20.0F).min(0.0F).exp();
      odds /= odds.head(classes_).sum();
      odds[classes[i]] -= 1 + pull;
    }
    multiply(odds_, anchors_, place_errors_);
    place_errors_ += pull * places_;
    multiply(units_.transpose(), place_errors_, output_.gradient);
    output_columns_ = output_.value.transpose();
    multiply(place_errors_, output_columns_, unit_errors_);
    // Zero where a unit is off. Unlike `select`, this is vectorised.
    unit_errors_.array() *= (units_.array() * 1e20F).min(1.0F);
    multiply(inputs_.transpose(), unit_errors_, hidden_.gradient);
  }

  Kernels kernels_;
  float decay_;
  Eigen::Index classes_;
  Matrix anchors_;  ///< A row for each class, padded with zeros both ways.
  Parameter hidden_;
  Parameter output_;
  Matrix anchor_columns_;
  Matrix output_columns_;
  // A row for each lesson of a batch.
  Matrix inputs_ = Matrix::Ones(batch, input_count);
  Matrix units_;
  Matrix places_;
  Matrix odds_;
  Matrix place_errors_;
  Matrix unit_errors_;
};

}  // namespace penid::detail
