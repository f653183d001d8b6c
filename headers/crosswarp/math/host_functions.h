// The functions that nvcc gives host code and the C library lacks. They work in long double and round once.
#pragma once

inline long double __crosswarp_host_sinpi(long double __x) {
  const long double __turn = remainderl(__x, 2);
  const long double __folded = fminl(fabsl(__turn), 1 - fabsl(__turn));
  if (__folded == 0) return copysignl(0, __x);
  return copysignl(sinl(__folded * 3.14159265358979323846264338327950288L), __turn);
}

inline long double __crosswarp_host_cospi(long double __x) {
  return __crosswarp_host_sinpi(0.5L - fabsl(remainderl(__x, 2)));
}

inline long double __crosswarp_host_erfcx(long double __x) {
  if (!(__x > 100)) {
    const long double __square = __x * __x;
    const long double __scale = expl(__square);
    return __builtin_isinf(__scale) ? __scale : __scale * (1 + fmal(__x, __x, -__square)) * erfcl(__x);
  }
  // Laplace's continued fraction, where erfc would underflow.
  long double __fraction = __x;
  for (int __k = 8; __k > 0; --__k) __fraction = __x + __k / (2 * __fraction);
  return 0.564189583547756286948079451560772586L / __fraction;
}

// Solves erf(x) = y, given 1 - y too, since only the smaller of the two is exact. Both are in [0, 1].
inline long double __crosswarp_host_invert_erf(long double __y, long double __complement) {
  if (!(__complement > 0)) return __complement == 0 ? HUGE_VALL : __builtin_nanl("");
  const bool __tail = __y > 0.5L;
  long double __x = __tail ? sqrtl(-logl(__complement)) : __y;
  // Newton's method, in the tail on log(erfc(x)), which is close to a parabola.
  for (int __step = 0; __step < 7; ++__step) {
    const long double __slope = 1.12837916709551257389615890312154517L * expl(-__x * __x);
    const long double __value = __tail ? erfcl(__x) : erfl(__x);
    __x += (__tail ? logl(__value / __complement) * __value : __y - __value) / __slope;
  }
  return __x;
}

inline long double __crosswarp_host_erfinv(long double __y) {
  return copysignl(__crosswarp_host_invert_erf(fabsl(__y), 1 - fabsl(__y)), __y);
}

inline long double __crosswarp_host_erfcinv(long double __y) {
  return __y > 1 ? -__crosswarp_host_invert_erf(__y - 1, 2 - __y) : __crosswarp_host_invert_erf(1 - __y, __y);
}

inline long double __crosswarp_host_normcdf(long double __x) {
  return erfcl(-__x * 0.707106781186547524400844362104849039L) / 2;
}

inline long double __crosswarp_host_normcdfinv(long double __p) {
  return 0 - 1.41421356237309504880168872420969808L * __crosswarp_host_erfcinv(2 * __p);
}

inline long double __crosswarp_host_rsqrt(long double __x) { return 1 / sqrtl(__x); }
inline long double __crosswarp_host_rcbrt(long double __x) { return 1 / cbrtl(__x); }

#define __CROSSWARP_HOST_OVERLOAD(name)                                                                                \
  inline float name(float __x) noexcept { return name##f(__x); }
#define __CROSSWARP_HOST_PAIR(name)                                                                                    \
  extern "C" inline double name(double __x) noexcept { return (double)__crosswarp_host_##name(__x); }                  \
  extern "C" inline float name##f(float __x) noexcept { return (float)__crosswarp_host_##name(__x); }

// C23 has some of these, and glibc has taken them up.
#if !__GLIBC_PREREQ(2, 41)
__CROSSWARP_HOST_PAIR(cospi)
__CROSSWARP_HOST_PAIR(sinpi)
#endif
#if !__GLIBC_PREREQ(2, 42)
__CROSSWARP_HOST_PAIR(rsqrt)
#endif
__CROSSWARP_HOST_PAIR(erfcinv)
__CROSSWARP_HOST_PAIR(erfcx)
__CROSSWARP_HOST_PAIR(erfinv)
__CROSSWARP_HOST_PAIR(normcdf)
__CROSSWARP_HOST_PAIR(normcdfinv)
__CROSSWARP_HOST_PAIR(rcbrt)

__CROSSWARP_HOST_OVERLOAD(cospi)
__CROSSWARP_HOST_OVERLOAD(erfcinv)
__CROSSWARP_HOST_OVERLOAD(erfcx)
__CROSSWARP_HOST_OVERLOAD(erfinv)
__CROSSWARP_HOST_OVERLOAD(exp10)
__CROSSWARP_HOST_OVERLOAD(j0)
__CROSSWARP_HOST_OVERLOAD(j1)
__CROSSWARP_HOST_OVERLOAD(normcdf)
__CROSSWARP_HOST_OVERLOAD(normcdfinv)
__CROSSWARP_HOST_OVERLOAD(rcbrt)
__CROSSWARP_HOST_OVERLOAD(rsqrt)
__CROSSWARP_HOST_OVERLOAD(sinpi)
__CROSSWARP_HOST_OVERLOAD(y0)
__CROSSWARP_HOST_OVERLOAD(y1)

#undef __CROSSWARP_HOST_OVERLOAD
#undef __CROSSWARP_HOST_PAIR

extern "C" inline void sincospi(double __x, double *__sine, double *__cosine) noexcept {
  *__sine = sinpi(__x);
  *__cosine = cospi(__x);
}

extern "C" inline void sincospif(float __x, float *__sine, float *__cosine) noexcept {
  *__sine = sinpif(__x);
  *__cosine = cospif(__x);
}

inline float jn(int __n, float __x) noexcept { return jnf(__n, __x); }
inline float yn(int __n, float __x) noexcept { return ynf(__n, __x); }
inline void sincos(float __x, float *__sine, float *__cosine) noexcept { sincosf(__x, __sine, __cosine); }
inline void sincospi(float __x, float *__sine, float *__cosine) noexcept { sincospif(__x, __sine, __cosine); }
