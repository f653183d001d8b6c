// Denormals, contraction, division and square root behave as with nvcc, by default and under each of its switches.
#include "tests/support/check.h"
#include <cuda_fp16.h>

#ifdef CROSSWARP_USE_FAST_MATH
constexpr bool FAST = true;
#else
constexpr bool FAST = false;
#endif
#ifdef CROSSWARP_FTZ
constexpr bool FLUSHES = CROSSWARP_FTZ;
#else
constexpr bool FLUSHES = FAST;
#endif
#ifndef FUSES
#define FUSES 1
#endif

enum { COUNT = 512 };

struct Inputs {
  float one, near_one[3], denormal, least_normal, nan, infinity, hundred;
  double double_denormal, double_near_one;
  half half_near_one;
  float spread[COUNT + 1];
};

struct Outputs {
  float fused, product_kept, sum_kept, half_kept;
  double double_kept, double_denormal;
  float denormal_sum, halved, denormal_root, denormal_exp, ieee_fma, ieee_fma_up, rounded_up;
  int nan_seen, infinity_seen;
  float unreordered, power_of_negative;
  float quotient[COUNT], exact_quotient[COUNT], root[COUNT], exact_root[COUNT], sine[COUNT], fast_sine[COUNT];
};

__global__ void compute(const Inputs *in, Outputs *out) {
  const int i = threadIdx.x;
  const float x = in->spread[i], y = in->spread[i + 1];
  out->quotient[i] = x / y;
  out->exact_quotient[i] = __fdiv_rn(y, x);
  out->root[i] = std::sqrt(x);
  out->exact_root[i] = __fsqrt_rn(y);
  out->sine[i] = std::sin(x);
  out->fast_sine[i] = __sinf(x);
  if (i) return;
  const float *near_one = in->near_one;
  out->fused = near_one[0] * near_one[0] - in->one;
  out->product_kept = __fmul_rn(near_one[1], near_one[1]) - in->one;
  out->sum_kept = __fadd_rn(near_one[2] * near_one[2], -in->one);
  out->double_kept = __dmul_rn(in->double_near_one, in->double_near_one) - in->one;
  out->half_kept = __hsub(__hmul_rn(in->half_near_one, in->half_near_one), half(in->one));
  out->double_denormal = in->double_denormal * 2;
  out->denormal_sum = in->denormal + in->denormal;
  out->halved = in->least_normal / 2;
  out->denormal_root = sqrtf(in->denormal);
  out->denormal_exp = __expf(-in->hundred);
  out->ieee_fma = __fmaf_ieee_rn(in->denormal, 3, in->denormal);
  out->ieee_fma_up = __fmaf_ieee_ru(in->denormal, in->denormal, in->denormal);
  out->rounded_up = __fdiv_ru(in->least_normal, 1e30F);
  out->nan_seen = isnan(in->nan * in->one);
  out->infinity_seen = isinf(in->infinity + in->one);
  out->unreordered = (in->one + 1e10F) - 1e10F;
  out->power_of_negative = powf(-in->one, in->hundred);
}

static int bits(float x) {
  int result;
  memcpy(&result, &x, sizeof x);
  return result;
}

int main() {
  Inputs *in = zeroed<Inputs>(1);
  Outputs *out = zeroed<Outputs>(1);
  const float near_one = 1 + 0x1p-12F;
  *in = {1,           {near_one, near_one, near_one},
         0x1p-140F,   0x1p-126F,
         NAN,         INFINITY,
         100,         0x1p-1070,
         1 + 0x1p-27, half(1 + 0x1p-6F),
         {}};
  for (int i = 0; i <= COUNT; i++) in->spread[i] = 0.37F + float(i * 7919 % 1009) / 379;
  compute<<<1, COUNT>>>(in, out);
  finish();

  NEAR(out->fused, FUSES ? 0x1p-11 + 0x1p-24 : 0x1p-11, 0);
  NEAR(out->product_kept, 0x1p-11, 0);
  NEAR(out->sum_kept, 0x1p-11, 0);
  NEAR(out->double_kept, 0x1p-26, 0);
  NEAR(out->half_kept, 0x1p-5, 0);

  NEAR(out->double_denormal, 0x1p-1069, 0);
  NEAR(out->denormal_sum, FLUSHES ? 0 : 0x1p-139, 0);
  NEAR(out->halved, FLUSHES ? 0 : 0x1p-127, 0);
  NEAR(out->denormal_root, FLUSHES ? 0 : 0x1p-70, 0);
  NEAR(out->denormal_exp, FLUSHES ? 0 : exp(-100.0), FLUSHES ? 0 : 0x1p-149);
  NEAR(out->rounded_up, FLUSHES ? 0 : 0x1p-149, 0);
  NEAR(out->ieee_fma, 0x1p-138, 0);
  NEAR(out->ieee_fma_up, 0x1p-140 + 0x1p-149, 0);

  // --use_fast_math is not -ffast-math.
  EQ(out->nan_seen, 1);
  EQ(out->infinity_seen, 1);
  NEAR(out->unreordered, 0, 0);
  EQ(isnan(out->power_of_negative), FAST);

  for (int i = 0; i < COUNT; i++) {
    const float x = in->spread[i], y = in->spread[i + 1];
#if defined(CROSSWARP_USE_FAST_MATH) || defined(CROSSWARP_PREC_DIV)
    const int division_ulps = 2, root_ulps = 1;
#else
    const int division_ulps = 0, root_ulps = 0;
#endif
    NEAR(bits(out->quotient[i]), bits(x / y), division_ulps);
    NEAR(bits(out->root[i]), bits(sqrtf(x)), root_ulps);
    EQ(bits(out->exact_quotient[i]), bits(y / x));
    EQ(bits(out->exact_root[i]), bits(sqrtf(y)));
    NEAR(bits(out->sine[i]), FAST ? bits(out->fast_sine[i]) : bits(float(sin(double(x)))), FAST ? 0 : 2);
  }
  return verdict();
}
