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

/// Rounds `lanes` values times `gain`, and stores them as the codes of activations or, with an
/// `Offset` of 0, as weights.
template <std::int32_t Offset = code_offset>
[[gnu::always_inline]] inline void store_codes(Code* to, Floats values, Floats gain) {
#if defined(DUCTUS_ISA_AVX512) || defined(DUCTUS_ISA_AVX2)
  // A float of this size has no fraction, and its lowest byte counts ones.
  const Floats whole = mul_add(values, gain, Floats(0x1.8p23F + Offset));
#else
  const Ints whole = round_to_int(values * gain);
#endif
#if defined(DUCTUS_ISA_AVX512)
  const __m128i codes = _mm512_maskz_cvtepi32_epi8(0xffff, _mm512_castps_si512(whole));
#elif defined(DUCTUS_ISA_AVX2)
  const __m256i low =
      _mm256_shuffle_epi8(_mm256_castps_si256(whole), _mm256_set1_epi32(0x0c080400));
  const __m128i codes =
      _mm_unpacklo_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1));
#elif defined(DUCTUS_ISA_SSE2)
  const __m128i codes = _mm_packs_epi32(whole, whole);
#elif defined(DUCTUS_ISA_NEON)
  const int16x4_t halves = vqmovn_s32(whole);
  const int8x8_t codes = vqmovn_s16(vcombine_s16(halves, halves));
#else
  const v128_t codes = wasm_i16x8_narrow_i32x4(whole, whole);
#endif
  std::memcpy(to, &codes, lanes * sizeof(Code));
}

}  // namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE
