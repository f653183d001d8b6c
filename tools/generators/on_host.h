// What generated kernels use of CUDA, over the model. The rules are those of the PTX manual and of nvcc's code.
#pragma once
#include "tools/generators/model.h"

#define __device__
#define __shared__ static
#define INLINE static inline
#define CALLED static
#define KERNEL(seed, width, height)                                                                                    \
  static Kernel kernel;                                                                                                \
  static int has_run = run_kernel(seed, width, height, kernel);                                                        \
  static void kernel(const u32 *in, u32 *out)
#define YIELD() yield()

enum Operation : u8 {
  INDEX,
  UP,
  DOWN,
  XOR,
  BALLOT,
  MATCH,
  ADD,
  MIN,
  MAX,
  BIT_XOR,
  BIT_OR,
  WARP,
  BLOCK,
  COUNT,
  PRODUCT
};

INLINE u32 own_lane() { return (threadIdx.y * blockDim.x + threadIdx.x) % 32; }
INLINE u32 min(u32 a, u32 b) { return a < b ? a : b; }
INLINE u32 max(u32 a, u32 b) { return a > b ? a : b; }

INLINE u32 source_lane(int mode, u32 lane, u32 operand, u32 width);
template <class T> INLINE T shuffle(int mode, u32 mask, T value, u32 operand, u32 width) {
  const u32 words[] = {(u32)value, (u32)((u64)value >> 32)};
  const u32 *read = meet(mode, mask, words, 2)->words[source_lane(mode, own_lane(), operand, width)];
  return (T)((u64)read[1] << 32 | read[0]);
}
#define __shfl_sync(...) shuffle(INDEX, __VA_ARGS__)
#define __shfl_up_sync(...) shuffle(UP, __VA_ARGS__)
#define __shfl_down_sync(...) shuffle(DOWN, __VA_ARGS__)
#define __shfl_xor_sync(...) shuffle(XOR, __VA_ARGS__)

#define COLLECTIVE(name, operation, start, step)                                                                       \
  INLINE u32 name(u32 mask, u32 own) {                                                                                 \
    const Meeting *meeting = meet(operation, mask, &own, 1);                                                           \
    u32 all = start;                                                                                                   \
    for (u32 lane = 0; lane < 32; lane++)                                                                              \
      if (const u32 value = meeting->words[lane][0]; meeting->present >> lane & 1) all = step;                         \
    return all;                                                                                                        \
  }
COLLECTIVE(__ballot_sync, BALLOT, 0, all | (u32)(value != 0) << lane)
COLLECTIVE(__any_sync, BALLOT, 0, all || value)
COLLECTIVE(__all_sync, BALLOT, 1, (all && value))
COLLECTIVE(__match_any_sync, MATCH, 0, all | (u32)(value == own) << lane)
COLLECTIVE(__reduce_add_sync, ADD, 0, all + value)
COLLECTIVE(__reduce_min_sync, MIN, ~0U, min(all, value))
COLLECTIVE(__reduce_max_sync, MAX, 0, max(all, value))
COLLECTIVE(__reduce_xor_sync, BIT_XOR, 0, all ^ value)
COLLECTIVE(__reduce_or_sync, BIT_OR, 0, all | value)

INLINE void __syncwarp(u32 mask) { meet(WARP, mask, &mask, 0); }
INLINE void __barrier_sync(u32 name) { meet(BLOCK, 0, &name, 0); }
INLINE u32 __syncthreads_count(bool vote) {
  const u32 word = vote;
  return meet(COUNT, 0, &word, 1)->total;
}
INLINE void __threadfence() {}
INLINE void __threadfence_block() {}

INLINE u32 atomicExch(u32 *word, u32 value) { return yield(), __atomic_exchange_n(word, value, __ATOMIC_RELAXED); }
INLINE u32 atomicAdd(u32 *word, u32 value) { return yield(), __atomic_fetch_add(word, value, __ATOMIC_RELAXED); }
INLINE u32 atomicCAS(u32 *word, u32 expected, u32 value) {
  return yield(), __sync_val_compare_and_swap(word, expected, value);
}

#include "tools/generators/arithmetic.h"

// Saturates to 32 or 64 bits, and then truncates.
template <class T, class Float> INLINE T convert(Float value) {
  const bool is_signed = (T)-1 < 0;
  const u64 top = sizeof(T) == 8 ? 1ULL << 63 : 1ULL << 31;
  const long double lowest = is_signed ? -(long double)top : 0, highest = is_signed ? top - 1 : top - 1 + top;
  if (value != value) return sizeof(T) == 8 || sizeof(Float) == 8 ? (T)top : 0;
  const long double clamped = value < lowest ? lowest : value > highest ? highest : value;
  return is_signed ? (T)(i64)clamped : (T)(u64)clamped;
}

// PTX manual, "Matrix Fragments for mma.m16n8k32" and "mma.m16n8k16".
INLINE int dot(u32 a, u32 b, int) {
  int sum = 0;
  for (int i = 0; i < 32; i += 8) sum += (i8)(a >> i) * (i8)(b >> i);
  return sum;
}
INLINE float half_at(u32 word, int shift) {
  const u32 bits = word >> shift & 0xffff;
  return bits ? __builtin_bit_cast(float, (bits & 0x8000) << 16 | ((bits & 0x7fff) + (112 << 10)) << 13) : 0;
}
INLINE float dot(u32 a, u32 b, float) { return half_at(a, 0) * half_at(b, 0) + half_at(a, 16) * half_at(b, 16); }

template <class Sum> INLINE void multiply(Sum *sums, const u32 *rows, const u32 *columns) {
  const u32 words[] = {rows[0], rows[1], rows[2], rows[3], columns[0], columns[1]};
  const Meeting *all = meet(PRODUCT, ~0U, words, MEETING_WORDS);
  for (u32 k = 0, lane = own_lane(); k < 4; k++)
    for (u32 along = 0; along < 8; along++)
      sums[k] += dot(all->words[lane / 4 * 4 + along % 4][k / 2 + along / 4 * 2],
                     all->words[(lane % 4 * 2 + k % 2) * 4 + along % 4][4 + along / 4], Sum());
}

// ldmatrix.x4, of four blocks of 8 rows of 4 words that lie one after the other.
INLINE void load_rows(u32 *rows, const u32 *blocks) {
  for (u32 i = 0; i < 4; i++) rows[i] = blocks[32 * i + own_lane()];
}

// Two 16 by 16 matrices with k adjacent, A at `halves` and B after it.
INLINE void multiply_fragments(float *left, float *right, const u32 *halves) {
  for (u32 k = 0, lane = own_lane(); k < 8; k++)
    for (u32 along = 0, row = lane / 4 + k / 2 % 2 * 8, column = lane % 4 * 2 + k % 2 + k / 4 * 8; along < 8; along++)
      (k < 4 ? left : right)[k % 4] += dot(halves[row * 8 + along], halves[128 + column * 8 + along], float());
}
