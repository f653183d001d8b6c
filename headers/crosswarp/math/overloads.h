// The overloads that CUDA adds to C++: min and max of mixed types, and what <cmath> has for the host alone.
#pragma once

#ifndef __CUDACC_RTC__
// NOLINTBEGIN(bugprone-std-namespace-modification): CUDA has these there.
namespace std {

using ::abs;
using ::labs;
using ::llabs;
__device__ long abs(long) noexcept __asm__("__nv_llabs");
__device__ long long abs(long long) noexcept __asm__("__nv_llabs");
__device__ float frexp(float, int *) noexcept __asm__("__nv_frexpf");
__device__ float modf(float, float *) noexcept __asm__("__nv_modff");
__device__ float remquo(float, float, int *) noexcept __asm__("__nv_remquof");
} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
using std::abs;
using std::frexp;
using std::modf;
using std::remquo;
#endif

__CROSSWARP_MATH_INLINE double copysign(double __x, float __y) { return __builtin_copysign(__x, __y); }
__CROSSWARP_MATH_INLINE double copysign(float __x, double __y) { return __builtin_copysign(__x, __y); }

#define __CROSSWARP_INTEGER_ORDER(lesser, greater, Result, A, B)                                                       \
  __CROSSWARP_MATH_INLINE Result(lesser)(A __a, B __b) { return __builtin_elementwise_min((Result)__a, (Result)__b); } \
  __CROSSWARP_MATH_INLINE Result(greater)(A __a, B __b) { return __builtin_elementwise_max((Result)__a, (Result)__b); }
#define __CROSSWARP_INTEGER_ORDERS(Signed)                                                                             \
  __CROSSWARP_INTEGER_ORDER(min, max, Signed, Signed, Signed)                                                          \
  __CROSSWARP_INTEGER_ORDER(min, max, unsigned Signed, unsigned Signed, unsigned Signed)                               \
  __CROSSWARP_INTEGER_ORDER(min, max, unsigned Signed, unsigned Signed, Signed)                                        \
  __CROSSWARP_INTEGER_ORDER(min, max, unsigned Signed, Signed, unsigned Signed)
#define __CROSSWARP_FLOAT_ORDER(suffix, Result, A, B)                                                                  \
  __CROSSWARP_MATH_INLINE Result(min)(A __a, B __b) { return __builtin_fmin##suffix(__a, __b); }                       \
  __CROSSWARP_MATH_INLINE Result(max)(A __a, B __b) { return __builtin_fmax##suffix(__a, __b); }

__CROSSWARP_INTEGER_ORDERS(int)
__CROSSWARP_INTEGER_ORDERS(long)
__CROSSWARP_INTEGER_ORDERS(long long)
__CROSSWARP_INTEGER_ORDER(umin, umax, unsigned, unsigned, unsigned)
__CROSSWARP_INTEGER_ORDER(llmin, llmax, long long, long long, long long)
__CROSSWARP_INTEGER_ORDER(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
__CROSSWARP_FLOAT_ORDER(f, float, float, float)
__CROSSWARP_FLOAT_ORDER(, double, double, double)
__CROSSWARP_FLOAT_ORDER(, double, float, double)
__CROSSWARP_FLOAT_ORDER(, double, double, float)

#undef __CROSSWARP_INTEGER_ORDER
#undef __CROSSWARP_INTEGER_ORDERS
#undef __CROSSWARP_FLOAT_ORDER
