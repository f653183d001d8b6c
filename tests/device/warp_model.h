// What the CUDA manual says of the warp functions, for one lane at a time.
#pragma once
#include "tests/support/check.h"

enum Shuffle { INDEX, UP, DOWN, XOR, SHUFFLES };

static inline int source_lane(int shuffle, int lane, int operand, int width) {
  const int first = lane / width * width, place = lane % width;
  switch (shuffle) {
  case INDEX: return first + (operand % width + width) % width;
  case UP: return place >= operand ? lane - operand : lane;
  case DOWN: return place + operand < width ? lane + operand : lane;
  default: return (lane ^ operand) < first + width ? lane ^ operand : lane; // Earlier segments can be read.
  }
}

template <class T> __device__ __forceinline__ T shuffled(int shuffle, unsigned mask, T value, int operand, int width) {
  switch (shuffle) {
  case INDEX: return __shfl_sync(mask, value, operand, width);
  case UP: return __shfl_up_sync(mask, value, operand, width);
  case DOWN: return __shfl_down_sync(mask, value, operand, width);
  default: return __shfl_xor_sync(mask, value, operand, width);
  }
}

__device__ inline int flat_thread() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

static inline unsigned random_word() {
  static uint64_t state = 0x1234abcd;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 32;
}

// Blocks of one to three dimensions, often with a partial last warp.
static inline dim3 random_block(int most_threads) {
  for (;;) {
    const dim3 block(1 + random_word() % 70, 1 + random_word() % 5, 1 + random_word() % 3);
    if ((int)(block.x * block.y * block.z) <= most_threads) return block;
  }
}
