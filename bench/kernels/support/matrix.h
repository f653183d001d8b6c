// What the matrix kernels share: PTX's instructions for the CUDA side, and AMD's built-ins for the peers.
#pragma once
#include "bench/kernels/support/harness.h"
#ifdef BENCH_HIP
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif

inline Array<__half> random_halves(size_t count) {
  return {count, [](size_t) { return __float2half(random_float()); }};
}

// Rows are padded against bank conflicts.
template <int ROWS, int COLUMNS, int THREADS> struct alignas(32) SharedTile {
  __half at[ROWS][COLUMNS + 8];

  __device__ void fill(const __half *from, int stride) {
    constexpr int PIECES = COLUMNS / 8;
    unsigned row = threadIdx.x / PIECES, column = threadIdx.x % PIECES * 8;
#pragma unroll
    for (int first = 0; first < ROWS; first += THREADS / PIECES)
      *(int4 *)&at[first + row][column] = *(const int4 *)&from[(first + row) * stride + column];
  }
};

#ifdef BENCH_HIP
// One instruction multiplies 16 lines by 16, along STEP. A lane holds FACTORS adjacent numbers of line `lane % 16`.
#ifdef __gfx950__
constexpr int FACTORS = 8, STEP = 32;
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x32_f16(a, b, c, 0, 0, 0)
#elif defined(__GFX11__) || (!defined(__HIP_DEVICE_COMPILE__) && __AMDGCN_WAVEFRONT_SIZE == 32)
constexpr int FACTORS = 16, STEP = 16;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#elif defined(__GFX12__)
constexpr int FACTORS = 8, STEP = 16;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#else
constexpr int FACTORS = 4, STEP = 16;
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif
constexpr int SUMS = 256 / WARP;
using Factor = _Float16 __attribute__((ext_vector_type(FACTORS)));
using Sums = float __attribute__((ext_vector_type(SUMS)));

__device__ inline unsigned own_line() { return threadIdx.x % 16; }
__device__ inline unsigned own_group() { return threadIdx.x % WARP / 16; }
__device__ inline unsigned own_depth() { return own_group() * FACTORS % STEP; }
// Sum `i` of a lane is that of its own line of the second factor, and of this line of the first.
__device__ inline unsigned line_of_sum(int i) { return FACTORS == 16 ? 2 * i + own_group() : own_group() * SUMS + i; }

__device__ inline Factor load_factor(const __half *from) {
  Factor factor;
  __builtin_memcpy(&factor, __builtin_assume_aligned(from, FACTORS == 4 ? 8 : 16), sizeof factor);
  return factor;
}

#else
template <bool TRANSPOSED> __device__ void load_matrices(unsigned (&words)[4], const __half *row) {
  unsigned address = (unsigned)__cvta_generic_to_shared(row);
  if (TRANSPOSED)
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "r"(address));
  else
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "r"(address));
}

__device__ inline void mma(float (&sums)[4], const unsigned (&a)[4], const unsigned *b) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}
#endif
