#pragma once

// How kernels are compiled once for each instruction set and chosen at run time.
//
// 1. Describe the kernels by a plain struct of function pointers, in a header without SIMD code:
//
//      struct SumKernels { float (*sum)(const float* values, std::size_t count); };
//
// 2. Write them over <ductus/simd/vector.hpp>, inside the instruction set's namespace:
//
//      namespace penid::inline DUCTUS_ISA_NAMESPACE {
//      inline float sum(const float* values, std::size_t count) { ... }
//      inline constexpr SumKernels sum_kernels{&sum};
//      }
//
// 3. Export them in src/kernels/COMPONENT.cpp, which `ductus::dispatch` compiles for each set:
//
//      #include <penid/sum_kernels.hpp>
//      DUCTUS_EXPORT_KERNELS(penid::SumKernels, penid::sum_kernels)
//
// 4. Choose once, and keep the table:
//
//      #ifndef DUCTUS_DISPATCH
//      #include <penid/sum_kernels.hpp>
//      #endif
//      DUCTUS_PER_ISA inline SumKernels choose_sum_kernels(Isa cap) {
//        return DUCTUS_CHOOSE_KERNELS(SumKernels, sum_kernels, cap);
//      }
//
// The linker keeps one copy of each inline function, and may keep the AVX-512 one. So kernels call
// nothing outside their namespace but accessors that always inline: no std::vector growth, no
// std::sort, no strings. The `dispatch_symbols` test fails if any other function leaks.

#include <ductus/simd/isa.hpp>

#ifdef DUCTUS_DISPATCH

namespace ductus::detail {

template <class Table, Isa Set>
Table exported_kernels();

template <class Table>
Table dispatch(Isa cap) {
  const Isa isa = chosen_isa(cap);
#ifdef __aarch64__
  if (isa == Isa::neon_dot) return exported_kernels<Table, Isa::neon_dot>();
  return exported_kernels<Table, Isa::neon>();
#else
  if (isa == Isa::avx512) return exported_kernels<Table, Isa::avx512>();
  if (isa == Isa::avx2_vnni) return exported_kernels<Table, Isa::avx2_vnni>();
  if (isa == Isa::avx2) return exported_kernels<Table, Isa::avx2>();
  return exported_kernels<Table, Isa::sse2>();
#endif
}

}  // namespace ductus::detail

#define DUCTUS_CHOOSE_KERNELS(Table, table, cap) ::ductus::detail::dispatch<Table>(cap)
#define DUCTUS_EXPORT_KERNELS(Table, table)                               \
  template <>                                                             \
  Table ductus::detail::exported_kernels<Table, ductus::compiled_isa>() { \
    return table;                                                         \
  }

#else

#define DUCTUS_CHOOSE_KERNELS(Table, table, cap) (static_cast<void>(cap), (table))

#endif
