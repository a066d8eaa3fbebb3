#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

// DUCTUS_ISA is the kernel set that this translation unit's flags allow. DUCTUS_ISA_NAMESPACE
// tells the flags apart more finely, so that the linker keeps each unit's own kernels.
#if defined(__AVX512VNNI__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && \
    defined(__AVX512CD__) && defined(__FMA__)
#define DUCTUS_ISA_AVX512
#define DUCTUS_ISA avx512
#define DUCTUS_ISA_NAMESPACE isa_avx512
#elif defined(__AVX2__) && defined(__FMA__)
#define DUCTUS_ISA_AVX2
#if defined(__AVXVNNI__)
#define DUCTUS_ISA avx2_vnni
#define DUCTUS_ISA_NAMESPACE isa_avx2_vnni
#elif defined(__AVX512F__)
#define DUCTUS_ISA avx2
#define DUCTUS_ISA_NAMESPACE isa_avx512f
#else
#define DUCTUS_ISA avx2
#define DUCTUS_ISA_NAMESPACE isa_avx2
#endif
#elif defined(__wasm_simd128__)
#define DUCTUS_ISA_WASM
#define DUCTUS_ISA wasm
#define DUCTUS_ISA_NAMESPACE isa_wasm
#elif defined(__SSE2__)
#define DUCTUS_ISA_SSE2
#define DUCTUS_ISA sse2
#if defined(__AVX2__)
#define DUCTUS_ISA_NAMESPACE isa_avx2_without_fma
#elif defined(__AVX__)
#define DUCTUS_ISA_NAMESPACE isa_avx
#elif defined(__SSE4_1__)
#define DUCTUS_ISA_NAMESPACE isa_sse4
#elif defined(__SSE3__)
#define DUCTUS_ISA_NAMESPACE isa_sse3
#else
#define DUCTUS_ISA_NAMESPACE isa_sse2
#endif
#elif defined(__aarch64__)
#define DUCTUS_ISA_NEON
#if defined(__ARM_FEATURE_DOTPROD)
#define DUCTUS_ISA neon_dot
#define DUCTUS_ISA_NAMESPACE isa_neon_dot
#else
#define DUCTUS_ISA neon
#define DUCTUS_ISA_NAMESPACE isa_neon
#endif
#else
#error "Ductus needs x86 with SSE2, AArch64, or WebAssembly with -msimd128"
#endif

#define DUCTUS_QUOTE_TOKEN(token) #token
#define DUCTUS_QUOTE(macro) DUCTUS_QUOTE_TOKEN(macro)

/// Marks an inline function or constructor that leads to the choice of kernels. Translation units
/// with different `-march` flags then each keep their own copy of it.
#define DUCTUS_PER_ISA [[gnu::abi_tag(DUCTUS_QUOTE(DUCTUS_ISA_NAMESPACE))]]

namespace ductus {

/// The instruction sets that have kernels, slowest first within each processor family.
/// `avx2` includes FMA; `avx512` includes BW, DQ, VL and VNNI. `best` is only for use as a cap.
enum class Isa { wasm, neon, neon_dot, sse2, avx2, avx2_vnni, avx512, best };

inline constexpr std::array<std::string_view, 8> isa_names{"wasm", "neon",      "neon_dot", "sse2",
                                                           "avx2", "avx2_vnni", "avx512",   "best"};

constexpr std::string_view isa_name(Isa isa) { return isa_names[static_cast<std::size_t>(isa)]; }

/// The instruction set with that name, if there is one.
constexpr std::optional<Isa> parse_isa(std::string_view name) {
  for (std::size_t index = 0; index < isa_names.size(); ++index) {
    if (isa_names[index] == name) return static_cast<Isa>(index);
  }
  return std::nullopt;
}

inline namespace DUCTUS_ISA_NAMESPACE {
/// What this translation unit's compiler flags allow.
inline constexpr Isa compiled_isa = Isa::DUCTUS_ISA;
}  // namespace DUCTUS_ISA_NAMESPACE

#ifdef DUCTUS_DISPATCH

/// The instruction set that kernels run on: the best that this CPU has, up to `cap` and up to the
/// one named by the environment variable DUCTUS_MAX_ISA. The family's slowest is the floor.
/// Thread-safe.
Isa chosen_isa(Isa cap = Isa::best);

#else

/// Without `ductus::dispatch` there is one set of kernels, whatever the cap.
DUCTUS_PER_ISA inline Isa chosen_isa(Isa /*cap*/ = Isa::best) { return compiled_isa; }

#endif

}  // namespace ductus
