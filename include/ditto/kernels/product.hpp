#pragma once

// The one matrix product, over three formats of packed weights.
//
// A lane holds one output. Four vectors of outputs make a panel, whose weights lie in the order in
// which they are read: by step along the inputs, then by vector, then by 32-bit word. Every output
// is summed in the same order in every tile, so a row's result does not depend on its neighbours.

#include <array>
#include <cstddef>
#include <ditto/kernels/buffer.hpp>
#include <ductus/simd/dot.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {
namespace detail {

inline constexpr std::size_t panel_vectors = 4;
inline constexpr std::size_t panel_outputs = panel_vectors * lanes;
inline constexpr std::size_t tall_tile = simd::registers / 8;

inline Floats broadcast_float(const std::byte* from) {
  return Floats::broadcast(*reinterpret_cast<const float*>(from));
}

/// Any weights, as floats.
struct FloatFormat {
  using Sum = Floats;
  using Input = Floats;
  using Weights = Floats;
  static constexpr std::size_t words = 1;        ///< a step, for each output
  static constexpr std::size_t input_bytes = 4;  ///< a step
  static constexpr std::size_t tile_rows = tall_tile;

  static Input input(const std::byte* from) { return broadcast_float(from); }
  static Weights weights(const std::int32_t* from) { return simd::as_floats(simd::load(from)); }
  static Sum start(const std::int32_t* /*offsets*/) { return Floats::broadcast(0.0F); }
  static Sum add(Sum sum, Input x, Weights w) { return simd::mul_add(x, w, sum); }
  static Floats finish(Sum sum, const float* /*steps*/, float /*scale*/, Floats addend) {
    return sum + addend;
  }
};

/// Float arithmetic on weights that lie on a grid. The top half of a float holds their whole
/// numbers exactly, so two share a word, which halves what one gesture draws from the cache.
struct HalfFormat : FloatFormat {
  using Input = std::array<Floats, 2>;
  using Weights = std::array<Floats, 2>;
  static constexpr std::size_t input_bytes = 8;

  static Input input(const std::byte* from) {
    return {broadcast_float(from), broadcast_float(from + sizeof(float))};
  }
  static Weights weights(const std::int32_t* from) { return simd::unpack_halves(simd::load(from)); }
  static Sum add(Sum sum, const Input& x, const Weights& w) {
    return simd::mul_add(x[1], w[1], simd::mul_add(x[0], w[0], sum));
  }
  static Floats finish(Sum sum, const float* steps, float /*scale*/, Floats addend) {
    return simd::mul_add(sum, simd::load(steps), addend);
  }
};

/// Whole-number weights and activations.
struct IntegerFormat {
  using Sum = Ints;
  using Input = simd::DotOperand;
  using Weights = simd::DotOperand;
  static constexpr std::size_t words = simd::dot_words;
  static constexpr std::size_t input_bytes = 4 * words;
  static constexpr std::size_t tile_rows = words == 1 ? tall_tile : 1;

  static Input input(const std::byte* from) {
    Input x;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < words; ++word) x[word] = simd::broadcast_word(from + 4 * word);
    return x;
  }
  static Weights weights(const std::int32_t* from) {
    Weights w;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < words; ++word) w[word] = simd::load(from + word * lanes);
    return w;
  }
  static Sum start(const std::int32_t* offsets) { return simd::load(offsets); }
  static Sum add(Sum sum, const Input& x, const Weights& w) { return simd::dot_add(sum, x, w); }
  static Floats finish(Sum sum, const float* steps, float scale, Floats addend) {
    return simd::mul_add(simd::to_float(sum), simd::load(steps) * Floats(scale), addend);
  }
};

struct PackedWeights {
  std::size_t panels = 0;
  std::size_t steps = 0;  ///< along the inputs
  Buffer<std::int32_t> words;
  Buffer<float> grid_steps;      ///< for each output, the weight that a whole 1 stands for
  Buffer<std::int32_t> offsets;  ///< for each output, what cancels `simd::code_offset`
};

