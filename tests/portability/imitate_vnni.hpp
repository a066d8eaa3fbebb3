#pragma once

// Stands in for the one instruction that `avx2_vnni` adds, on a processor without it. No pair of
// products saturates here, because weights stay within 63.

#include <immintrin.h>

#define _mm256_dpbusd_avx_epi32(sum, codes, weights) \
  _mm256_add_epi32(sum,                              \
                   _mm256_madd_epi16(_mm256_maddubs_epi16(codes, weights), _mm256_set1_epi16(1)))
