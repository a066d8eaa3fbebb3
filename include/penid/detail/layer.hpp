#pragma once

#include <cstddef>
#include <span>

#include "ductus/simd/aligned.hpp"
#include "penid/kernels/table.hpp"

namespace penid::detail {

inline float squared_length(std::span<const float> vector) {
  float sum = 0;
  for (const float value : vector) sum += value * value;
  return sum;
}

inline float squared_distance(std::span<const float> a, std::span<const float> b) {
  float sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

/// output = bias + input * weights. The outputs are padded with zeros to whole blocks.
struct Layer {
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  ductus::AlignedVector<float> weights;  ///< [inputs][outputs]
  ductus::AlignedVector<float> bias;

  Layer() = default;
  Layer(std::size_t input_count, std::size_t output_count)
      : inputs(input_count),
        outputs(ductus::round_up(output_count, block)),
        weights(inputs * outputs),
        bias(outputs) {}

  float& weight(std::size_t input, std::size_t output) { return weights[input * outputs + output]; }

  void apply(const Kernels& with, const float* input, float* output) const {
    with.affine(weights.data(), bias.data(), input, inputs, output, outputs);
  }
};

}  // namespace penid::detail
