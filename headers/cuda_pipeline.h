// nvcuda::experimental::pipeline, the forerunner of cuda::pipeline. Its copies are complete when they return.
#pragma once
#pragma clang system_header
#include <cuda_awbarrier.h>
#include <cuda_pipeline_primitives.h>

#ifdef __CUDACC__
namespace nvcuda {
namespace experimental {

template <size_t _Count, class _Tp> __device__ auto segment(_Tp *__pointer) -> _Tp (*)[_Count] {
  return reinterpret_cast<_Tp(*)[_Count]>(__pointer);
}

class pipeline {
  size_t __batches = 0;

public:
  __device__ pipeline() {}
  pipeline(const pipeline &) = delete;
  pipeline &operator=(const pipeline &) = delete;

  __device__ size_t commit() { return __batches++; }
  __device__ void commit_and_wait() { commit(); }
  __device__ void wait(size_t) {}
  template <unsigned> __device__ void wait_prior() {}

  // An awbarrier, or a cuda::barrier of block scope.
  template <class _Barrier> __device__ void arrive_on(_Barrier &__barrier) {
    static_assert(sizeof(_Barrier) == sizeof(__mbarrier_t), "arrive_on takes a barrier of block scope");
    __pipeline_arrive_on(reinterpret_cast<__mbarrier_t *>(&__barrier));
  }
};

template <class _Tp> __device__ void memcpy_async(_Tp &__to, const _Tp &__from, pipeline &) {
  if constexpr (__is_trivially_copyable(_Tp))
    __builtin_memcpy(&__to, &__from, sizeof(_Tp));
  else
    __to = __from;
}

template <class _Tp, size_t _To, size_t _From>
__device__ void memcpy_async(_Tp (*__to)[_To], const _Tp (*__from)[_From], pipeline &) {
  static_assert(sizeof *__to == 4 || sizeof *__to == 8 || sizeof *__to == 16, "a segment has 4, 8 or 16 bytes");
  static_assert(_From <= _To, "the source is longer than the destination");
  auto *__aligned_to = static_cast<_Tp *>(__builtin_assume_aligned(__to, sizeof *__to));
  auto *__aligned_from = static_cast<const _Tp *>(__builtin_assume_aligned(__from, sizeof *__to));
  for (size_t __i = 0; __i < _To; __i++) __aligned_to[__i] = __i < _From ? __aligned_from[__i] : _Tp();
}

} // namespace experimental
} // namespace nvcuda
#endif
