// The frame of the programs that generate_cases.c writes: inputs in, outcomes out, and the model's verdict.
#pragma once
#include "tests/ptx/model/model.h"
#include "tests/support/check.h"

enum { BLOCK = 256 };
typedef unsigned __int128 u128;

// One thread's inputs and outcomes.
struct Bench {
  const uint64_t *inputs;
  Outcome *outcomes;

  __device__ static unsigned thread() { return blockIdx.x * BLOCK + threadIdx.x; }

  template <class T> __device__ T input(unsigned type, unsigned position) const {
    uint64_t words[2] = {inputs[(type * POSITIONS + position) * THREADS + thread()], 0};
    if (sizeof(T) == sizeof words) words[1] = inputs[(type * POSITIONS + position + 1) * THREADS + thread()];
    T value;
    memcpy(&value, words, sizeof value);
    return value;
  }

  __device__ Outcome &outcome(unsigned index) const { return outcomes[index * THREADS + thread()]; }
};

// The low `bits` of a register, at their place in a result.
template <class T> __device__ u128 place(T value, unsigned bits, unsigned lane) {
  u128 whole = 0;
  memcpy(&whole, &value, sizeof value);
  return (whole & ~(u128)0 >> (128 - bits)) << bits * lane;
}

__device__ inline void put(uint64_t *words, u128 value) {
  words[0] = (uint64_t)value, words[1] = (uint64_t)(value >> 64);
}

template <class T> __device__ T hide(T address) {
  if constexpr (sizeof address == 4)
    asm volatile("" : "+r"(address)::"memory");
  else
    asm volatile("" : "+l"(address)::"memory");
  return address;
}

struct Group {
  void (*kernel)(Bench);
  unsigned first, count;
};

template <size_t Types, size_t Cases, size_t Groups>
int run_cases(const char *const (&types)[Types], const Case (&cases)[Cases], const Group (&groups)[Groups]) {
  uint64_t *inputs = zeroed<uint64_t>(Types * POSITIONS * THREADS);
  for (size_t i = 0; i < Types * POSITIONS * THREADS; i++)
    inputs[i] = model_input(types[i / THREADS / POSITIONS], i / THREADS % POSITIONS, i % THREADS);
  for (const Group &group : groups) {
    Outcome *outcomes = zeroed<Outcome>(group.count * THREADS);
    group.kernel<<<THREADS / BLOCK, BLOCK>>>(Bench{inputs, outcomes});
    finish();
    for (unsigned i = 0; i < group.count; i++)
      failures += model_check(&cases[group.first + i], outcomes + i * THREADS) != 0;
    OK(cudaFree(outcomes));
  }
  printf("%zu instructions on %d inputs each, %d wrong\n", Cases, THREADS, failures);
  return verdict();
}
