// Tells our handles from foreign ones: those that HIP code in the process has made with AMD's libraries.
//
// Each of ours starts with a mark. Nothing is remembered about a foreign one, since its owner may change it, or destroy
// it and get the address again, between any two calls.
#pragma once
#include <crosswarp/runtime/types/config.h>

// It is no address, and no small number.
#define __CROSSWARP_OWN_HANDLE 0xc7055a79e1d4b3f1ULL

__CROSSWARP_API int __crosswarp_is_foreign(const void *handle) {
  unsigned long long mark = __CROSSWARP_OWN_HANDLE;
  if (handle) __builtin_memcpy(&mark, handle, sizeof mark);
  return __builtin_expect(mark != __CROSSWARP_OWN_HANDLE, 0) != 0;
}

// Comes before one of ours is freed, since a foreign handle may get its memory.
__CROSSWARP_API void __crosswarp_unmark(void *handle) {
  if (handle) *(volatile unsigned long long *)handle = 0;
}
