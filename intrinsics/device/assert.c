// A failed assert. The message goes to the host's stderr, since HIP aborts the process with stdout still buffered.
#include "headers/crosswarp/primitives.h"
#include <stdbool.h>
#include <stdint.h>

uint64_t __ockl_fprintf_stderr_begin(void);
uint64_t __ockl_fprintf_append_string_n(uint64_t message, const char *text, uint64_t size, uint32_t is_last);
uint64_t __ockl_fprintf_append_args(uint64_t message, uint32_t count, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                                    uint64_t, uint64_t, uint32_t is_last);

static __attribute__((noinline)) uint64_t append_text(uint64_t message, const char *text, bool is_last) {
  uint64_t size = 1;
  while (text[size - 1]) size++;
  return __ockl_fprintf_append_string_n(message, text, size, is_last);
}

__attribute__((noinline, cold, noreturn)) void __crosswarp_assert_fail(const char *condition, const char *file,
                                                                       unsigned line, const char *function) {
  uint64_t message = __ockl_fprintf_stderr_begin();
  message = append_text(message, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", false);
  message = append_text(message, file, false);
  message = __ockl_fprintf_append_args(message, 1, line, 0, 0, 0, 0, 0, 0, false);
  message = append_text(message, function, false);
  message = __ockl_fprintf_append_args(message, 6, __crosswarp_block_index(0), __crosswarp_block_index(1),
                                       __crosswarp_block_index(2), __crosswarp_thread_index(0),
                                       __crosswarp_thread_index(1), __crosswarp_thread_index(2), 0, false);
  append_text(message, condition, true);
  __builtin_trap();
}
