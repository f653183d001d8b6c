// The elementary functions of half and bfloat16, on their bits. ocml has the first; the second go through float.
#include "intrinsics/math/numbers.h"

uint16_t __crosswarp_f32_to_bf16(float, int rounding);
float __crosswarp_fast_sqrtf(float);
float __nv_fast_expf(float);
float __nv_fast_exp10f(float);
float __nv_fast_logf(float);
float __nv_fast_log10f(float);
float __nv_cosf(float);
float __nv_exp2f(float);
float __nv_log2f(float);
float __nv_rsqrtf(float);
float __nv_sinf(float);
float __nv_tanhf(float);

#define BFLOAT(name, in_float)                                                                                         \
  uint16_t __crosswarp_bf16_##name(uint16_t x) {                                                                       \
    return __crosswarp_f32_to_bf16(in_float(__crosswarp_decode_bf16(x)), RN);                                          \
  }
#define HALF(name, formula)                                                                                            \
  _Float16 __ocml_##name##_f16(_Float16);                                                                              \
  uint16_t __crosswarp_f16_##name(uint16_t bits) {                                                                     \
    const _Float16 x = BITS_AS(_Float16, bits);                                                                        \
    return BITS_AS(uint16_t, formula);                                                                                 \
  }
#define BOTH(name, in_float) HALF(name, __ocml_##name##_f16(x)) BFLOAT(name, in_float)

BOTH(ceil, __builtin_ceilf)
BOTH(cos, __nv_cosf)
BOTH(exp, __nv_fast_expf)
BOTH(exp10, __nv_fast_exp10f)
BOTH(exp2, __nv_exp2f)
BOTH(floor, __builtin_floorf)
BOTH(log, __nv_fast_logf)
BOTH(log10, __nv_fast_log10f)
BOTH(log2, __nv_log2f)
BOTH(rint, __builtin_rintf)
BOTH(rsqrt, __nv_rsqrtf)
BOTH(sin, __nv_sinf)
BOTH(sqrt, __crosswarp_fast_sqrtf)
BOTH(trunc, __builtin_truncf)

// ocml loses the sign of zero.
HALF(tanh, __builtin_copysignf16(__ocml_tanh_f16(x), x))
BFLOAT(tanh, __nv_tanhf)

INLINE float reciprocal(float x) { return 1 / x; }
BFLOAT(rcp, reciprocal)

_Float16 half_reciprocal(_Float16) __asm__("llvm.amdgcn.rcp.f16");
uint16_t __crosswarp_f16_rcp(uint16_t x) { return BITS_AS(uint16_t, half_reciprocal(BITS_AS(_Float16, x))); }
