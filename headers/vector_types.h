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
#include <crosswarp/runtime/vectors.def>
#undef __CROSSWARP_VECTOR

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned int vx = 1, unsigned int vy = 1, unsigned int vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#endif
