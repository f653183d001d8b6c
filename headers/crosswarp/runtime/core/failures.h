// Turns a kernel's report of a failed assert or a trap into CUDA's messages and its sticky error.
#pragma once
#include <crosswarp/runtime/core/process.h>

__CROSSWARP_COLD cudaError_t __crosswarp_announce_failure(void) {
  struct __crosswarp_failures *failures = __crosswarp_joined->failures;
  const int error = __atomic_load_n(&failures->error, __ATOMIC_ACQUIRE);
  if (error) __atomic_store_n(&__crosswarp_joined->sticky_error, error, __ATOMIC_RELEASE);
  for (int i = 0; i < __CROSSWARP_ASSERTIONS; i++) {
    struct __crosswarp_assertion *at = &failures->assertions[i];
    if (!__atomic_exchange_n(&at->is_written, 0, __ATOMIC_ACQUIRE)) continue;
    __crosswarp_dprintf(2, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", at->file,
                        at->line, at->function, at->block[0], at->block[1], at->block[2], at->thread[0], at->thread[1],
                        at->thread[2], at->condition);
  }
  return (cudaError_t)error;
}

// The caller has joined the process's state.
__CROSSWARP_API cudaError_t __crosswarp_kernel_failure(void) {
  return __builtin_expect(__atomic_load_n(&__crosswarp_joined->failures->error, __ATOMIC_RELAXED), 0)
             ? __crosswarp_announce_failure()
             : cudaSuccess;
}
