#pragma once

#include <cstring>
#include <ditto/kernels/operand.hpp>
#include <ditto/kernels/packing.hpp>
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
    bias_.reserve(stride());

    Buffer<float> row(padded(inputs_));
    Buffer<std::byte> words(padded(inputs_) * sizeof(float));
    const auto fetch = [&](std::size_t index) {
      std::memcpy(row.data(), matrix.data + index * matrix.stride, inputs_ * sizeof(float));
      return row.data();
    };

    Buffer<float> grid_steps(matrix.rows);
    bool whole = true;
    for (std::size_t index = 0; whole && index < matrix.rows; ++index) {
      const detail::Grid grid = detail::find_grid(fetch(index), padded(inputs_));
      grid_steps[index] = grid.step;
      whole = grid.exact || precision == Precision::int8;
    }
    PackRow* const pack_row = use_best_format(whole);

    for (std::size_t index = 0; index < matrix.rows; ++index) {
      const float gain = gains.begin()[index / block];
      const std::size_t output = index / block * padded(block) + index % block;
      pack_row({fetch(index), padded(inputs_), whole ? grid_steps[index] : 0, gain}, words.data(),
               output, packed_);
      if (weights.bias != nullptr) bias_[output] = gain * weights.bias[index];
    }
  }

  [[nodiscard]] Precision precision() const { return precision_; }
  /// The floats in a row of results: the outputs, then zeros.
  [[nodiscard]] std::size_t stride() const { return packed_.panels * detail::panel_outputs; }

  /// Gives each of two layers with the same outputs the sum of their biases.
  static void pool_biases(Dense& first, Dense& second) {
    add_to(first.bias_.data(), second.bias_.data(), first.stride());
    std::memcpy(second.bias_.data(), first.bias_.data(), first.stride() * sizeof(float));
  }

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
  using PackRow = decltype(detail::pack_row<detail::IntegerFormat>);

  /// Makes room for the weights in this format, and returns the function that packs a row.
  template <class Format>
  PackRow* use() {
    multiply_ = &detail::multiply<Format>;
    const std::size_t words =
        ductus::round_up((inputs_ - 1) / Format::inputs_per_word + 1, Format::words);
    packed_.panel_bytes =
        detail::header_bytes + words * sizeof(typename Format::Word) * detail::panel_outputs;
    // A tile steps a pointer through the panel after its own, though it may not read it.
    packed_.bytes.reserve((packed_.panels + 1) * packed_.panel_bytes);
    return &detail::pack_row<Format>;
  }

  PackRow* use_best_format(bool whole_weights) {
    if (precision_ == Precision::int8) return use<detail::IntegerFormat>();
    if (whole_weights) return use<detail::FloatFormat<simd::Half>>();
    return use<detail::FloatFormat<float>>();
  }

  Precision precision_ = Precision::f32;
  std::size_t inputs_ = 0;
  void (*multiply_)(const detail::PackedWeights&, const detail::Product&) = nullptr;
  detail::PackedWeights packed_;
  Buffer<float> bias_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
