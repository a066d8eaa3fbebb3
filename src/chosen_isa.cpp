#include <algorithm>
#include <cstdlib>
#include <ductus/simd/isa.hpp>

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

namespace ductus {
namespace {

#ifdef __x86_64__

// Clang's __builtin_cpu_supports does not know this one before release 18.
bool has_avx_vnni() {
  unsigned features = 0;
  unsigned unused = 0;
  return __get_cpuid_count(7, 1, &features, &unused, &unused, &unused) != 0 &&
         (features & (1U << 4U)) != 0;
}

Isa best_up_to(Isa cap) {
  __builtin_cpu_init();
  if (cap < Isa::avx2 || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
    return Isa::sse2;
  }
  if (cap >= Isa::avx512 && __builtin_cpu_supports("avx512vnni") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd")) {
    return Isa::avx512;
  }
  static const bool vnni = has_avx_vnni();  // CPUID takes microseconds in a virtual machine.
  return cap >= Isa::avx2_vnni && vnni ? Isa::avx2_vnni : Isa::avx2;
}

#else

Isa best_up_to(Isa cap) {
#if defined(__linux__)
  const bool dot = (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#else
  const bool dot = compiled_isa == Isa::neon_dot;
#endif
  return cap >= Isa::neon_dot && dot ? Isa::neon_dot : Isa::neon;
}

#endif

}  // namespace

Isa chosen_isa(Isa cap) {
  if (const char* name = std::getenv("DUCTUS_MAX_ISA")) {
    cap = std::min(cap, parse_isa(name).value_or(Isa::best));
  }
  return best_up_to(cap);
}

}  // namespace ductus
