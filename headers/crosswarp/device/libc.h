// The parts of the C and C++ libraries that CUDA offers on the device.
#pragma once
#include <crosswarp/primitives.h>
#include <crosswarp/qualifiers.h>
#ifndef __CUDACC_RTC__
#include <stddef.h>
#endif

extern "C" {
// plugin/lower/lower_printf.c turns a call into a message to the host.
__device__ int printf(const char *format, ...);

__device__ void *__crosswarp_allocate(size_t size, size_t alignment);
__device__ void __crosswarp_release(void *memory);

__CROSSWARP_DEVICE void *malloc(size_t size) { return __crosswarp_allocate(size, 0); }
__CROSSWARP_DEVICE void *__nv_aligned_device_malloc(size_t size, size_t alignment) {
  return __crosswarp_allocate(size, alignment);
}
__CROSSWARP_DEVICE void free(void *memory) { __crosswarp_release(memory); }
__CROSSWARP_DEVICE void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
__CROSSWARP_DEVICE void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

__CROSSWARP_DEVICE long clock() { return (long)__crosswarp_clock(); }
__CROSSWARP_DEVICE long long clock64() { return (long long)__crosswarp_clock(); }
__CROSSWARP_DEVICE void __nanosleep(unsigned nanoseconds) { __crosswarp_sleep(nanoseconds); }

__CROSSWARP_DEVICE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
__CROSSWARP_DEVICE void __brkpt() { __builtin_trap(); } // As on NVIDIA when no debugger is attached.

// The function behind glibc's assert.
__device__ __attribute__((noreturn, cold)) void __crosswarp_assert_fail(const char *condition, const char *file,
                                                                        unsigned line, const char *function);
__CROSSWARP_DEVICE __attribute__((noreturn)) void __assert_fail(const char *condition, const char *file, unsigned line,
                                                                const char *function) {
  __crosswarp_assert_fail(condition, file, line, function);
}

// The table of virtual functions of an abstract class names these.
__device__ __attribute__((weak, noreturn)) inline void __cxa_pure_virtual() { __builtin_trap(); }
__device__ __attribute__((weak, noreturn)) inline void __cxa_deleted_virtual() { __builtin_trap(); }
}

// libstdc++ checks its preconditions at -O0 through this function.
// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {
__CROSSWARP_DEVICE __attribute__((noreturn)) void
__glibcxx_assert_fail(const char *file, int line, const char *function, const char *condition) noexcept {
  __assert_fail(condition, file, line, function);
}
__CROSSWARP_DEVICE void __glibcxx_assert_fail() {} // Named only to fail a constant expression.
} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

#ifndef __CUDACC_RTC__
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>
#endif

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winline-new-delete"
// Inline, so that every file of a program may define them.
#define __CROSSWARP_NEW_AND_DELETE(NEW, DELETE)                                                                        \
  __device__ inline void *operator NEW(size_t size) { return __crosswarp_allocate(size ? size : 1, 0); }               \
  __device__ inline void operator DELETE(void *memory) noexcept { __crosswarp_release(memory); }                       \
  __device__ inline void operator DELETE(void *memory, size_t) noexcept { __crosswarp_release(memory); }
__CROSSWARP_NEW_AND_DELETE(new, delete)
__CROSSWARP_NEW_AND_DELETE(new[], delete[])
#undef __CROSSWARP_NEW_AND_DELETE

#ifndef __CUDACC_RTC__
__device__ inline void *operator new(size_t size, const std::nothrow_t &) noexcept { return operator new(size); }
__device__ inline void *operator new[](size_t size, const std::nothrow_t &) noexcept { return operator new[](size); }
__device__ inline void operator delete(void *memory, const std::nothrow_t &) noexcept { __crosswarp_release(memory); }
__device__ inline void operator delete[](void *memory, const std::nothrow_t &) noexcept { __crosswarp_release(memory); }
#endif

// From C++26 the library's own are constexpr, and so serve the device too.
#if !defined(__cpp_lib_constexpr_new) || __cpp_lib_constexpr_new < 202406L
__device__ inline void *operator new(size_t, void *place) noexcept { return place; }
__device__ inline void *operator new[](size_t, void *place) noexcept { return place; }
__device__ inline void operator delete(void *, void *) noexcept {}
__device__ inline void operator delete[](void *, void *) noexcept {}
#endif

#ifdef __cpp_aligned_new
#define __CROSSWARP_ALIGNED_NEW_AND_DELETE(NEW, DELETE)                                                                \
  __device__ inline void *operator NEW(size_t size, std::align_val_t alignment) {                                      \
    return __crosswarp_allocate(size ? size : 1, (size_t)alignment);                                                   \
  }                                                                                                                    \
  __device__ inline void operator DELETE(void *memory, std::align_val_t) noexcept { __crosswarp_release(memory); }     \
  __device__ inline void operator DELETE(void *memory, size_t, std::align_val_t) noexcept {                            \
    __crosswarp_release(memory);                                                                                       \
  }
__CROSSWARP_ALIGNED_NEW_AND_DELETE(new, delete)
__CROSSWARP_ALIGNED_NEW_AND_DELETE(new[], delete[])
#undef __CROSSWARP_ALIGNED_NEW_AND_DELETE
#endif
#pragma clang diagnostic pop
