#pragma once

// Weights stored in 16 bits, for kernels that wait on the cache. They keep 11 significant bits, so
// whole numbers up to 2,048 lose nothing. With 128-bit vectors the cache keeps up, and a `Half` is
// a plain float.

#include <cstring>
#include <ductus/simd/vector.hpp>

namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE {

#if defined(DUCTUS_ISA_AVX512)

enum class Half : std::uint16_t {};

inline Floats load(const Half* from) {
  return _mm512_maskz_cvtph_ps(0xffff, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
inline void store(Half* to, Floats value) {
  const __m256i halves = _mm512_maskz_cvtps_ph(0xffff, value.data, _MM_FROUND_TO_NEAREST_INT);
  std::memcpy(to, &halves, sizeof halves);
}

#elif defined(DUCTUS_ISA_AVX2)

enum class Half : std::uint16_t {};

// Every processor with AVX2 has these instructions, but their intrinsics would need -mf16c as well.
inline Floats load(const Half* from) {
  __m256 value;
  asm("vcvtph2ps {%1, %0|%0, %1}" : "=x"(value) : "m"(*reinterpret_cast<const __m128i_u*>(from)));
  return value;
}
inline void store(Half* to, Floats value) {
  asm("vcvtps2ph {$0, %1, %0|%0, %1, 0}"
      : "=m"(*reinterpret_cast<__m128i_u*>(to))
      : "x"(value.data));
}

#else

using Half = float;

#endif

}  // namespace ductus::simd::inline DUCTUS_ISA_NAMESPACE
