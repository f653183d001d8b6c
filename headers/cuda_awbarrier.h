// nvcuda::experimental::awbarrier, the forerunner of cuda::barrier.
#pragma once
#pragma clang system_header
#include <cuda_awbarrier_primitives.h>

#ifdef __CUDACC__
namespace nvcuda {
namespace experimental {

class awbarrier {
  __mbarrier_t __state;

  template <class _Test> static __device__ bool __poll(unsigned __cycles, _Test __test) {
    for (const long long __start = clock64(); clock64() - __start < __cycles;)
      if (__test()) return true;
    return __test();
  }

public:
  class arrival_token {
    friend awbarrier;
    __mbarrier_token_t __token;
    __device__ arrival_token(__mbarrier_token_t __value) : __token(__value) {}

  public:
    arrival_token() = default;
    __device__ unsigned pending_count() const { return __mbarrier_token_pending_count(__token); }
  };

  awbarrier() = default;
  awbarrier(const awbarrier &) = delete;
  awbarrier &operator=(const awbarrier &) = delete;

  static __host__ __device__ constexpr unsigned max() { return __mbarrier_maximum_count(); }

  __device__ arrival_token arrive() { return __mbarrier_arrive(&__state); }
  __device__ arrival_token arrive_and_drop() { return __mbarrier_arrive_and_drop(&__state); }
  __device__ void arrive_and_wait() { wait(arrive()); }

  __device__ void wait(arrival_token __arrival) {
    while (!__mbarrier_test_wait(&__state, __arrival.__token)) {
    }
  }

  __device__ bool timed_wait(arrival_token __arrival, unsigned __cycles) {
    return __poll(__cycles, [&] { return __mbarrier_test_wait(&__state, __arrival.__token); });
  }

  __device__ bool timed_wait_parity(bool __parity, unsigned __cycles) {
    return __poll(__cycles, [&] { return __mbarrier_test_wait_parity(&__state, __parity); });
  }

  __device__ bool try_wait(arrival_token __arrival, unsigned __nanoseconds) {
    return __mbarrier_try_wait(&__state, __arrival.__token, __nanoseconds);
  }

  __device__ bool try_wait_parity(bool __parity, unsigned __nanoseconds) {
    return __mbarrier_try_wait_parity(&__state, __parity, __nanoseconds);
  }

  friend __device__ void init(awbarrier *__barrier, unsigned __expected_count);
  friend __device__ void inval(awbarrier *__barrier);
};

__device__ inline void init(awbarrier *__barrier, unsigned __expected_count) {
  __mbarrier_init(&__barrier->__state, __expected_count);
}
__device__ inline void inval(awbarrier *__barrier) { __mbarrier_inval(&__barrier->__state); }

} // namespace experimental
} // namespace nvcuda
#endif
