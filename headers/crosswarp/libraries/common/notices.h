// Messages that a process prints once, however many of its files and calls meet their cause.
#pragma once
#include <crosswarp/runtime/core/hip.h>

// The same text has the same key in every file and shared library.
__CROSSWARP_API const void *__crosswarp_notice_key(const char *text) {
  size_t hash = 0;
  while (*text) hash = hash * 1000003 + (unsigned char)*text++;
  return (const void *)(hash | 1);
}

__CROSSWARP_API int __crosswarp_was_said(const char *text) {
  return __crosswarp_find(__CROSSWARP_NOTICE, __crosswarp_notice_key(text)) != NULL;
}

__CROSSWARP_COLD void __crosswarp_say_once(const char *text, const char *detail) {
  const int unsaid = 0;
  int *said = (int *)__crosswarp_remember(__CROSSWARP_NOTICE, __crosswarp_notice_key(text), __CROSSWARP_NO_DEVICE,
                                          &unsaid, sizeof unsaid);
  if (said && __atomic_exchange_n(said, 1, __ATOMIC_RELAXED)) return;
  __crosswarp_dprintf(2, "crosswarp: %s: %s\n", text, detail);
}
