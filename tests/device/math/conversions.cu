// Every conversion between the float formats and the integers, and the functions that take floats apart, agree with
// models in long double. The operands crowd round ties and the ends of ranges.
#include "tests/device/math/compare.h"
#include <cuda_fp4.h>
#include <limits>

extern "C" __device__ unsigned short __nv_float2half_rn(float);
extern "C" __device__ float __nv_half2float(unsigned short);
extern "C" __device__ double __nv_rcp64h(double);

enum Rounding { rn, rz, ru, rd };

[[maybe_unused]] static long double whole(long double x, Rounding rounding) {
  return rounding == rn ? rintl(x) : rounding == rz ? truncl(x) : rounding == ru ? ceill(x) : floorl(x);
}

struct Format {
  int precision, least_exponent;
  double most;

  long double operator()(long double x, Rounding rounding) const {
    if (!isfinite(x) || x == 0) return x;
    const int unit = std::max(ilogbl(x), least_exponent) - precision + 1;
    const long double rounded = ldexpl(whole(ldexpl(x, -unit), rounding), unit);
    if (fabsl(rounded) <= most) return rounded;
    return copysignl(rounding == rn || rounding == (x < 0 ? rd : ru) ? HUGE_VAL : most, x);
  }

  // To nearest, with `beyond` in place of infinity.
  long double capped(long double x, double beyond) const {
    const long double rounded = (*this)(x, rn);
    return isinf(rounded) ? copysignl(beyond, x) : rounded;
  }
};

[[maybe_unused]] static const Format to_double{53, -1022, 0x1.fffffffffffffp1023}, to_float{24, -126, 0x1.fffffep127},
    to_half{11, -14, 65504}, to_bfloat16{8, -126, 0x1.fep127}, to_e4m3{4, -6, 448}, to_e5m2{3, -14, 57344},
    to_e3m2{3, -2, 28}, to_e2m1{2, 0, 6};

// PTX manual, cvt: NaN gives the top bit if either type has 64 bits.
template <class Integer, class From> static Integer to_integer(From x, Rounding rounding) {
  using Limits = std::numeric_limits<Integer>;
  if (isnan(x)) return Integer(sizeof(Integer) == 8 || sizeof x == 8 ? 1ULL << (8 * sizeof(Integer) - 1) : 0);
  return Integer(fminl(fmaxl(whole(x, rounding), Limits::min()), Limits::max()));
}

[[maybe_unused]] static int to_e8m0(double x, bool up, int most) {
  if (isnan(x)) return 0xff;
  if (x == 0 || isinf(x)) return x == 0 ? 0 : most;
  const int exponent = ilogb(x) + (up && fabs(x) > ldexp(1, ilogb(x)));
  return std::max(0, std::min(exponent + 127, most));
}

