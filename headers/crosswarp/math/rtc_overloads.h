// The overloads that NVRTC has in place of <cmath>'s.
#pragma once

#pragma push_macro("T")
#pragma push_macro("EXTRA")
#pragma push_macro("PLAIN")
#undef T
#undef EXTRA
#undef PLAIN
// These differ from their twins for doubles only in their results, or CUDA has no such overload.
#define __CROSSWARP_LACKS_nan ,
#define __CROSSWARP_LACKS_norm ,
#define __CROSSWARP_SECOND(first, second, ...) second
#define __CROSSWARP_CHOOSE(...) __CROSSWARP_SECOND(__VA_ARGS__)
#define __CROSSWARP_NOTHING(...)
#define __CROSSWARP_OVERLOAD(name, body, result, parameters)                                                           \
  __device__ result name parameters noexcept __asm__("__nv_" #body "f");
#define T float
#define PLAIN(name, ...)                                                                                               \
  __CROSSWARP_CHOOSE(__CROSSWARP_LACKS_##name __CROSSWARP_NOTHING, __CROSSWARP_OVERLOAD, )(name, __VA_ARGS__)
#define EXTRA __CROSSWARP_NOTHING
#include "functions.def"
#undef T
#undef EXTRA
#undef PLAIN
#pragma pop_macro("T")
#pragma pop_macro("EXTRA")
#pragma pop_macro("PLAIN")

__device__ long abs(long) noexcept __asm__("__nv_llabs");
__device__ long long abs(long long) noexcept __asm__("__nv_llabs");

#define __CROSSWARP_FOR_REAL(Real)                                                                                     \
  __CROSSWARP_DEVICE Real abs(Real __x) { return __builtin_elementwise_abs(__x); }                                     \
  __CROSSWARP_DEVICE Real pow(Real __x, int __n) { return pow(__x, (Real)__n); }                                       \
  __CROSSWARP_DEVICE bool isfinite(Real __x) { return __builtin_isfinite(__x); }                                       \
  __CROSSWARP_DEVICE bool isinf(Real __x) { return __builtin_isinf(__x); }                                             \
  __CROSSWARP_DEVICE bool isnan(Real __x) { return __builtin_isnan(__x); }                                             \
  __CROSSWARP_DEVICE bool signbit(Real __x) { return __builtin_signbit(__x); }
__CROSSWARP_FOR_REAL(float)
__CROSSWARP_FOR_REAL(double)
#undef __CROSSWARP_FOR_REAL
