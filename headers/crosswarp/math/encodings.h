// Conversions of the small float formats, on their bits: intrinsics/math/ on the device, formats.h on the host.
#pragma once

#include "../qualifiers.h"
#include "formats.h"

#ifdef __cplusplus
extern "C++" {

#if defined(__CUDACC__) && __CROSSWARP_CLANG
#define __CROSSWARP_DEVICE_CODE
#define __CROSSWARP_ENCODING(result, name, parameters, on_host)                                                        \
  __device__ result __crosswarp_##name parameters noexcept __asm__("__crosswarp_" #name);                              \
  inline result __crosswarp_##name parameters noexcept { return on_host; }
#else
#define __CROSSWARP_ENCODING(result, name, parameters, on_host)                                                        \
  inline result __crosswarp_##name parameters noexcept { return on_host; }
#endif

#define __CROSSWARP_ENCODINGS(format, exponent_bits)                                                                   \
  __CROSSWARP_ENCODING(float, format##_to_f32, (unsigned short __x), __crosswarp_decode_##format(__x))                 \
  __CROSSWARP_ENCODING(unsigned short, f32_to_##format, (float __x, int __rounding),                                   \
                       __crosswarp_encode16(__x, exponent_bits, __rounding))                                           \
  __CROSSWARP_ENCODING(unsigned short, f64_to_##format, (double __x, int __rounding),                                  \
                       __crosswarp_encode16(__crosswarp_f64_to_odd(__x), exponent_bits, __rounding))                   \
  __CROSSWARP_ENCODING(unsigned short, s64_to_##format, (long long __x, int __rounding),                               \
                       __crosswarp_encode16(__crosswarp_s64_to_odd(__x), exponent_bits, __rounding))                   \
  __CROSSWARP_ENCODING(unsigned short, u64_to_##format, (unsigned long long __x, int __rounding),                      \
                       __crosswarp_encode16(__crosswarp_u64_to_odd(__x), exponent_bits, __rounding))

__CROSSWARP_ENCODINGS(f16, 5)
__CROSSWARP_ENCODINGS(bf16, 8)
__CROSSWARP_ENCODING(unsigned char, f32_to_e4m3, (float __x, int __saturate), __crosswarp_encode8(__x, 4, __saturate))
__CROSSWARP_ENCODING(unsigned char, f32_to_e5m2, (float __x, int __saturate), __crosswarp_encode8(__x, 5, __saturate))
__CROSSWARP_ENCODING(unsigned short, e5m2_to_f16, (unsigned char __x),
                     (unsigned short)((__x & 0x7f) > 0x7c ? 0x7fff : __x << 8))
__CROSSWARP_ENCODING(unsigned short, e4m3_to_f16, (unsigned char __x), __crosswarp_widen_e4m3(__x))

#undef __CROSSWARP_ENCODING
#undef __CROSSWARP_ENCODINGS

// Truncates and saturates. NaN gives 0, except in 64 bits, where it gives just the top bit.
template <class __Integer> __CROSSWARP_FORMAT_INLINE __Integer __crosswarp_saturate(float __x) {
  const int __has_sign = (__Integer)-1 < (__Integer)1;
  const unsigned long long __top_bit = 1ULL << (8 * sizeof(__Integer) - 1);
  const __Integer __least = (__Integer)(__has_sign ? __top_bit : 0);
  const __Integer __most = (__Integer)~__least;
#ifdef __CUDA_ARCH__
  // A cast saturates on the device.
  if (sizeof(__Integer) >= sizeof(int)) return (__Integer)__x;
  return (__Integer)__builtin_elementwise_min(__builtin_elementwise_max((int)__x, (int)__least), (int)__most);
#else
  if (__builtin_isnan(__x)) return (__Integer)(sizeof(__Integer) == 8 ? __top_bit : 0);
  if (__x <= (float)__least) return __least;
  return __x >= (float)__most ? __most : (__Integer)__x;
#endif
}
}
#endif
