#include <doctest/doctest.h>

#include <cstdint>
#include <cstdlib>
#include <ductus/simd/aligned.hpp>
#include <ductus/simd/isa.hpp>

using ductus::Isa;

TEST_CASE("instruction sets are found by name") {
  CHECK(ductus::parse_isa("avx2_vnni") == Isa::avx2_vnni);
  CHECK(ductus::isa_name(Isa::neon_dot) == "neon_dot");
  CHECK_FALSE(ductus::parse_isa("mmx"));
}

#ifdef DUCTUS_DISPATCH
TEST_CASE("the choice obeys the cap and the environment") {
  unsetenv("DUCTUS_MAX_ISA");
  const Isa floor = ductus::chosen_isa(Isa::wasm);
  CHECK((floor == Isa::sse2 || floor == Isa::neon));
  CHECK(ductus::chosen_isa(Isa::avx2) <= Isa::avx2);
  CHECK(ductus::chosen_isa() >= ductus::compiled_isa);

  setenv("DUCTUS_MAX_ISA", ductus::isa_name(floor).data(), 1);
  CHECK(ductus::chosen_isa() == floor);
  unsetenv("DUCTUS_MAX_ISA");
}
#endif

TEST_CASE("an aligned vector starts on a cache line") {
  for (std::size_t size = 1; size < 40; ++size) {
    const ductus::AlignedVector<float> values(size);
    CHECK(reinterpret_cast<std::uintptr_t>(values.data()) % 64 == 0);
  }
}
