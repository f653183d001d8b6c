// CUDA's short vectors and dim3. They have a fixed alignment and no operators.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__
#include <crosswarp/qualifiers.h>

#define __CROSSWARP_VECTOR(name, element, alignment, ...)                                                              \
  typedef struct __attribute__((aligned(alignment))) name {                                                            \
    element __VA_ARGS__;                                                                                               \
  } name;
#define __CROSSWARP_VECTORS(name, element)                                                                             \
  __CROSSWARP_VECTOR(name##1, element, sizeof(element), x)                                                             \
  __CROSSWARP_VECTOR(name##2, element, 2 * sizeof(element), x, y)                                                      \
  __CROSSWARP_VECTOR(name##3, element, sizeof(element), x, y, z)                                                       \
  __CROSSWARP_VECTOR(name##4, element, sizeof(element) < 4 ? 4 * sizeof(element) : 16, x, y, z, w)
#define __CROSSWARP_ALIGNED_VECTORS(name, element)                                                                     \
  __CROSSWARP_VECTOR(name##4_16a, element, 16, x, y, z, w)                                                             \
  __CROSSWARP_VECTOR(name##4_32a, element, 32, x, y, z, w)
#include <crosswarp/runtime/types/vectors.def>
#undef __CROSSWARP_VECTOR

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  // An axis that is not given has one element.
  constexpr __host__ __device__ dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x{width}, y{height}, z{depth} {}
  constexpr __host__ __device__ dim3(uint3 sizes) : dim3{sizes.x, sizes.y, sizes.z} {}
  constexpr __host__ __device__ operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#endif
