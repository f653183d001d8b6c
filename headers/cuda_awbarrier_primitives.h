// The C interface to a barrier object in shared memory.
#pragma once
#pragma clang system_header
#ifndef __CUDACC_RTC__
#include <stdint.h>
#endif

typedef unsigned long __mbarrier_t;
typedef unsigned long __mbarrier_token_t;

#ifdef __CUDACC__
#define __CROSSWARP_BARRIER static __device__ __forceinline__

__CROSSWARP_BARRIER __host__ constexpr unsigned __mbarrier_maximum_count() { return (1U << 20) - 1; }

__CROSSWARP_BARRIER void __mbarrier_init(__mbarrier_t *__barrier, unsigned __expected_count) {
  __nvvm_mbarrier_init((long *)__barrier, (int)__expected_count);
}

__CROSSWARP_BARRIER void __mbarrier_inval(__mbarrier_t *__barrier) { __nvvm_mbarrier_inval((long *)__barrier); }

__CROSSWARP_BARRIER __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *__barrier) {
  return __nvvm_mbarrier_arrive((long *)__barrier);
}

__CROSSWARP_BARRIER __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *__barrier) {
  return __nvvm_mbarrier_arrive_drop((long *)__barrier);
}

__CROSSWARP_BARRIER bool __mbarrier_test_wait(__mbarrier_t *__barrier, __mbarrier_token_t __token) {
  return __nvvm_mbarrier_test_wait((long *)__barrier, (long)__token);
}

__CROSSWARP_BARRIER bool __mbarrier_test_wait_parity(__mbarrier_t *__barrier, bool __parity) {
  unsigned __is_complete;
  asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
               : "=r"(__is_complete)
               : "l"(__barrier), "r"((unsigned)__parity)
               : "memory");
  return __is_complete;
}

// The time is only the most that a thread may sleep. These answer at once.
__CROSSWARP_BARRIER bool __mbarrier_try_wait(__mbarrier_t *__barrier, __mbarrier_token_t __token, unsigned) {
  return __mbarrier_test_wait(__barrier, __token);
}

__CROSSWARP_BARRIER bool __mbarrier_try_wait_parity(__mbarrier_t *__barrier, bool __parity, unsigned) {
  return __mbarrier_test_wait_parity(__barrier, __parity);
}

__CROSSWARP_BARRIER unsigned __mbarrier_token_pending_count(__mbarrier_token_t __token) {
  unsigned __count;
  asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(__count) : "l"(__token));
  return __count;
}

#undef __CROSSWARP_BARRIER
#endif
