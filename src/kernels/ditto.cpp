#include <ditto/network/kernels.hpp>
#include <ductus/simd/dispatch.hpp>

DUCTUS_EXPORT_KERNELS(ditto::detail::NetworkKernels, ditto::kernels::network_kernels)
