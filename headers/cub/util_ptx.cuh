// Adds the small functions and macros that CUDA 12's CUB has and CCCL 3 lacks.
#pragma GCC system_header
#include <crosswarp/qualifiers.h>
#include_next <cub/util_ptx.cuh>
#ifndef __CUDACC_RTC__
#include <float.h> // The CUB of CUDA 12.3 and of CUDA 13 brings it, and programs count on that.
#endif

#if CUB_VERSION >= 300000 && CROSSWARP_CUDA_VERSION < 13000 && !defined(__CROSSWARP_CUB_UTIL_PTX_CUH)
#define __CROSSWARP_CUB_UTIL_PTX_CUH
#ifndef CUB_MAX
#define CUB_MAX(one, other) ((one) < (other) ? (other) : (one))
#endif
#ifndef CUB_MIN
#define CUB_MIN(one, other) ((other) < (one) ? (other) : (one))
#endif

#ifdef __CUDACC__
CUB_NAMESPACE_BEGIN
namespace __crosswarp_cuda_12 {
#define __CROSSWARP_OF_THREAD(name, special_register)                                                                  \
  __CROSSWARP_DEVICE unsigned name() {                                                                                 \
    unsigned value;                                                                                                    \
    asm volatile("mov.u32 %0, %%" special_register ";" : "=r"(value));                                                 \
    return value;                                                                                                      \
  }
__CROSSWARP_OF_THREAD(LaneId, "laneid")
__CROSSWARP_OF_THREAD(WarpId, "warpid")
__CROSSWARP_OF_THREAD(LaneMaskLt, "lanemask_lt")
__CROSSWARP_OF_THREAD(LaneMaskLe, "lanemask_le")
__CROSSWARP_OF_THREAD(LaneMaskGt, "lanemask_gt")
__CROSSWARP_OF_THREAD(LaneMaskGe, "lanemask_ge")
#undef __CROSSWARP_OF_THREAD

__CROSSWARP_DEVICE void CTA_SYNC() { __syncthreads(); }
__CROSSWARP_DEVICE int CTA_SYNC_AND(int predicate) { return __syncthreads_and(predicate); }
__CROSSWARP_DEVICE int CTA_SYNC_OR(int predicate) { return __syncthreads_or(predicate); }
__CROSSWARP_DEVICE void WARP_SYNC(unsigned mask) { __syncwarp(mask); }
__CROSSWARP_DEVICE int WARP_ANY(int predicate, unsigned mask) { return __any_sync(mask, predicate); }
__CROSSWARP_DEVICE int WARP_ALL(int predicate, unsigned mask) { return __all_sync(mask, predicate); }
__CROSSWARP_DEVICE int WARP_BALLOT(int predicate, unsigned mask) { return (int)__ballot_sync(mask, predicate); }
__CROSSWARP_DEVICE void ThreadTrap() { __trap(); }

template <class Number, class Divisor>
__host__ __device__ constexpr Number DivideAndRoundUp(Number number, Divisor divisor) {
  return static_cast<Number>((number / divisor) + (number % divisor != 0));
}
} // namespace __crosswarp_cuda_12
using namespace __crosswarp_cuda_12;
CUB_NAMESPACE_END
#endif
#endif