#define INTEGER(r, name, Integer)                                                                                      \
  CHECK(__float2##name##_##r(f), to_integer<Integer>(f, r));                                                           \
  CHECK(__double2##name##_##r(d), to_integer<Integer>(d, r));                                                          \
  CHECK(__##name##2float_##r(Integer(c.b)), to_float(Integer(c.b), r));                                                \
  SMALL_INTEGER(r, name, Integer)
#define SMALL_INTEGER(r, name, Integer)                                                                                \
  CHECK(__half2##name##_##r(h), to_integer<Integer>(float(h), r));                                                     \
  CHECK(__bfloat162##name##_##r(b), to_integer<Integer>(float(b), r));                                                 \
  CHECK_BOTH(__##name##2half_##r(Integer(c.b)), to_half(Integer(c.b), r));                                             \
  CHECK(__##name##2bfloat16_##r(Integer(c.b)), to_bfloat16(Integer(c.b), r))
#define ROUNDED(r)                                                                                                     \
  INTEGER(r, int, int);                                                                                                \
  INTEGER(r, uint, unsigned);                                                                                          \
  INTEGER(r, ll, int64_t);                                                                                             \
  INTEGER(r, ull, uint64_t);                                                                                           \
  SMALL_INTEGER(r, short, short);                                                                                      \
  SMALL_INTEGER(r, ushort, uint16_t);                                                                                  \
  CHECK(__ll2double_##r(c.b), to_double(int64_t(c.b), r));                                                             \
  CHECK(__ull2double_##r(c.b), to_double(c.b, r));                                                                     \
  CHECK(__double2float_##r(d), to_float(d, r));                                                                        \
  CHECK_BOTH(__float2half_##r(f), to_half(f, r));                                                                      \
  CHECK_BOTH(__float2bfloat16_##r(f), to_bfloat16(f, r))
#define CASTS(Integer, Wide)                                                                                           \
  CHECK(Integer(f), Integer(to_integer<Wide>(f, rz)));                                                                 \
  CHECK(Integer(d), Integer(to_integer<Wide>(d, rz)));                                                                 \
  CHECK_BOTH(Integer(h), to_integer<Integer>(float(h), rz));                                                           \
  CHECK_BOTH(Integer(b), to_integer<Integer>(float(b), rz));                                                           \
  CHECK_BOTH(__nv_bfloat16(Integer(c.b)), to_bfloat16(Integer(c.b), rn))
#define FP8(format, FORMAT, overflow)                                                                                  \
  CHECK_BOTH(__nv_fp8_##format(f), to_##format.capped(f, to_##format.most));                                           \
  CHECK_BOTH(__nv_fp8_##format(d), to_##format.capped(d, to_##format.most));                                           \
  CHECK_BOTH(__nv_fp8_##format(h), to_##format.capped(float(h), to_##format.most));                                    \
  CHECK_BOTH(__nv_fp8_##format(b), to_##format.capped(float(b), to_##format.most));                                    \
  CHECK_BOTH(__nv_fp8_##format(int(c.b)), to_##format.capped(int(c.b), to_##format.most));                             \
  CHECK_BOTH(as<__nv_fp8_##format>(__nv_cvt_float_to_fp8(f, __NV_NOSAT, FORMAT)), to_##format.capped(f, overflow));    \
  CHECK_BOTH(float2(__nv_fp8x2_##format(make_float2(1, f))).y, to_##format.capped(f, to_##format.most));               \
  CHECK_BOTH(float4(__nv_fp8x4_##format(make_float4(1, 2, f, 3))).z, to_##format.capped(f, to_##format.most))

__host__ __device__ static void conversion_cases(Case &c, double d, float f) {
  const __half h = __ushort_as_half(c.c);
  const __nv_bfloat16 b = as<__nv_bfloat16>(as<uint32_t>(f) >> 16);
  ROUNDED(rn);
  ROUNDED(rz);
  ROUNDED(ru);
  ROUNDED(rd);
  CASTS(int8_t, int);
  CASTS(uint8_t, unsigned);
  CASTS(short, int);
  CASTS(int, int);
  CASTS(unsigned, unsigned);
  CASTS(int64_t, int64_t);
  CASTS(uint64_t, uint64_t);
  CHECK_BOTH(__double2half(d), to_half(d, rn));
  CHECK(__float2bfloat16(0 - f), to_bfloat16(0 - f, rn));
  CHECK(1 / (0 - d), 1 / (0 - d));
  CHECK((0 - d) * 3, (0 - d) * 3);
  CHECK((-float(b) + 0) * 3, (-float(b) + 0) * 3);
  CHECK(__hmul(__hsub(CUDART_ZERO_FP16, h), __half(b)), to_half((0 - float(h)) * float(__half(b)), rn));
  CHECK_BOTH(__float2half(f * float(h)), to_half(f * float(h), rn));
  CHECK(__floats2half2_rn(f * 3, fmaf(f, 0.1F, float(b))).y, to_half(fmaf(f, 0.1F, float(b)), rn));
  CHECK_BOTH(__double2bfloat16(d), to_bfloat16(d, rn));
  CHECK_BOTH(__half(b), to_half(float(b), rn));
  CHECK_BOTH(__nv_bfloat16(h), to_bfloat16(float(h), rn));
  CHECK(__half2float(h), __half2float(h));
  FP8(e4m3, __NV_E4M3, NAN);
  FP8(e5m2, __NV_E5M2, INFINITY);
  CHECK_BOTH(__nv_fp6_e3m2(d), isnan(d) ? 28 : to_e3m2.capped(d, 28));
  CHECK_BOTH(float2(__nv_fp4x2_e2m1(make_float2(1, f))).y, isnan(f) ? 6 : to_e2m1.capped(f, 6));
  CHECK_BOTH(__nv_fp8_e8m0(d).__x, to_e8m0(d, true, 0xfe));
  CHECK_BOTH(__nv_cvt_float_to_e8m0(f, __NV_NOSAT, cudaRoundZero), to_e8m0(f, false, 0xff));
  CHECK_BOTH(as<__nv_fp8_e8m0>(c.c), uint8_t(c.c) == 0xff ? NAN : ldexp(1, uint8_t(c.c) - 127));
  CHECK(__saturatef(f) + 0.0F, f > 0 ? fminf(f, 1) : 0);
}

// Denormals flush, going in and coming out.
[[maybe_unused]] __device__ static bool is_upper_reciprocal(double result, double x) {
  if (__double2loint(result) != 0 || isnan(x)) return isnan(result) && isnan(x);
  if (fabs(x) < 0x1p-1022) return result == copysign(INFINITY, x);
  return fabs(x) > 0x1p1022 ? result == 0 : fabs(result * x - 1) < 0x1p-20;
}

// The host's C library is the model, except for what C leaves open.
#define AS_ON_HOST(expression) CHECK(expression, expression)

template <class T> __host__ __device__ static void part_cases(Case &c, T x, T y) {
  int n;
  T other;
  AS_ON_HOST(frexp(x, &n));
  AS_ON_HOST(isfinite(x) ? n : 0);
  AS_ON_HOST(modf(x, &other));
  AS_ON_HOST(other);
  AS_ON_HOST(remquo(x, y, &n));
  AS_ON_HOST(isfinite(x) && isfinite(y) && y != 0 ? n % 8 : 0);
  AS_ON_HOST(logb(x));
  AS_ON_HOST(nextafter(x, y));
  AS_ON_HOST(copysign(x, y));
  AS_ON_HOST(scalbln(x, long(c.b)));
  AS_ON_HOST(bool(isnan(x)) + 2 * bool(isinf(x)) + 4 * bool(isfinite(x)) + 8 * (!isnan(x) && signbit(x)));
  CHECK(ilogb(x), isnan(x) || x == 0 ? INT_MIN : ilogb(x));
  CHECK(llrint(x), to_integer<int64_t>(x, rn));
  CHECK(lrint(x), to_integer<int64_t>(x, rn));
  CHECK(llround(x), to_integer<int64_t>(round(x), rz));
  CHECK(lround(x), to_integer<int64_t>(round(x), rz));
}

__host__ __device__ static void cases(Case &c) {
  const double d = as<double>(c.a);
  const float f = float(d);
  conversion_cases(c, d, f);
  part_cases(c, d, as<double>(c.c));
  part_cases(c, f, float(as<double>(c.c)));
  CHECK(__double_as_longlong(__hiloint2double(__double2loint(d), __double2hiint(d))), c.a << 32 | c.a >> 32);
  CHECK(__float_as_int(__uint_as_float(c.b)), int(c.b));
  CHECK(__int2double_rn(c.b) + __uint2double_rn(c.c), double(int(c.b)) + uint32_t(c.c));
  CHECK(__isnanf(f) + 2 * __isinff(f) + 4 * __finitef(f), isnan(f) + 2 * isinf(f) + 4 * isfinite(f));
  CHECK(__isnan(d) + 2 * __isinf(d) + 4 * __finite(d), isnan(d) + 2 * isinf(d) + 4 * isfinite(d));
  CHECK(__signbit(d) + 2 * __signbitf(as<float>(c.b)), (c.a >> 63) + 2 * (c.b >> 31 & 1));
  CHECK(__nv_half2float(__nv_float2half_rn(f)), to_half(f, rn));
  CHECK(is_upper_reciprocal(__nv_rcp64h(d), as<double>(c.a >> 32 << 32)), true);
}

// The optimiser sees these operands, and must not take a value out of range as leave to do anything.
__global__ void fold(int *out, int choice) {
  const float huge = 1e20F, nan = NAN;
  out[0] = int(out[0] ? 1.5F : huge);
  out[1] = int(choice ? nan : float(choice));
  out[2] = int(unsigned(-huge * float(out[2] + 1)));
  for (int i = 0; i < 2; i++) out[3 + i] = int(huge * float(2 * i - 1));
}

// A few significant bits, give or take one in the last place: a tie of some format, or next to one.
static uint64_t draw(std::mt19937_64 &random) {
  const uint64_t bits = random() % 4 ? random() : 0 - random() % 2;
  const int kept = random() % 2 ? random() % 13 : random() % 64;
  const uint64_t round = bits >> 1 >> (63 - kept) << (63 - kept) << 1;
  const uint64_t nudge = random() % 3 - 1;
  if (random() % 4 == 0) return (random() % 2 ? 1 : -1) * ((round >> random() % 64) + nudge);
  static const int EXPONENTS[][2] = {{-1023, 1024}, {-1023, -1023}, {1024, 1024}, {-152, -124}, {126, 128},
                                     {-27, 17},     {-11, 10},      {-2, 66},     {30, 32},     {62, 64}};
  const int *range = EXPONENTS[random() % 10];
  const uint64_t exponent = 1023 + range[0] + random() % (range[1] - range[0] + 1);
  const uint64_t size = (exponent << 52 | round >> 12) + (nudge << (random() % 2 * 29));
  return size ^ random() << 63;
}

int main() {
  compare_cases(4096, draw);
  int *out = zeroed<int>(5);
  fold<<<1, 1>>>(out, 1);
  finish();
  const int want[] = {INT_MAX, 0, 0, INT_MIN, INT_MAX};
  for (int i = 0; i < 5; i++) EQ(out[i], want[i]);
  return verdict();
}
