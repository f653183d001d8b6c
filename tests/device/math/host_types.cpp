// Prints a digest of each host function of the small float types, over all their values. It builds with any compiler,
// against our headers or NVIDIA's.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuComplex.h>
#include <cuda_fp8.h>
#if __has_include(<cuda_fp4.h>)
#include <cuda_fp4.h>
#endif
#include <math_constants.h>

template <class To, class From> static To as(From from) {
  To to = To();
  memcpy((void *)&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

// The sign and payload of a NaN are not promised.
static uint64_t key(double x) { return std::isnan(x) ? 1 : as<uint64_t>(x); }
static uint64_t key(float x) { return key(double(x)); }
static uint64_t key(__half x) { return key(__half2float(x)); }
static uint64_t key(__nv_bfloat16 x) { return key(__bfloat162float(x)); }
static uint64_t key(__nv_fp8_e4m3 x) { return key(float(x)); }
static uint64_t key(__nv_fp8_e5m2 x) { return key(float(x)); }
template <class T> static uint64_t key(T x) { return as<uint64_t>(x); }

struct Operands {
  uint64_t n;
  float f;
  double d;
  __half h, g;
  __nv_bfloat16 b, c;
};

static Operands operands(uint32_t i) {
  const uint64_t mixed = (i + 1ULL) * 0x9e3779b97f4a7c15;
  const uint32_t tails[] = {0, 1, 0x1000, 0x8000, 0x7fff, uint32_t(mixed >> 48)};
  const float f = as<float>(i << 16 | tails[(mixed >> 20) % 6]);
  const uint64_t other = i % 7 ? mixed >> 40 : i ^ 0x8000;
  return {mixed >> i % 64,
          f,
          as<double>(as<uint64_t>(double(f)) ^ (i >> 16 & 1)),
          as<__half>(i),
          as<__half>(other),
          as<__nv_bfloat16>(i),
          as<__nv_bfloat16>(other)};
}

static void digest(const char *text, uint64_t (*function)(const Operands &)) {
  uint64_t sum = 0;
  for (uint32_t i = 0; i < 1 << 17; i++) sum = (sum ^ sum >> 29) * 0x100000001b3 + function(operands(i));
  printf("%016llx %s\n", (unsigned long long)sum, text);
}

#define DIGEST(...) digest(#__VA_ARGS__, [](const Operands &o) { return key(__VA_ARGS__); })
#define SMALL(name, Type, x, y)                                                                                        \
  DIGEST(__float2##name##_rn(o.f)), DIGEST(__float2##name##_rz(o.f)), DIGEST(__float2##name##_ru(o.f));                \
  DIGEST(__float2##name##_rd(o.f)), DIGEST(Type(o.d)), DIGEST(Type(o.n)), DIGEST(Type(int(o.n)));                      \
  DIGEST(int(x)), DIGEST(int64_t(x)), DIGEST(uint64_t(x)), DIGEST(uint8_t(x)), DIGEST(short(x)), DIGEST(bool(x));      \
  DIGEST(x + y), DIGEST(x - y), DIGEST((x) * (y)), DIGEST(x / y), DIGEST(x < y), DIGEST(x != y), DIGEST(-x);           \
  DIGEST(__hmin(x, y)), DIGEST(__hmax_nan(x, y)), DIGEST(__hadd_sat(x, y)), DIGEST(__hisinf(x))
#define FP8(Type)                                                                                                      \
  DIGEST(Type(o.f)), DIGEST(Type(o.d)), DIGEST(Type(o.h)), DIGEST(Type(o.b)), DIGEST(Type(int(o.n)));                  \
  DIGEST(float(as<Type>(o.h))), DIGEST(__half(as<Type>(o.h))), DIGEST(int(as<Type>(o.h)));                             \
  DIGEST(uint8_t(as<Type>(o.h))), DIGEST(int64_t(as<Type>(o.h))), DIGEST(bool(as<Type>(o.h)))

int main() {
  SMALL(half, __half, o.h, o.g);
  SMALL(bfloat16, __nv_bfloat16, o.b, o.c);
  FP8(__nv_fp8_e4m3);
  FP8(__nv_fp8_e5m2);
#ifdef __CUDA_FP4_TYPES_EXIST__
  FP8(__nv_fp8_e8m0);
  FP8(__nv_fp6_e2m3);
  FP8(__nv_fp6_e3m2);
  FP8(__nv_fp4_e2m1);
  DIGEST(__nv_cvt_double2_to_fp4x2({o.d, 1.3}, __NV_E2M1, cudaRoundZero));
  DIGEST(__nv_cvt_halfraw2_to_fp6x2(__half2(o.h, o.g), __NV_E3M2, cudaRoundNearest));
  DIGEST(__nv_cvt_fp4x2_to_halfraw2(as<uint8_t>(o.h), __NV_E2M1));
  DIGEST(__nv_fp4x4_e2m1(float4{1, o.f, -3, 0.5F}));
  DIGEST(float4(as<__nv_fp6x4_e2m3>(o.n & 0x3f3f3f3f)).z);
  DIGEST(__nv_cvt_float_to_e8m0(o.f, __NV_NOSAT, cudaRoundZero));
#endif
  DIGEST(as<__nv_fp8_e4m3>(__nv_cvt_float_to_fp8(o.f, __NV_NOSAT, __NV_E4M3)));
  DIGEST(as<__nv_fp8_e5m2>(__nv_cvt_double_to_fp8(o.d, __NV_NOSAT, __NV_E5M2)));
  printf("%#x %g %a\n", __nv_fp8_e4m3(__half(1.5F) * __half(2)).__x, cuCabs(make_cuDoubleComplex(3, 4)), CUDART_L2E);
}
