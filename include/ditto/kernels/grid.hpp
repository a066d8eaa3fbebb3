#pragma once

// Rounds a row of weights to whole numbers. A row's grid has up to 63 steps on each side of zero,
// and fewer where `simd::dot_add` would overflow. It is the same on every instruction set.

#include <ditto/kernels/buffer.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {
namespace detail {

inline constexpr int most_levels = 63;
inline constexpr float heaviest_group = 128;

/// The largest total of one sign within any eight weights that `simd::dot_add` sums in 16 bits.
inline float group_load(const float* row, std::size_t size) {
  float load = 0;
  for (std::size_t block = 0; block < size; block += unit_block) {
    for (const float* group : {row + block, row + block + 2}) {
      float sum = 0;
      float magnitude = 0;
#pragma GCC unroll 4
      for (std::size_t word = 0; word < unit_block; word += 4) {
        sum += group[word] + group[word + 1];
        magnitude += __builtin_fabsf(group[word]) + __builtin_fabsf(group[word + 1]);
      }
      const float heavier_sign = (magnitude + __builtin_fabsf(sum)) / 2;
      load = heavier_sign > load ? heavier_sign : load;
    }
  }
  return load;
}

/// Whether every weight times `gain` is a whole number, as nearly as floats allow.
inline bool is_whole(const float* row, std::size_t size, float gain) {
  for (std::size_t at = 0; at < size; at += lanes) {
    const Floats scaled = simd::load(row + at) * Floats(gain);
    const Floats error = xsimd::abs(scaled - simd::to_float(simd::round_to_int(scaled)));
    if (simd::less_mask(Floats(3e-5F), error) != 0) return false;
  }
  return true;
}

struct Grid {
  float step;
  bool exact;  ///< The row was trained to lie on this grid, so rounding loses nothing.
};

/// The grid for `size` weights, a multiple of `unit_block`.
inline Grid find_grid(const float* row, std::size_t size) {
  const float peak = peak_of(row, size);
  if (peak < 1e-30F) return {1, true};
  const float load_per_level = group_load(row, size) / peak;
  const auto levels_within = [&](float load) {
    const int levels = static_cast<int>(load / load_per_level);
    return levels < most_levels ? levels : most_levels;
  };
  constexpr int fewest_levels = 15;  // Eight equal weights load a group the most.
  for (int levels = levels_within(heaviest_group + 0.5F); levels >= fewest_levels; --levels) {
    const auto count = static_cast<float>(levels);
    if (is_whole(row, size, count / peak)) return {peak / count, true};
  }
  // Rounding can add half a step to each of a group's eight weights.
  return {peak / static_cast<float>(levels_within(heaviest_group - 4)), false};
}

}  // namespace detail
}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
