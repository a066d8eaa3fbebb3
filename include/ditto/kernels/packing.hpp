#pragma once

// Rounds rows of weights to whole numbers, and packs them. A row's grid has up to 63 steps on each
// side of zero, and fewer where `simd::dot_add` would overflow. It is the same on every instruction
// set.

#include <ditto/kernels/formats.hpp>
#include <type_traits>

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

struct WeightRow {
  const float* weights;
  std::size_t size;  ///< a multiple of `unit_block`
  float grid_step;   ///< 0 to keep the weights as they are
  float gain;
};

/// Writes one output's weights into its panel. `words` is scratch memory as large as the row.
template <class Format>
void pack_row(const WeightRow& row, std::byte* words, std::size_t output, PackedWeights& packed) {
  using Word = typename Format::Word;
  const float step = row.grid_step > 0 ? row.grid_step : 1;
  Floats total(0.0F);
  for (std::size_t at = 0; at < row.size; at += lanes) {
    const Floats weights = simd::load(row.weights + at);
    const Ints whole = simd::round_to_int(weights * Floats(1 / step));
    if constexpr (std::is_same_v<Format, IntegerFormat>) {
      simd::store_codes<0>(reinterpret_cast<simd::Code*>(words) + at, simd::to_float(whole),
                           Floats(1.0F));
      total += simd::to_float(whole);
    } else {
      simd::store(reinterpret_cast<Word*>(words) + at,
                  row.grid_step > 0 ? simd::to_float(whole) : weights);
    }
  }

  std::byte* const panel = &packed.bytes[output / panel_outputs * packed.panel_bytes];
  const std::size_t column = output % panel_outputs;
  const std::int32_t offset =
      -simd::code_offset * static_cast<std::int32_t>(simd::reduce_add(total));
  const float unit = step * row.gain;
  std::memcpy(panel + 4 * column, &offset, 4);
  std::memcpy(panel + header_row_bytes + 4 * column, &unit, 4);

  const std::size_t place = column / lanes * Format::words * lanes + column % lanes;
  const std::byte* const end = panel + packed.panel_bytes;
  for (std::byte* to = panel + header_bytes; to < end;
       to += Format::words * panel_outputs * sizeof(Word)) {
    for (std::size_t n = 0; n < Format::words; ++n, words += sizeof(Word)) {
      std::memcpy(to + (place + n * lanes) * sizeof(Word), words, sizeof(Word));
    }
  }
}

}  // namespace detail
}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
