#pragma once

#include "ductus/simd/dispatch.hpp"
#include "penid/kernels/table.hpp"

#ifndef DUCTUS_DISPATCH
#include "penid/kernels/kernels.hpp"
#endif

namespace penid::detail {

DUCTUS_PER_ISA inline Kernels choose_kernels(ductus::Isa cap = ductus::Isa::best) {
  return DUCTUS_CHOOSE_KERNELS(Kernels, kernels, cap);
}

}  // namespace penid::detail
