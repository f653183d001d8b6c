// The approximations behind __sinf and its family, each a step or two around one hardware instruction.
//
// The instructions flush denormals. CUDA's intrinsics do so only under -ftz, so otherwise they scale around them.
#include "intrinsics/math/numbers.h"

static const float LOG2_E = 0x1.715476p+0F;

float __nv_fast_sinf(float x) { return __builtin_amdgcn_sinf(x * 0x1.45f306p-3F); }
float __nv_fast_cosf(float x) { return __builtin_amdgcn_cosf(x * 0x1.45f306p-3F); }
float __nv_fast_tanf(float x) { return __nv_fast_sinf(x) * __builtin_amdgcn_rcpf(__nv_fast_cosf(x)); }

void __nv_fast_sincosf(float x, float *sine, float *cosine) {
  *sine = __nv_fast_sinf(x);
  *cosine = __nv_fast_cosf(x);
}

// 2 to the power of x * factor. A result that would be denormal is the square of one that is not.
INLINE float scaled_exp2(float x, float factor) {
  const bool tiny = !flushes_denormals() && x < -126 / factor + 0x1p-8F;
  const float power = __builtin_amdgcn_exp2f(x * (tiny ? factor / 2 : factor));
  return tiny ? power * power : power;
}

float __nv_fast_expf(float x) { return scaled_exp2(x, LOG2_E); }
float __nv_fast_exp10f(float x) { return scaled_exp2(x, 0x1.a934f0p+1F); }

float __nv_fast_log2f(float x) { return __builtin_log2f(x); }
float __nv_fast_logf(float x) { return __builtin_log2f(x) * 0x1.62e430p-1F; }
float __nv_fast_log10f(float x) { return __builtin_log2f(x) * 0x1.344136p-2F; }
float __nv_fast_powf(float x, float y) { return __builtin_exp2f(y * __builtin_log2f(x)); }

float __nv_fast_tanhf(float x) {
  const float size = __builtin_fabsf(x);
  const float far = __builtin_fmaf(-2, __builtin_amdgcn_rcpf(__builtin_amdgcn_exp2f(size * (2 * LOG2_E)) + 1), 1);
  return size < 0x1p-7F ? x : __builtin_copysignf(far, x);
}

float __nv_fast_fdividef(float x, float y) {
  const float scale = !flushes_denormals() && __builtin_fabsf(y) < 0x1p-126F ? 0x1p24F : 1;
  return x * scale * __builtin_amdgcn_rcpf(y * scale);
}

float __crosswarp_fast_sqrtf(float x) {
  const bool denormal = !flushes_denormals() && x < 0x1p-126F;
  return __builtin_amdgcn_sqrtf(x * (denormal ? 0x1p24F : 1)) * (denormal ? 0x1p-12F : 1);
}

// PTX's rcp.approx.ftz.f64, which reads and writes the upper word only.
double __nv_rcp64h(double x) {
  const uint64_t upper = 0xffffffff00000000;
  const double operand = BITS_AS(double, BITS_AS(uint64_t, x) & upper);
  if (__builtin_isnan(operand)) return BITS_AS(double, upper &INT64_MAX);
  if (__builtin_fabs(operand) < 0x1p-1022) return __builtin_copysign(__builtin_inf(), operand);
  if (__builtin_fabs(operand) > 0x1p1022) return __builtin_copysign(0, operand);
  return BITS_AS(double, (BITS_AS(uint64_t, __builtin_amdgcn_rcp(operand)) + 0x80000000) & upper);
}
