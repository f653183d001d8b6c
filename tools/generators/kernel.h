// What generated kernels are written in. The same text compiles as CUDA, and as C++ for the model.
#pragma once

typedef unsigned char u8;
typedef signed char i8;
typedef unsigned short u16;
typedef short i16;
typedef unsigned u32;
typedef int i32;
typedef unsigned long long u64;
typedef long long i64;
typedef float f32;
typedef double f64;

#ifdef __CUDACC__
#include "tools/generators/on_device.h"
#else
#include "tools/generators/on_host.h"
#endif

#define THREAD const u32 t = threadIdx.y * blockDim.x + threadIdx.x, lane = t % 32;

// For warps.py.
#define CONTEXT const u32 *in, u32 *out, u32 *tile, u32 t, u32 lane
#define WARP_START                                                                                                     \
  THREAD __shared__ u32 tile[THREADS + CELL_COUNT];                                                                    \
  const u32 m = ~0U;                                                                                                   \
  u32 a = in[t], b = in[t + 64], c = t;                                                                                \
  for (u32 i = t; i < THREADS + CELL_COUNT; i += blockDim.x * blockDim.y) tile[i] = 0;                                 \
  __barrier_sync(0);
#define WARP_END out[t] = a, out[THREADS + t] = b, out[2 * THREADS + t] = c;

INLINE u32 source_lane(int mode, u32 lane, u32 operand, u32 width) {
  const u32 first = lane & -width, end = first + width;
  if (mode == INDEX) return first + operand % width;
  if (mode == UP) return lane >= first + operand ? lane - operand : lane;
  const u32 source = mode == DOWN ? lane + operand : lane ^ operand;
  return source < end ? source : lane;
}
#define SHUFFLE_INDEX __shfl_sync
#define SHUFFLE_UP __shfl_up_sync
#define SHUFFLE_DOWN __shfl_down_sync
#define SHUFFLE_XOR __shfl_xor_sync
#define SHUFFLE(mode, T, mask, value, operand, width)                                                                  \
  (u32)(SHUFFLE_##mode(mask, (T)(value) * (T)0x100000001, operand, width) >> (sizeof(T) - 4) * 3)
// What a lane reads from one that takes no part is undefined.
#define SHUFFLE_LIVING(mode, T, mask, value, operand, width)                                                           \
  ({                                                                                                                   \
    const u32 living = __ballot_sync(mask, 1), read = SHUFFLE(mode, T, mask, value, operand, width);                   \
    living >> source_lane(mode, lane, operand, width) & 1 ? read : 7;                                                  \
  })

// For matrices.py.
struct Bytes {
  typedef int Sum;
  enum { FACTORS = BYTES };
};
struct Halves {
  typedef float Sum;
  enum { FACTORS = HALVES };
};
#define EACH(k) for (int k = 0; k < 4; k++)
#define MATRIX_START(Kind)                                                                                             \
  THREAD typedef Kind::Sum Sum;                                                                                        \
  alignas(16) __shared__ u32 tile[256];                                                                                \
  const u32 *factors = in + Kind::FACTORS;                                                                             \
  for (u32 i = t; i < 256; i += blockDim.x) tile[i] = factors[i];                                                      \
  __barrier_sync(0);                                                                                                   \
  Sum d0[4] = {}, d1[4] = {}, d2[4] = {1, 2, (Sum)lane, 4};                                                            \
  u32 a = in[t], p0[4], p1[4], q0[2] = {factors[t], factors[t + 1]}, q1[2] = {factors[t + 7], factors[t + 9]};         \
  EACH(k) p0[k] = factors[t + 32 * k], p1[k] = factors[lane + 5 * k];
#define LOAD_ROWS(rows, place) load_rows(rows, tile + 32 * (place));
#define MATRIX_END                                                                                                     \
  out[12 * THREADS + t] = a;                                                                                           \
  EACH(k)                                                                                                              \
  out[k * THREADS + t] = (int)d0[k], out[(4 + k) * THREADS + t] = (int)d1[k], out[(8 + k) * THREADS + t] = (int)d2[k];

#ifdef MATRICES
template <class Sum> CALLED void multiply_in_call(Sum *sums, const u32 *rows, const u32 *columns) {
  multiply(sums, rows, columns);
}
#endif

// For scalars.py.
#define SCALAR_START                                                                                                   \
  THREAD u64 sum = 0, v_u64 = t;                                                                                       \
  u8 v_u8 = t, bytes[7] = {1, 200, (u8)t};                                                                             \
  i8 v_i8 = -3;                                                                                                        \
  u16 v_u16 = 40000;                                                                                                   \
  i16 v_i16 = -t;                                                                                                      \
  u32 v_u32 = in[t];                                                                                                   \
  i32 v_i32 = t;                                                                                                       \
  i64 v_i64 = -1;                                                                                                      \
  f32 v_f32 = t;                                                                                                       \
  f64 v_f64 = 0.25;
#define SCALAR_END out[t] = sum + v_u32, out[THREADS + t] = sum >> 32;

template <class T> INLINE T input(const u32 *in, u32 index) {
  const u64 bits = (u64)in[index + 1] << 32 | in[index];
  if constexpr (__is_same(T, f32)) return __builtin_bit_cast(f32, (u32)bits);
  if constexpr (__is_same(T, f64)) return (f64)(i64)bits * 0x1p-28;
  return (T)bits;
}

// The sign and payload of a NaN differ between machines.
template <class T> INLINE void note(u64 &sum, T value) {
  if constexpr (__is_same(T, f32) || __is_same(T, f64))
    note(sum, value != value ? 1 : __builtin_bit_cast(u64, (f64)value));
  else
    sum = (sum << 7 | sum >> 57) + (u64)value;
}

INLINE bool differs(f32 a, f32 b) { return a < b || a > b; }
INLINE i32 clamp(i32 value) { return value < 0 ? 0 : value > 255 ? 255 : value; }
INLINE u32 mix(u32 a, u32 b, u32 c) { return (((a ^ b) & c) ^ (a ^ b)) | (~(a ^ b) & a); }
INLINE u64 carried(u64 a, u32 b) { return a + b + (a + b < a); }
