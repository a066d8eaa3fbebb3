#include "ductus/simd/dispatch.hpp"
#include "penid/kernels/kernels.hpp"

DUCTUS_EXPORT_KERNELS(penid::detail::Kernels, penid::detail::kernels)
