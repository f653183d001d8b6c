// CUDA's complex numbers, for C and C++, on the host and the device.
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "crosswarp/qualifiers.h"
#include "vector_types.h"
#ifndef __CUDACC_RTC__
#include <math.h>
#endif

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __CROSSWARP_COMPLEX_INLINE static __inline__ __host__ __device__

// Division and the absolute value scale their operands, so that the squares neither overflow nor vanish.
#define __CROSSWARP_COMPLEX(Complex, Real, f)                                                                          \
  __CROSSWARP_COMPLEX_INLINE Complex make_##Complex(Real __re, Real __im) {                                            \
    Complex __z;                                                                                                       \
    __z.x = __re;                                                                                                      \
    __z.y = __im;                                                                                                      \
    return __z;                                                                                                        \
  }                                                                                                                    \
  __CROSSWARP_COMPLEX_INLINE Real cuCreal##f(Complex __z) { return __z.x; }                                            \
  __CROSSWARP_COMPLEX_INLINE Real cuCimag##f(Complex __z) { return __z.y; }                                            \
  __CROSSWARP_COMPLEX_INLINE Real cuCabs##f(Complex __z) { return hypot##f(__z.x, __z.y); }                            \
  __CROSSWARP_COMPLEX_INLINE Complex cuConj##f(Complex __z) { return make_##Complex(__z.x, -__z.y); }                  \
  __CROSSWARP_COMPLEX_INLINE Complex cuCadd##f(Complex __a, Complex __b) {                                             \
    return make_##Complex(__a.x + __b.x, __a.y + __b.y);                                                               \
  }                                                                                                                    \
  __CROSSWARP_COMPLEX_INLINE Complex cuCsub##f(Complex __a, Complex __b) {                                             \
    return make_##Complex(__a.x - __b.x, __a.y - __b.y);                                                               \
  }                                                                                                                    \
  __CROSSWARP_COMPLEX_INLINE Complex cuCmul##f(Complex __a, Complex __b) {                                             \
    return make_##Complex(__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x);                               \
  }                                                                                                                    \
  __CROSSWARP_COMPLEX_INLINE Complex cuCfma##f(Complex __a, Complex __b, Complex __c) {                                \
    return make_##Complex(__a.x * __b.x + __c.x - __a.y * __b.y, __a.x * __b.y + __c.y + __a.y * __b.x);               \
  }                                                                                                                    \
  __CROSSWARP_COMPLEX_INLINE Complex __crosswarp_scale_complex##f(Complex __z, Real __factor) {                        \
    return make_##Complex(__z.x * __factor, __z.y * __factor);                                                         \
  }                                                                                                                    \
  __CROSSWARP_COMPLEX_INLINE Complex cuCdiv##f(Complex __a, Complex __b) {                                             \
    const Real __scale = 1 / (fabs##f(__b.x) + fabs##f(__b.y));                                                        \
    const Complex __unit = __crosswarp_scale_complex##f(__b, __scale);                                                 \
    const Complex __product = cuCmul##f(__crosswarp_scale_complex##f(__a, __scale), cuConj##f(__unit));                \
    return __crosswarp_scale_complex##f(__product, 1 / (__unit.x * __unit.x + __unit.y * __unit.y));                   \
  }

__CROSSWARP_COMPLEX(cuFloatComplex, float, f)
__CROSSWARP_COMPLEX(cuDoubleComplex, double, )

__CROSSWARP_COMPLEX_INLINE cuComplex make_cuComplex(float __re, float __im) { return make_cuFloatComplex(__re, __im); }

__CROSSWARP_COMPLEX_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __z) {
  return make_cuDoubleComplex(__z.x, __z.y);
}

__CROSSWARP_COMPLEX_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __z) {
  return make_cuFloatComplex((float)__z.x, (float)__z.y);
}

#undef __CROSSWARP_COMPLEX
#undef __CROSSWARP_COMPLEX_INLINE

#endif
