#pragma once

// Vectors of floats and 32-bit integers. Their operators and xsimd's abs and select
// are the same in every xsimd release; whatever differs, or is missing, is here.

#include <cstddef>
#include <cstdint>
#include <ductus/simd/isa.hpp>
#include <xsimd/xsimd.hpp>

static_assert(XSIMD_VERSION_MAJOR >= 8, "Ductus needs xsimd 8 or later");

namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE {

// Several sets of compiler flags share the SSE2 and AVX2 kernels. A tag of our own puts this
// namespace into the name of every xsimd function that those instantiate.
#if defined(DUCTUS_ISA_AVX512)
using Arch = xsimd::avx512bw;
#elif defined(DUCTUS_ISA_AVX2)
struct Arch : xsimd::avx2 {};
#elif defined(DUCTUS_ISA_SSE2)
struct Arch : xsimd::sse2 {};
#elif defined(DUCTUS_ISA_NEON)
using Arch = xsimd::neon64;
#else
using Arch = xsimd::wasm;
#endif

}  // namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE

namespace xsimd::types {
#if defined(DUCTUS_ISA_AVX2)
XSIMD_DECLARE_SIMD_REGISTER_ALIAS(ductus::simd::Arch, avx2);
#elif defined(DUCTUS_ISA_SSE2)
XSIMD_DECLARE_SIMD_REGISTER_ALIAS(ductus::simd::Arch, sse2);
#endif
}  // namespace xsimd::types

namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE {

using Floats = xsimd::batch<float, Arch>;
using Ints = xsimd::batch<std::int32_t, Arch>;

/// Numbers in a vector: 4, 8 or 16.
inline constexpr std::size_t lanes = Floats::size;

#if defined(DUCTUS_ISA_AVX512) || defined(DUCTUS_ISA_NEON)
inline constexpr std::size_t registers = 32;
#else
inline constexpr std::size_t registers = 16;
#endif

/// Whether `rough_inverse` and `rough_inverse_root` are any quicker than a division.
inline constexpr bool has_rough_inverses = compiled_isa != Isa::wasm;

/// Loads and stores need no alignment, but are fastest with it.
inline Floats load(const float* from) { return Floats::load_unaligned(from); }
inline Ints load(const std::int32_t* from) { return Ints::load_unaligned(from); }
inline void store(float* to, Floats value) { value.store_unaligned(to); }
inline void store(std::int32_t* to, Ints value) { value.store_unaligned(to); }

// Each instruction set supplies:
//   mul_add(a, b, c)       a * b + c, rounded once where the hardware can
//   rough_inverse(x)       1 / x within 4e-4 relative, for 1e-37 < |x| < 1e37
//   rough_inverse_root(x)  1 / sqrt(x), likewise
//   round_to_int(x)        the nearest integer, ties to even
//   to_float(i)
//   less_mask(a, b)        bit n is set where lane n of a is below that of b
//   reduce_add(x), reduce_max(x)

#if defined(DUCTUS_ISA_AVX512) || defined(DUCTUS_ISA_AVX2) || defined(DUCTUS_ISA_SSE2)

namespace detail {
template <class Combine>
float reduce(Floats x, Combine combine) {
#if defined(DUCTUS_ISA_AVX512)
  x = combine(x, _mm512_maskz_shuffle_f32x4(0xffff, x, x, 0x4e));
  x = combine(x, _mm512_maskz_shuffle_f32x4(0xffff, x, x, 0xb1));
  x = combine(x, _mm512_maskz_permute_ps(0xffff, x, 0x4e));
  return _mm512_cvtss_f32(combine(x, _mm512_maskz_permute_ps(0xffff, x, 0xb1)));
#elif defined(DUCTUS_ISA_AVX2)
  x = combine(x, _mm256_permute2f128_ps(x, x, 1));
  x = combine(x, _mm256_shuffle_ps(x, x, 0x4e));
  return _mm256_cvtss_f32(combine(x, _mm256_shuffle_ps(x, x, 0xb1)));
#else
  x = combine(x, _mm_shuffle_ps(x, x, 0x4e));
  return _mm_cvtss_f32(combine(x, _mm_shuffle_ps(x, x, 0xb1)));
#endif
}
}  // namespace detail

#endif

#if defined(DUCTUS_ISA_AVX512)

// GCC 12 wrongly warns about the unmasked forms of these intrinsics. A full mask costs nothing.
inline Floats mul_add(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
inline Floats min(Floats a, Floats b) { return _mm512_maskz_min_ps(0xffff, a, b); }
inline Floats max(Floats a, Floats b) { return _mm512_maskz_max_ps(0xffff, a, b); }
inline Floats square_root(Floats x) { return _mm512_maskz_sqrt_ps(0xffff, x); }
inline Floats rough_inverse(Floats x) { return _mm512_maskz_rcp14_ps(0xffff, x); }
inline Floats rough_inverse_root(Floats x) { return _mm512_maskz_rsqrt14_ps(0xffff, x); }
inline Ints round_to_int(Floats x) { return _mm512_maskz_cvtps_epi32(0xffff, x); }
inline Floats to_float(Ints i) { return _mm512_maskz_cvtepi32_ps(0xffff, i); }
inline unsigned less_mask(Floats a, Floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }

#else

inline Floats min(Floats a, Floats b) { return xsimd::min(a, b); }
inline Floats max(Floats a, Floats b) { return xsimd::max(a, b); }
inline Floats square_root(Floats x) { return xsimd::sqrt(x); }

#endif

#if defined(DUCTUS_ISA_AVX2)

inline Floats mul_add(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
inline Floats rough_inverse(Floats x) { return _mm256_rcp_ps(x); }
inline Floats rough_inverse_root(Floats x) { return _mm256_rsqrt_ps(x); }
inline Ints round_to_int(Floats x) { return _mm256_cvtps_epi32(x); }
inline Floats to_float(Ints i) { return _mm256_cvtepi32_ps(i); }
inline unsigned less_mask(Floats a, Floats b) {
  return static_cast<unsigned>(_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ)));
}

#elif defined(DUCTUS_ISA_SSE2)

inline Floats mul_add(Floats a, Floats b, Floats c) { return a * b + c; }
inline Floats rough_inverse(Floats x) { return _mm_rcp_ps(x); }
inline Floats rough_inverse_root(Floats x) { return _mm_rsqrt_ps(x); }
inline Ints round_to_int(Floats x) { return _mm_cvtps_epi32(x); }
inline Floats to_float(Ints i) { return _mm_cvtepi32_ps(i); }
inline unsigned less_mask(Floats a, Floats b) {
  return static_cast<unsigned>(_mm_movemask_ps(_mm_cmplt_ps(a, b)));
}

#elif defined(DUCTUS_ISA_NEON)

inline Floats mul_add(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
inline Floats rough_inverse(Floats x) {
  const float32x4_t estimate = vrecpeq_f32(x);
  return vmulq_f32(estimate, vrecpsq_f32(estimate, x));
}
inline Floats rough_inverse_root(Floats x) {
  const float32x4_t estimate = vrsqrteq_f32(x);
  return vmulq_f32(estimate, vrsqrtsq_f32(vmulq_f32(estimate, x), estimate));
}
inline Ints round_to_int(Floats x) { return vcvtnq_s32_f32(x); }
inline Floats to_float(Ints i) { return vcvtq_f32_s32(i); }
inline unsigned less_mask(Floats a, Floats b) {
  const uint32x4_t bits{1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(vcltq_f32(a, b), bits));
}
inline float reduce_add(Floats x) { return vaddvq_f32(x); }
inline float reduce_max(Floats x) { return vmaxvq_f32(x); }

#elif defined(DUCTUS_ISA_WASM)

inline Floats mul_add(Floats a, Floats b, Floats c) { return a * b + c; }
inline Floats rough_inverse(Floats x) { return Floats(1.0F) / x; }
inline Floats rough_inverse_root(Floats x) { return Floats(1.0F) / xsimd::sqrt(x); }
inline Ints round_to_int(Floats x) { return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(x)); }
inline Floats to_float(Ints i) { return wasm_f32x4_convert_i32x4(i); }
inline unsigned less_mask(Floats a, Floats b) { return wasm_i32x4_bitmask(wasm_f32x4_lt(a, b)); }

namespace detail {
template <class Combine>
float reduce(Floats x, Combine combine) {
  x = combine(x, wasm_i32x4_shuffle(x.data, x.data, 2, 3, 0, 1));
  return wasm_f32x4_extract_lane(combine(x, wasm_i32x4_shuffle(x.data, x.data, 1, 0, 3, 2)), 0);
}
}  // namespace detail

#endif

#ifndef DUCTUS_ISA_NEON
inline float reduce_add(Floats x) {
  return detail::reduce(x, [](Floats a, Floats b) { return a + b; });
}
inline float reduce_max(Floats x) {
  return detail::reduce(x, [](Floats a, Floats b) { return max(a, b); });
}
#endif

/// Has `sum` computed here and held in a register. Left alone, GCC puts off a tile's additions
/// until the end of the loop, and spills.
template <class Vector>
[[gnu::always_inline]] inline void pin([[maybe_unused]] Vector& sum) {
#if defined(DUCTUS_ISA_NEON)
  asm volatile("" : "+w"(sum.data));
#elif !defined(DUCTUS_ISA_WASM)
  asm volatile("" : "+v"(sum.data));
#endif
}

/// 2^i, for -126 <= i <= 127.
inline Floats power_of_two(Ints i) {
  using Bits [[gnu::vector_size(sizeof(Floats))]] = std::uint32_t;
  return reinterpret_cast<Floats::register_type>((reinterpret_cast<Bits>(i.data) + 127U) << 23U);
}

/// While it lives, this thread treats denormal numbers as zero. Some x86 processors take a hundred
/// times longer over them; the other families do not.
class FlushDenormals {
#if defined(DUCTUS_ISA_AVX512) || defined(DUCTUS_ISA_AVX2) || defined(DUCTUS_ISA_SSE2)
 public:
  FlushDenormals() { _mm_setcsr(saved_ | inputs_and_results); }
  ~FlushDenormals() { _mm_setcsr(saved_); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  static constexpr unsigned inputs_and_results = 0x8040;
  unsigned saved_ = _mm_getcsr();
#endif
};

}  // namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE
