// The C++ overloads, std::complex, cuComplex.h and math_constants.h give on the device what they give on the host.
#include "tests/support/check.h"
#include <algorithm>
#include <complex>
#include <cuComplex.h>
#include <functional>
#include <math_constants.h>
#include <type_traits>

template <class Want, class Got> __host__ __device__ static constexpr Got typed(Got value) {
  static_assert(std::is_same_v<Want, Got>);
  return value;
}

struct Values {
  double value[320], tolerance[320];
  int line[320], count;

  template <class T> __host__ __device__ void add(int at, T x) {
    line[count] = at;
    tolerance[count] = std::is_same_v<T, float> ? 2e-6 : 4e-15;
    value[count++] = double(x);
  }
  template <class T> __host__ __device__ void add(int at, std::complex<T> z) {
    add(at, z.real());
    add(at, z.imag());
  }
};

#define SHOW(...) out.add(__LINE__, __VA_ARGS__)
// For T, for an integer, and through the global name.
#define UNARY(name) (SHOW(typed<T>(std::name(x))), SHOW(typed<double>(std::name(one))), SHOW(typed<T>(::name(x))))
#define BINARY(name) (SHOW(typed<T>(std::name(x, y))), SHOW(typed<double>(::name(y, one + 1))))

template <class T> __host__ __device__ static void real_cases(Values &out, T x, T y, int one) {
  UNARY(acos), UNARY(asin), UNARY(asinh), UNARY(atan), UNARY(cbrt), UNARY(ceil), UNARY(cos), UNARY(cosh);
  UNARY(erf), UNARY(erfc), UNARY(exp), UNARY(exp2), UNARY(expm1), UNARY(fabs), UNARY(floor), UNARY(lgamma);
  UNARY(log), UNARY(log10), UNARY(log1p), UNARY(log2), UNARY(logb), UNARY(nearbyint), UNARY(rint), UNARY(round);
  UNARY(sin), UNARY(sinh), UNARY(sqrt), UNARY(tan), UNARY(tanh), UNARY(tgamma), UNARY(trunc);
  BINARY(atan2), BINARY(fdim), BINARY(fmax), BINARY(fmin), BINARY(fmod), BINARY(hypot), BINARY(nextafter);
  BINARY(pow), BINARY(remainder);
  SHOW(std::acosh(y)), SHOW(std::atanh(x)), SHOW(std::fma(x, y, x)), SHOW(std::ldexp(x, one));
  SHOW(std::scalbn(x, one)), SHOW(std::ilogb(y)), SHOW(std::lround(y)), SHOW(std::llrint(y));
  SHOW(std::fmod(y * T(1e12), T(3))), SHOW(std::sin(T(1e9) * T(one)));
  SHOW(typed<T>(abs(-x))), SHOW(typed<T>(std::abs(-x))), SHOW(typed<long>(abs(-5000000000L * one)));
  SHOW(typed<T>(min(x, y))), SHOW(typed<double>(max(float(x), double(y)))), SHOW(typed<unsigned>(min(-one, 2U)));
  SHOW(typed<T>(rsqrt(x))), SHOW(typed<T>(sinpi(x))), SHOW(typed<T>(exp10(x))), SHOW(typed<T>(erfcinv(x)));
  SHOW(typed<T>(j1(x))), SHOW(typed<T>(yn(2, x))), SHOW(typed<T>(normcdf(x))),
      SHOW(typed<double>(copysign(1.0, -2.0F)));
  SHOW(min(x, T(NAN)));
  T sine, cosine;
  sincospi(x, &sine, &cosine);
  SHOW(sine), SHOW(cosine);
  float first, second;
  __builtin_sincosf(float(y) * 1e9F, &first, &second);
  SHOW(first), SHOW(second), SHOW(__builtin_modff(float(-y), &first)), SHOW(first);
}

template <class T> __host__ __device__ static void complex_cases(Values &out, T x, T y) {
  const std::complex<T> z(x, y), w(-y, x + 1);
  SHOW(z * w), SHOW(z / w), SHOW(z + w * x), SHOW(abs(z)), SHOW(arg(w)), SHOW(norm(z)), SHOW(conj(z)), SHOW(proj(z));
  SHOW(exp(z)), SHOW(log(w)), SHOW(sqrt(w)), SHOW(sin(z)), SHOW(cosh(z)), SHOW(tanh(z)), SHOW(pow(z, 3));
  SHOW(pow(z, w) / T(8)), SHOW(asin(z)), SHOW(atanh(z));
  // An infinite factor gives an infinite product, even beside a NaN, and a huge divisor does not overflow.
  const T infinity = x * T(INFINITY), huge = std::numeric_limits<T>::max() / 2 * x;
  SHOW(bool(isinf((std::complex<T>(infinity, infinity - infinity) * z).real())));
  SHOW(std::complex<T>(huge, huge) / std::complex<T>(huge, -huge));
}

__host__ __device__ static void all_cases(Values *out, double x, double y, int one) {
  real_cases(out[0], float(x), float(y), one);
  real_cases(out[1], x, y, one);
  complex_cases(out[0], float(x), float(y));
  complex_cases(out[1], x, y);
}

__global__ void on_device(Values *out, double x, double y, int one) { all_cases(out, x, y, one); }

// A pointer to a C function is a pointer to its device body.
__global__ void through_pointer(float *out, int choice) {
  float (*const functions[])(float) = {sqrtf, expf};
  *out = functions[choice](*out);
}

__host__ __device__ static int wrong_cu_complex(float huge) {
  const cuComplex a = make_cuComplex(3, 4), b = make_cuFloatComplex(1, -1);
  const cuDoubleComplex product = cuCfma(cuComplexFloatToDouble(a), cuConj(make_cuDoubleComplex(1, 1)), {10, 20});
  const cuComplex quotient = cuCdivf(make_cuComplex(huge, huge), make_cuComplex(huge, -huge));
  const cuComplex back = cuCdivf(cuCmulf(cuCsubf(cuCaddf(a, b), b), b), b);
  return (cuCabsf(a) != 5) + (cuCreal(product) != 17) + (cuCimag(product) != 21) + (fabsf(quotient.x) > 1e-6F) +
         (fabsf(quotient.y - 1) > 1e-6F) + (back.x != 3) + (back.y != 4) + bool(isinf(cuCabsf({huge, huge})));
}

__global__ void constants(int *out, float huge) {
  out[0] = wrong_cu_complex(huge);
  out[1] = __float_as_int(CUDART_NAN_F);
  out[2] = __float_as_int(CUDART_INF_F);
  out[3] = __double2hiint(CUDART_NAN);
  out[4] = __float_as_int(nanf(""));
}

int main() {
  static Values host[2];
  Values *device = zeroed<Values>(2);
  on_device<<<1, 1>>>(device, 0.625, 1.75, 1);
  finish();
  all_cases(host, 0.625, 1.75, 1);
  for (int type = 0; type < 2; type++) {
    EQ(device[type].count, host[type].count);
    for (int i = 0; i < host[type].count; i++) {
      const double got = device[type].value[i], want = host[type].value[i];
      if (!(fabs(got - want) <= host[type].tolerance[i] * fmax(fabs(want), 0.25)) && failures++ < 20)
        printf("line %d, value %d: the device has %.17g and the host %.17g\n", host[type].line[i], i, got, want);
    }
  }

  float *value = zeroed<float>(1);
  *value = 81;
  through_pointer<<<1, 1>>>(value, 0);
  finish();
  // The device's overloads must not make the host's names ambiguous.
  std::transform(value, value + 1, value, sqrtf);
  auto *pointer = &floorf;
  NEAR(std::function<float(float)>(ceilf)(*value) + pointer(1.5F), 4, 0);

  int *out = zeroed<int>(5);
  constants<<<1, 1>>>(out, 1e30F);
  finish();
  const int want[] = {0, 0x7fffffff, 0x7f800000, int(0xfff80000), 0x7fffffff};
  for (int i = 0; i < 5; i++) EQ(out[i], want[i]);
  EQ(wrong_cu_complex(1e30F), 0);
  NEAR(CUDART_PI_F, float(M_PI), 0);
  NEAR((CUDART_PI_HI - M_PIl) + CUDART_PI_LO, 0, 2e-19);
  NEAR(CUDART_LN2_X_1024, 1024 * M_LN2, 0);
  return verdict();
}
