#pragma once

// How weights are packed, and the arithmetic of each precision.
//
// A lane holds one output. Four vectors of outputs make a panel, whose weights lie in the order in
// which they are read: by step along the inputs, then by vector, then by word.

#include <array>
#include <cstddef>
#include <ditto/kernels/buffer.hpp>
#include <ductus/simd/dot.hpp>
#include <ductus/simd/half.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {
namespace detail {

inline constexpr std::size_t panel_vectors = 4;
inline constexpr std::size_t panel_outputs = panel_vectors * lanes;
inline constexpr std::size_t tall_tile = simd::registers / 8;

template <class T>
auto load_as(const std::byte* from) {
  return simd::load(reinterpret_cast<const T*>(from));
}

/// Float arithmetic. Weights that lie on a grid can be stored as `simd::Half` whole numbers without
/// loss, which halves what one gesture draws from the cache.
template <class Stored>
struct FloatFormat {
  using Word = Stored;
  using Sum = Floats;
  static constexpr std::size_t words = 1;  ///< a step, for each output
  static constexpr std::size_t inputs_per_word = 1;
  static constexpr std::size_t tile_rows = tall_tile;
  using Operands = std::array<Floats, words>;

  static Floats input(const std::byte* from) {
    return Floats::broadcast(*reinterpret_cast<const float*>(from));
  }
  static Sum start(const std::byte* /*offsets*/) { return Floats::broadcast(0.0F); }
  static Sum add(Sum sum, const Operands& x, const Operands& weights) {
    return simd::mul_add(x[0], weights[0], sum);
  }
  static Floats finish(Sum sum, Floats unit, float /*scale*/, Floats addend) {
    return simd::mul_add(sum, unit, addend);
  }
};

/// Whole-number weights and activations.
struct IntegerFormat {
  using Word = std::int32_t;
  using Sum = Ints;
  static constexpr std::size_t words = simd::dot_words;
  static constexpr std::size_t inputs_per_word = simd::codes_per_word;
  static constexpr std::size_t tile_rows = words == 1 ? tall_tile : 1;
  using Operands = simd::DotOperand;

  static Ints input(const std::byte* from) { return simd::broadcast_word(from); }
  static Sum start(const std::byte* offsets) { return load_as<std::int32_t>(offsets); }
  static Sum add(Sum sum, const Operands& x, const Operands& weights) {
    return simd::dot_add(sum, x, weights);
  }
  static Floats finish(Sum sum, Floats unit, float scale, Floats addend) {
    return simd::mul_add(simd::to_float(sum), unit * Floats(scale), addend);
  }
};

/// A panel starts with two rows of four bytes an output: the integer that cancels
/// `simd::code_offset`, then the float that a stored 1 stands for.
inline constexpr std::size_t header_row_bytes = 4 * panel_outputs;
inline constexpr std::size_t header_bytes = 2 * header_row_bytes;

struct PackedWeights {
  std::size_t panels = 0;
  std::size_t panel_bytes = 0;
  Buffer<std::byte> bytes;
};

}  // namespace detail
}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
