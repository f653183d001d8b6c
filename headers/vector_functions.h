// make_float4 and its kin.
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__
#include <vector_types.h>

#define __CROSSWARP_MAKER(name, parameters, ...)                                                                       \
  static __inline__ __host__ __device__ name make_##name parameters {                                                  \
    name made = {__VA_ARGS__};                                                                                         \
    return made;                                                                                                       \
  }
#define __CROSSWARP_MAKER4(name, element)                                                                              \
  __CROSSWARP_MAKER(name, (element x, element y, element z, element w), x, y, z, w)
#define __CROSSWARP_VECTORS(name, element)                                                                             \
  __CROSSWARP_MAKER(name##1, (element x), x)                                                                           \
  __CROSSWARP_MAKER(name##2, (element x, element y), x, y)                                                             \
  __CROSSWARP_MAKER(name##3, (element x, element y, element z), x, y, z)                                               \
  __CROSSWARP_MAKER4(name##4, element)
#define __CROSSWARP_ALIGNED_VECTORS(name, element)                                                                     \
  __CROSSWARP_MAKER4(name##4_16a, element)                                                                             \
  __CROSSWARP_MAKER4(name##4_32a, element)
#include <crosswarp/runtime/types/vectors.def>
#undef __CROSSWARP_MAKER4
#undef __CROSSWARP_MAKER

#endif
