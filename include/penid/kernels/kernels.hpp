#pragma once

#include "penid/kernels/affine.hpp"
#include "penid/kernels/search.hpp"
#include "penid/kernels/table.hpp"
#include "penid/kernels/training.hpp"

namespace penid::detail::inline DUCTUS_ISA_NAMESPACE {

inline constexpr Kernels kernels{&affine, &search, &multiply, &descend};

}  // namespace penid::detail::inline DUCTUS_ISA_NAMESPACE
