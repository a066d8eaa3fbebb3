#pragma once

#include <cstring>
#include <ditto/kernels/buffer.hpp>
#include <ditto/kernels/weights.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// A float layer with so few outputs that it pays to run the lanes along the inputs.
/// The inputs are a multiple of `unit_block`. Immutable, so threads may share it.
class Readout {
 public:
  explicit Readout(const DenseWeights& weights)
      : inputs_(weights.matrix.columns),
        outputs_(weights.matrix.rows),
        weights_(inputs_ * outputs_),
        bias_(outputs_) {
    for (std::size_t row = 0; row < outputs_; ++row) {
      std::memcpy(&weights_[row * inputs_], weights.matrix.data + row * weights.matrix.stride,
                  inputs_ * sizeof(float));
      if (weights.bias != nullptr) bias_[row] = weights.bias[row];
    }
  }

  [[nodiscard]] std::size_t outputs() const { return outputs_; }

  /// Writes W x + bias for one row.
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
