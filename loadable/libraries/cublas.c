// libcublas.so. A name such as cublasSgemm is the legacy API's there, which has other parameters, so it is not
// exported.
#define __CROSSWARP_LOADABLE
#include "loadable/libraries/symbols.h"

#define __CROSSWARP_HALF_IN_C
// The size and alignment of the half that C++ has.
typedef struct {
  unsigned short bits;
} __half; // NOLINT(bugprone-reserved-identifier)

#include <cublas_v2.h>

#define __CROSSWARP_BLAS_ROUTINE(...)
#define __CROSSWARP_BLAS_SYNONYM(...)
#undef __CROSSWARP_BLAS_LEGACY
#define __CROSSWARP_BLAS_LEGACY(name, shape, T, Real) HIDE(#name)
#include <crosswarp/libraries/blas/routines.def>