/// out = addend + x times the weights, row by row. Rows of `out` are a whole number of panels.
struct Product {
  const std::byte* x;
  std::size_t x_stride;  ///< bytes
  const float* x_scales;
  std::size_t rows;
  const float* addend;
  std::size_t addend_stride;  ///< floats; 0 for a bias
  float* out;
  bool last_panel_first;
};

/// Keeps `Rows` by `Panels` of the result in registers while it runs along the inputs.
template <class Format, std::size_t Rows, std::size_t Panels>
[[gnu::always_inline]] inline void multiply_tile(const PackedWeights& packed, const Product& product,
                                                 std::size_t row, std::size_t panel) {
  constexpr std::size_t vectors = Panels * panel_vectors;
  constexpr std::size_t vector_words = Format::words * lanes;
  const std::size_t panel_words = packed.steps * panel_vectors * vector_words;
  const std::size_t column = panel * panel_outputs;

  std::array<typename Format::Sum, Rows * vectors> sums;
#pragma GCC unroll 16
  for (std::size_t n = 0; n < Rows * vectors; ++n) {
    sums[n] = Format::start(packed.offsets.data() + column + n % vectors * lanes);
  }

  const std::byte* x = product.x + row * product.x_stride;
  const std::int32_t* words = packed.words.data() + panel * panel_words;
  const std::int32_t* const end = words + panel_words;
  do {
    std::array<typename Format::Input, Rows> inputs;
#pragma GCC unroll 4
    for (std::size_t r = 0; r < Rows; ++r) inputs[r] = Format::input(x + r * product.x_stride);
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) {
      const auto weights = Format::weights(words + v / panel_vectors * panel_words +
                                           v % panel_vectors * vector_words);
#pragma GCC unroll 4
      for (std::size_t r = 0; r < Rows; ++r) {
        sums[r * vectors + v] = Format::add(sums[r * vectors + v], inputs[r], weights);
      }
    }
    x += Format::input_bytes;
    words += panel_vectors * vector_words;
  } while (words != end);

  const std::size_t out_stride = packed.panels * panel_outputs;
  const float* const steps = packed.grid_steps.data() + column;
#pragma GCC unroll 4
  for (std::size_t r = 0; r < Rows; ++r) {
    const float scale = product.x_scales[row + r];
    const float* const addend = product.addend + (row + r) * product.addend_stride + column;
    float* const out = product.out + (row + r) * out_stride + column;
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) {
      const std::size_t at = v * lanes;
      simd::store(out + at,
                  Format::finish(sums[r * vectors + v], steps + at, scale, simd::load(addend + at)));
    }
  }
}

/// Takes each panel through all the rows while it is in the first-level cache.
template <class Format>
[[gnu::noinline]] void multiply(const PackedWeights& packed, const Product& job) {
  const Product product = job;  // A copy, which the stores cannot alias.
  const std::size_t panels = packed.panels;
  std::size_t first_lone_row = 0;
  if constexpr (Format::tile_rows > 1) {
    first_lone_row = product.rows / Format::tile_rows * Format::tile_rows;
    for (std::size_t panel = 0; first_lone_row > 0 && panel < panels; ++panel) {
      for (std::size_t row = 0; row < first_lone_row; row += Format::tile_rows) {
        multiply_tile<Format, Format::tile_rows, 1>(packed, product, row, panel);
      }
    }
    if (first_lone_row == product.rows) return;
  }
  // A lone row needs two panels to keep the multipliers busy.
  for (std::size_t done = 0; done + 1 < panels; done += 2) {
    const std::size_t panel = product.last_panel_first ? panels / 2 * 2 - 2 - done : done;
    for (std::size_t row = first_lone_row; row < product.rows; ++row) {
      multiply_tile<Format, 1, 2>(packed, product, row, panel);
    }
  }
  if (panels % 2 == 0) return;
  for (std::size_t row = first_lone_row; row < product.rows; ++row) {
    multiply_tile<Format, 1, 1>(packed, product, row, panels - 1);
  }
}

}  // namespace detail
}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
