// Adds the operators that CUDA 12's CUB has and CCCL 3 lacks. As in each such header, a program's own take their place.
#pragma GCC system_header
#include <crosswarp/qualifiers.h>
#include_next <cub/thread/thread_operators.cuh>

#if CUB_VERSION >= 300000 && CROSSWARP_CUDA_VERSION < 13000 && !defined(__CROSSWARP_CUB_THREAD_THREAD_OPERATORS_CUH)
#define __CROSSWARP_CUB_THREAD_THREAD_OPERATORS_CUH
#include <cuda/functional>
#include <cuda/std/functional>

CUB_NAMESPACE_BEGIN
namespace __crosswarp_cuda_12 {
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
} // namespace __crosswarp_cuda_12
using namespace __crosswarp_cuda_12;
CUB_NAMESPACE_END
#endif
