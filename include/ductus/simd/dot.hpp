#pragma once

// Integer dot products, which xsimd lacks. Every instruction set gives the same, exact sums.
//
// An activation is a whole number from -127 to 127, stored as a `Code` with `code_offset` added.
// A weight is a whole number from -63 to 63. A 32-bit word holds `codes_per_word` of either.

#include <array>
#include <cstring>
#include <ductus/simd/vector.hpp>

namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE {

#if defined(DUCTUS_ISA_AVX512) || defined(DUCTUS_ISA_AVX2)
using Code = std::int8_t;
inline constexpr std::int32_t code_offset = 128;  // x86 multiplies unsigned bytes by signed ones.
#elif defined(DUCTUS_ISA_NEON)
using Code = std::int8_t;
inline constexpr std::int32_t code_offset = 0;
#else
using Code = std::int16_t;
inline constexpr std::int32_t code_offset = 0;
#endif

inline constexpr std::size_t codes_per_word = sizeof(std::int32_t) / sizeof(Code);

/// The words that one `dot_add` takes. Without a dot-product instruction it pays to add up four
/// words in 16 bits before widening. That is exact if, among the first two weights of the four
/// words, the positive ones and the negative ones each total at most 128; likewise the last two.
#if (defined(DUCTUS_ISA_AVX2) && !defined(__AVXVNNI__)) || \
    (defined(DUCTUS_ISA_NEON) && !defined(__ARM_FEATURE_DOTPROD))
inline constexpr std::size_t dot_words = 4;
#else
inline constexpr std::size_t dot_words = 1;
#endif

using DotOperand = std::array<Ints, dot_words>;

/// The word at `codes`, in every lane.
inline Ints broadcast_word(const void* codes) {
  std::int32_t word = 0;
  std::memcpy(&word, codes, sizeof word);
  return Ints::broadcast(word);
}

/// Adds to each lane of `sum` the products of that lane's stored activations and weights.
[[gnu::always_inline]] inline Ints dot_add(Ints sum, const DotOperand& codes,
                                           const DotOperand& weights) {
#if defined(DUCTUS_ISA_AVX512)
  return _mm512_dpbusd_epi32(sum, codes[0], weights[0]);
#elif defined(DUCTUS_ISA_AVX2) && defined(__AVXVNNI__)
  return _mm256_dpbusd_avx_epi32(sum, codes[0], weights[0]);
#elif defined(DUCTUS_ISA_AVX2)
  Ints eights = _mm256_maddubs_epi16(codes[0], weights[0]);
#pragma GCC unroll 4
  for (std::size_t n = 1; n < dot_words; ++n) {
    eights = _mm256_add_epi16(eights, _mm256_maddubs_epi16(codes[n], weights[n]));
    pin(eights);
  }
  return sum + Ints(_mm256_madd_epi16(eights, _mm256_set1_epi16(1)));
#elif defined(DUCTUS_ISA_SSE2)
  return sum + Ints(_mm_madd_epi16(codes[0], weights[0]));
#elif defined(DUCTUS_ISA_NEON) && defined(__ARM_FEATURE_DOTPROD)
  return vdotq_s32(sum, vreinterpretq_s8_s32(codes[0]), vreinterpretq_s8_s32(weights[0]));
#elif defined(DUCTUS_ISA_NEON)
  int16x8_t low = vdupq_n_s16(0);
  int16x8_t high = low;
#pragma GCC unroll 4
  for (std::size_t n = 0; n < dot_words; ++n) {
    const int8x16_t a = vreinterpretq_s8_s32(codes[n]);
    const int8x16_t b = vreinterpretq_s8_s32(weights[n]);
    low = vmlal_s8(low, vget_low_s8(a), vget_low_s8(b));
    high = vmlal_high_s8(high, a, b);
  }
  return vpadalq_s16(sum, vpaddq_s16(low, high));
#else
  return sum + Ints(wasm_i32x4_dot_i16x8(codes[0], weights[0]));
#endif
}

/// Stores `lanes` activations as codes, or with an `Offset` of 0, weights.
template <std::int32_t Offset = code_offset>
void store_codes(Code* to, Ints values) {
#if defined(DUCTUS_ISA_AVX512)
  const __m128i bytes = _mm512_maskz_cvtsepi32_epi8(0xffff, values);
  const __m128i codes = _mm_xor_si128(bytes, _mm_set1_epi8(-Offset));
#elif defined(DUCTUS_ISA_AVX2)
  const __m128i halves =
      _mm_packs_epi32(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1));
  const __m128i codes = _mm_xor_si128(_mm_packs_epi16(halves, halves), _mm_set1_epi8(-Offset));
#elif defined(DUCTUS_ISA_SSE2)
  const __m128i codes = _mm_packs_epi32(values, values);
#elif defined(DUCTUS_ISA_NEON)
  const int16x4_t halves = vqmovn_s32(values);
  const int8x8_t codes = vqmovn_s16(vcombine_s16(halves, halves));
#else
  const v128_t codes = wasm_i16x8_narrow_i32x4(values, values);
#endif
  std::memcpy(to, &codes, lanes * sizeof(Code));
}

}  // namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE
