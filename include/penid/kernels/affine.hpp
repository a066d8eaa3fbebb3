#pragma once

#include <cstddef>

#include "ductus/simd/vector.hpp"

namespace penid::detail::inline DUCTUS_ISA_NAMESPACE {

namespace simd = ductus::simd;

/// Computes the outputs from `first` on, `Vectors` registers at a time. Returns where it stopped.
template <std::size_t Vectors>
std::size_t affine_columns(const float* weights, const float* bias, const float* input,
                           std::size_t inputs, float* output, std::size_t outputs,
                           std::size_t first) {
  for (; first + Vectors * simd::lanes <= outputs; first += Vectors * simd::lanes) {
    simd::Floats sums[Vectors];
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Vectors; ++v) sums[v] = simd::load(bias + first + v * simd::lanes);
    for (std::size_t i = 0; i < inputs; ++i) {
      const float* row = weights + i * outputs + first;
      const simd::Floats value(input[i]);
#pragma GCC unroll 8
      for (std::size_t v = 0; v < Vectors; ++v) {
        sums[v] = simd::mul_add(simd::load(row + v * simd::lanes), value, sums[v]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Vectors; ++v)
      simd::store(output + first + v * simd::lanes, sums[v]);
  }
  return first;
}

inline void affine(const float* weights, const float* bias, const float* input, std::size_t inputs,
                   float* output, std::size_t outputs) {
  std::size_t done = affine_columns<8>(weights, bias, input, inputs, output, outputs, 0);
  done = affine_columns<4>(weights, bias, input, inputs, output, outputs, done);
  affine_columns<1>(weights, bias, input, inputs, output, outputs, done);
}

}  // namespace penid::detail::inline DUCTUS_ISA_NAMESPACE
