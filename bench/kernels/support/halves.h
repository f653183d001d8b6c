// Half precision, for the kernels that use it.
#pragma once
#include "bench/kernels/support/harness.h"
#ifdef BENCH_HIP
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif

inline Array<__half> random_halves(size_t count) {
  return {count, [](size_t) { return __float2half(random_float()); }};
}
