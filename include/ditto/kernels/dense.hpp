#pragma once

#include <bit>
#include <cstring>
#include <ditto/kernels/grid.hpp>
#include <ditto/kernels/operand.hpp>
#include <ditto/kernels/product.hpp>
#include <initializer_list>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// A fully connected layer of any size, packed once. Immutable, so threads may share it.
class Dense {
 public:
  /// Which panels a lone row meets first. Alternating finds the last ones still in the cache.
  enum class Order { ascending, descending };

  Dense() = default;

  /// The rows form as many equal blocks as there are `gains`. Each block's outputs are multiplied
  /// by its gain and start at a multiple of `unit_block`. The matrix has one column or more.
  [[gnu::noinline]] Dense(const DenseWeights& weights, Precision precision,
                          std::initializer_list<float> gains = {1})
      : precision_(precision), inputs_(weights.matrix.columns) {
    const Matrix& matrix = weights.matrix;
    const std::size_t block = matrix.rows / gains.size();
    packed_.panels = (gains.size() * padded(block) - 1) / detail::panel_outputs + 1;
    packed_.grid_steps.reserve(stride());
    packed_.offsets.reserve(stride());
    bias_.reserve(stride());

    Buffer<float> row(padded(inputs_));
    const auto fetch = [&](std::size_t index) {
      std::memcpy(row.data(), matrix.data + index * matrix.stride, inputs_ * sizeof(float));
    };
    const auto output_of = [&](std::size_t index) {
      return index / block * padded(block) + index % block;
    };

    bool on_grid = true;
    for (std::size_t index = 0; index < matrix.rows; ++index) {
      fetch(index);
      const detail::Grid grid = detail::find_grid(row.data(), padded(inputs_));
      packed_.grid_steps[output_of(index)] = grid.step;
      on_grid = on_grid && grid.exact;
      if (!on_grid && precision == Precision::f32) break;
    }
    choose_format(on_grid);

    for (std::size_t index = 0; index < matrix.rows; ++index) {
      const float gain = gains.begin()[index / block];
      fetch(index);
      pack_row(row.data(), output_of(index), gain);
      if (weights.bias != nullptr) bias_[output_of(index)] = gain * weights.bias[index];
    }
  }

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] std::size_t inputs() const { return inputs_; }
  /// The floats in a row of results: the outputs, then zeros.
  [[nodiscard]] std::size_t stride() const { return packed_.panels * detail::panel_outputs; }

  /// Writes W x + bias for `count` rows of `x`, from `first` on. `x` has this layer's precision.
  void apply(const Operand& x, std::size_t first, std::size_t count, float* out,
             Order order = Order::ascending) const {
    multiply_(packed_, {x.bytes(first), x.stride(), x.scales(first), count, bias_.data(), 0, out,
                        order == Order::descending});
  }

  /// Adds W x, without the bias, to the first `count` rows of `sums`.
  void accumulate(const Operand& x, std::size_t count, float* sums,
                  Order order = Order::ascending) const {
    multiply_(packed_, {x.bytes(0), x.stride(), x.scales(0), count, sums, stride(), sums,
                        order == Order::descending});
  }

 private:
  template <class Format>
  void use_format(std::size_t inputs_per_word) {
    multiply_ = &detail::multiply<Format>;
    inputs_per_word_ = inputs_per_word;
    step_words_ = Format::words;
    packed_.steps = (inputs_ - 1) / (inputs_per_word * Format::words) + 1;
    packed_.words.reserve(packed_.steps * Format::words * stride());
  }

  void choose_format(bool on_grid) {
    if (precision_ == Precision::int8) {
      use_format<detail::IntegerFormat>(simd::codes_per_word);
    } else if (on_grid && simd::lanes > 4) {  // With narrow vectors, the cache is not the limit.
      use_format<detail::HalfFormat>(2);
    } else {
      use_format<detail::FloatFormat>(1);
    }
  }

  /// Turns a padded row of weights into 32-bit words, in place.
  void encode_row(float* row, std::size_t output, float gain) {
    const bool as_floats = inputs_per_word_ == 1;
    const Floats factor(as_floats ? gain : 1 / packed_.grid_steps[output]);
    packed_.grid_steps[output] *= gain;
    Floats total(0.0F);
    for (std::size_t at = 0; at < padded(inputs_); at += lanes) {
      Floats weights = simd::load(row + at) * factor;
      if (!as_floats) weights = simd::to_float(simd::round_to_int(weights));
      total += weights;
      if (precision_ == Precision::int8) {
        const Ints codes = simd::round_to_int(weights);
        simd::store_codes<0>(reinterpret_cast<simd::Code*>(row) + at, codes);
      } else {
        simd::store(row + at, weights);
      }
    }
    if (precision_ == Precision::int8) {
      packed_.offsets[output] = -simd::code_offset * static_cast<int>(simd::reduce_add(total));
    } else if (!as_floats) {
      for (std::size_t word = 0; word < packed_.steps; ++word) {
        const std::uint32_t halves = simd::pack_halves(row[2 * word], row[2 * word + 1]);
        std::memcpy(row + word, &halves, sizeof halves);
      }
    }
  }

  void pack_row(float* row, std::size_t output, float gain) {
    encode_row(row, output, gain);
    const std::size_t vector_words = step_words_ * lanes;
    const std::size_t panel = output / detail::panel_outputs;
    const std::size_t vector = output % detail::panel_outputs / lanes;
    std::int32_t* to = packed_.words.data() + output % lanes +
                       (panel * packed_.steps * detail::panel_vectors + vector) * vector_words;
    const float* from = row;
    for (std::size_t step = packed_.steps; step > 0; --step) {
      for (std::size_t word = 0; word < vector_words; word += lanes) {
        std::memcpy(to + word, from++, sizeof(std::int32_t));
      }
      to += detail::panel_vectors * vector_words;
    }
    std::memset(row, 0, padded(inputs_) * sizeof(float));
  }

  Precision precision_ = Precision::f32;
  std::size_t inputs_ = 0;
  std::size_t inputs_per_word_ = 1;
  std::size_t step_words_ = 1;
  void (*multiply_)(const detail::PackedWeights&, const detail::Product&) = nullptr;
  detail::PackedWeights packed_;
  Buffer<float> bias_;
};

/// A float layer with so few outputs that it pays to run the lanes along the inputs.
/// The inputs are a multiple of `unit_block`. Immutable, so threads may share it.
class Readout {
 public:
  explicit Readout(const DenseWeights& weights)
      : inputs_(weights.matrix.columns),
        outputs_(weights.matrix.rows),
        weights_(inputs_ * outputs_),
        bias_(outputs_) {
    std::memcpy(weights_.data(), weights.matrix.data, inputs_ * outputs_ * sizeof(float));
    std::memcpy(bias_.data(), weights.bias, outputs_ * sizeof(float));
  }

  [[nodiscard]] std::size_t outputs() const { return outputs_; }

  void apply(const float* x, float* out) const {
    const float* weights = weights_.data();
    for (std::size_t output = 0; output < outputs_; ++output, weights += inputs_) {
      Floats sum(0.0F);
      for (std::size_t at = 0; at < inputs_; at += lanes) {
        sum = simd::mul_add(simd::load(x + at), simd::load(weights + at), sum);
      }
      out[output] = simd::reduce_add(sum) + bias_[output];
    }
  }

 private:
  std::size_t inputs_;
  std::size_t outputs_;
  Buffer<float> weights_;
  Buffer<float> bias_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
