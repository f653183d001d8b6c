// What on_host.h models, in plain CUDA.
#pragma once
#include "tools/generators/memory.h"

#define INLINE static __device__ __forceinline__
#define CALLED static __device__ __noinline__
#define KERNEL(seed, width, height) extern "C" __global__ void kernel_##seed(const u32 *in, u32 *out)
#define YIELD()

enum Operation : u8 { INDEX, UP, DOWN, XOR };

// nvcc narrows and folds these where it knows enough of the operands, so its results in the undefined cases vary.
#ifdef __NVCC__
#include "tools/generators/arithmetic.h"
#else
template <class T> INLINE T shift_left(T value, u32 count) { return value << count; }
template <class T> INLINE T shift_right(T value, u32 count) { return value >> count; }
INLINE u32 rotate(u32 value, u32 count) { return value << count | value >> (32 - count); }
template <class T, class U> INLINE T quotient(T a, U b) { return a / (T)b; }
template <class T, class U> INLINE T remainder_of(T a, U b) { return a % (T)b; }
#endif
template <class T, class Float> INLINE T convert(Float value) { return (T)value; }

#ifdef MATRICES
#include <mma.h>

#define MULTIPLY(Sum, form, kind)                                                                                      \
  INLINE void multiply(Sum *d, const u32 *p, const u32 *q) {                                                           \
    asm volatile("mma.sync.aligned." form " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"                     \
                 : kind(d[0]), kind(d[1]), kind(d[2]), kind(d[3])                                                      \
                 : "r"(p[0]), "r"(p[1]), "r"(p[2]), "r"(p[3]), "r"(q[0]), "r"(q[1]));                                  \
  }
MULTIPLY(int, "m16n8k32.row.col.s32.s8.s8.s32", "+r")
MULTIPLY(float, "m16n8k16.row.col.f32.f16.f16.f32", "+f")

INLINE void load_rows(u32 *p, const u32 *blocks) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(p[0]), "=r"(p[1]), "=r"(p[2]), "=r"(p[3])
               : "r"((u32)__cvta_generic_to_shared(blocks + threadIdx.x % 32 * 4)));
}

INLINE void multiply_fragments(float *left, float *right, const u32 *halves) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sums;
  for (int k = 0; k < 4; k++) sums.x[k] = left[k], sums.x[4 + k] = right[k];
  load_matrix_sync(a, (const half *)halves, 16);
  load_matrix_sync(b, (const half *)(halves + 128), 16);
  mma_sync(sums, a, b, sums);
  for (int k = 0; k < 4; k++) left[k] = sums.x[k], right[k] = sums.x[4 + k];
}
#endif
