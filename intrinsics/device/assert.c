// A failed assert or a trap, which reports to the host and ends the wave: see failure_layout.h.
#include "headers/crosswarp/runtime/layouts/failure_layout.h"
#include "intrinsics/device/wave.h"
#include <stddef.h>

#define GLOBAL __attribute__((address_space(1)))

typedef GLOBAL struct __crosswarp_failures Failures;
typedef GLOBAL struct __crosswarp_assertion Assertion;

// plugin/lower/lower_failures.c defines it, when no optimiser can take it for a constant. A hidden declaration would
// hide that from the runtime too.
extern __attribute__((visibility("protected"))) GLOBAL struct __crosswarp_failure_link
    link __asm__(__CROSSWARP_FAILURE_LINK);

int __ockl_grid_is_valid(void);

// The host sets it before any launch, so it is a scalar load.
static inline Failures *failures_on_host(void) {
  return (Failures *)*(const __attribute__((address_space(4))) uintptr_t *)(uintptr_t)&link.failures;
}

// Before gfx942 and on RDNA 2 a grid's barrier is in hardware, where the other waves would wait for ever.
static inline bool may_end_alone(void) {
  const bool has_hardware_barrier = __oclc_ISA_version < 9400 || __oclc_ISA_version / 1000 == 10;
  return !has_hardware_barrier || !__ockl_grid_is_valid();
}

static inline void report(Failures *failures, int error) {
  if (!__scoped_atomic_load_n(&failures->error, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM))
    __scoped_atomic_store_n(&failures->error, error, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
}

// plugin/lower/lower_failures.c calls the next four. Code that another runtime has loaded can only trap.
void __crosswarp_report_trap(void) {
  Failures *failures = failures_on_host();
  if (!failures) __builtin_trap();
  report(failures, __CROSSWARP_TRAPPED);
  __scoped_atomic_store_n(&link.has_failed, 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

// Comes before a trap, and returns only if that must do the work.
void __crosswarp_end_wave(unsigned grid_may_meet) {
  if (!failures_on_host()) return;
  __crosswarp_report_trap();
  if (!grid_may_meet || may_end_alone()) __builtin_amdgcn_endpgm();
}

void __crosswarp_end_wave_if_failed(unsigned grid_may_meet) {
  const unsigned has_failed = __scoped_atomic_load_n(&link.has_failed, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  if (__builtin_expect(!__builtin_amdgcn_readfirstlane(has_failed), 1)) return;
  __crosswarp_end_wave(grid_may_meet);
  __builtin_trap();
}

// Gives 0, which no optimiser can know.
unsigned __crosswarp_never(void) { return (uintptr_t)failures_on_host() == 1; }

static void copy_text(GLOBAL char *to, size_t room, const char *text) {
  size_t size = 0;
#pragma nounroll
  for (; size + 1 < room && text[size]; size++) to[size] = text[size];
  to[size] = 0;
}

// Each code object counts for itself, so only the first that fails may write. In CUDA no later kernel would have run.
static Assertion *claim_assertion(Failures *failures) {
  GLOBAL uintptr_t *reporter = (GLOBAL uintptr_t *)&failures->reporter;
  const uintptr_t first = __scoped_atomic_load_n(reporter, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
  if (first && first != (uintptr_t)&link) return 0;
  __scoped_atomic_store_n(reporter, (uintptr_t)&link, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
  const unsigned index = __scoped_atomic_fetch_add(&link.assertions, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  return index < __CROSSWARP_ASSERTIONS ? &failures->assertions[index] : 0;
}

static void report_assertion(const char *condition, const char *file, unsigned line, const char *function) {
  Failures *failures = failures_on_host();
  if (!failures) return;
  Assertion *assertion = claim_assertion(failures);
  if (assertion) {
    assertion->line = line;
    assertion->block[0] = __crosswarp_block_index(0), assertion->thread[0] = __crosswarp_thread_index(0);
    assertion->block[1] = __crosswarp_block_index(1), assertion->thread[1] = __crosswarp_thread_index(1);
    assertion->block[2] = __crosswarp_block_index(2), assertion->thread[2] = __crosswarp_thread_index(2);
    copy_text(assertion->condition, sizeof assertion->condition, condition);
    copy_text(assertion->file, sizeof assertion->file, file);
    copy_text(assertion->function, sizeof assertion->function, function);
    __scoped_atomic_store_n(&assertion->is_written, 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_SYSTEM);
  }
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  report(failures, __CROSSWARP_ASSERT_FAILED);
}

__attribute__((noinline, cold, noreturn)) void __crosswarp_assert_fail(const char *condition, const char *file,
                                                                       unsigned line, const char *function) {
  report_assertion(condition, file, line, function);
  __builtin_trap();
}

// PTX's system call, which a program declares for itself.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
void __assertfail(const char *condition, const char *file, unsigned line, const char *function, unsigned long width) {
  (void)width;
  __crosswarp_assert_fail(condition, file, line, function);
}
