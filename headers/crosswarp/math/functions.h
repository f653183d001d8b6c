// Declares the device side of the functions in functions.def, beside the C library's host functions of the same names.
#pragma once

#pragma push_macro("T")
#pragma push_macro("EXTRA")
#pragma push_macro("PLAIN")
#undef T
#undef EXTRA
#undef PLAIN

#define T double
#define PLAIN(name, body, result, parameters)                                                                          \
  extern "C" __device__ result name parameters noexcept __asm__("__nv_" #body);
#define EXTRA PLAIN
#include "functions.def"
#undef T
#undef EXTRA
#undef PLAIN

#define T float
#define PLAIN(name, body, result, parameters)                                                                          \
  extern "C" __device__ result name##f parameters noexcept __asm__("__nv_" #body "f");
#define EXTRA(name, body, result, parameters)                                                                          \
  PLAIN(name, body, result, parameters)                                                                                \
  __device__ result name parameters noexcept __asm__("__nv_" #body "f");
#include "functions.def"
#undef T
#undef EXTRA
#undef PLAIN

#pragma pop_macro("T")
#pragma pop_macro("EXTRA")
#pragma pop_macro("PLAIN")

extern "C" {
__device__ int abs(int) noexcept __asm__("__nv_abs");
__device__ long labs(long) noexcept __asm__("__nv_llabs");
__device__ long long llabs(long long) noexcept __asm__("__nv_llabs");

// glibc's own names for the classification macros.
__device__ int __finite(double) noexcept __asm__("__nv_isfinited");
__device__ int __finitef(float) noexcept __asm__("__nv_finitef");
__device__ int __isinf(double) noexcept __asm__("__nv_isinfd");
__device__ int __isinff(float) noexcept __asm__("__nv_isinff");
__device__ int __isnan(double) noexcept __asm__("__nv_isnand");
__device__ int __isnanf(float) noexcept __asm__("__nv_isnanf");
__device__ int __signbit(double) noexcept __asm__("__nv_signbitd");
__device__ int __signbitf(float) noexcept __asm__("__nv_signbitf");
}
