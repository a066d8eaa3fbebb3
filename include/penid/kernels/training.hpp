#pragma once

#include <cstddef>

#include "ductus/simd/vector.hpp"
#include "penid/kernels/table.hpp"

namespace penid::detail::inline DUCTUS_ISA_NAMESPACE {

namespace simd = ductus::simd;

/// One tile of a product: `Rows` rows from `row`, and `Vectors` registers from `column`.
template <std::size_t Rows, std::size_t Vectors>
void multiply_tile(const Product& product, std::size_t row, std::size_t column) {
  simd::Floats sums[Rows * Vectors];
#pragma GCC unroll 12
  for (simd::Floats& sum : sums) sum = simd::Floats(0.0F);
  const float* left = product.left + row * product.row_step;
  const float* right = product.right + column;
  for (std::size_t i = 0; i < product.depth; ++i) {
#pragma GCC unroll 6
    for (std::size_t r = 0; r < Rows; ++r) {
      const simd::Floats value(left[r * product.row_step]);
#pragma GCC unroll 2
      for (std::size_t v = 0; v < Vectors; ++v) {
        simd::Floats& sum = sums[r * Vectors + v];
        sum = simd::mul_add(simd::load(right + v * simd::lanes), value, sum);
      }
    }
    left += product.column_step;
    right += product.columns;
  }
  float* result = product.result + row * product.columns + column;
#pragma GCC unroll 12
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    simd::store(result + i / Vectors * product.columns + i % Vectors * simd::lanes, sums[i]);
  }
}

inline void multiply(const Product& product) {
  constexpr std::size_t vectors = simd::lanes < block ? 2 : 1;
  for (std::size_t column = 0; column < product.columns; column += vectors * simd::lanes) {
    std::size_t row = 0;
    for (; row + 6 <= product.rows; row += 6) multiply_tile<6, vectors>(product, row, column);
    for (; row < product.rows; row += 2) multiply_tile<2, vectors>(product, row, column);
  }
}

inline void descend(const Descent& descent) {
  const simd::Floats tiny(1e-15F);  // keeps an idle weight's averages from going denormal
  const simd::Floats kept(descent.kept);
  const simd::Floats rate(descent.rate);
  for (std::size_t i = 0; i < descent.count; i += simd::lanes) {
    const simd::Floats gradient = simd::load(descent.gradient + i);
    simd::Floats mean = simd::load(descent.mean + i);
    simd::Floats square = simd::load(descent.square + i);
    mean += simd::Floats(Descent::mean_pace) * (gradient + tiny - mean);
    square += simd::Floats(Descent::square_pace) * (gradient * gradient + tiny - square);
    simd::store(descent.mean + i, mean);
    simd::store(descent.square + i, square);
    simd::store(descent.value + i,
                kept * simd::load(descent.value + i) - rate * mean / simd::square_root(square));
  }
}

}  // namespace penid::detail::inline DUCTUS_ISA_NAMESPACE
