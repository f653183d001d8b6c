// Every atomic function, type and scope, on device, shared and managed memory. The threads of a block take turns on
// one cell in some order, so the values that they saw must chain up into that order.
#include "tests/support/check.h"
#include <map>
#include <vector>

const int THREADS = 96;

#define OPERATION(name, formula)                                                                                       \
  struct name##_ {                                                                                                     \
    template <class T> static T model(T old, T value) { return formula; }                                              \
    template <class T> static __device__ T apply(int scope, T *cell, T value) {                                        \
      return scope == 0 ? name(cell, value) : scope == 1 ? name##_block(cell, value) : name##_system(cell, value);     \
    }                                                                                                                  \
  };
OPERATION(atomicAdd, old + value)
OPERATION(atomicSub, old - value)
OPERATION(atomicExch, ((void)old, value))
OPERATION(atomicMin, old < value ? old : value)
OPERATION(atomicMax, old > value ? old : value)
OPERATION(atomicAnd, (old & value))
OPERATION(atomicOr, old | value)
OPERATION(atomicXor, old ^ value)
OPERATION(atomicInc, old >= value ? 0 : old + 1)
OPERATION(atomicDec, old == 0 || old > value ? value : old - 1)

struct AddByCas {
  template <class T> static T model(T old, T value) { return old + value; }
  template <class T> static __device__ T swap(int scope, T *cell, T expected, T value) {
    return scope == 0   ? atomicCAS(cell, expected, value)
           : scope == 1 ? atomicCAS_block(cell, expected, value)
                        : atomicCAS_system(cell, expected, value);
  }
  static __device__ unsigned short swap(int, unsigned short *cell, unsigned short expected, unsigned short value) {
    return atomicCAS(cell, expected, value);
  }
  template <class T> static __device__ T apply(int scope, T *cell, T value) {
    T old = 0, assumed;
    do {
      assumed = old;
      old = swap(scope, cell, assumed, (T)(assumed + value));
    } while (old != assumed);
    return old;
  }
};

// cells[1] is the one in play, so that a narrow atomic must spare its neighbours.
template <class Operation, class T>
__global__ void take_turns(int scope, bool in_shared, T *cells, const T *values, T *seen) {
  __shared__ T copy[3];
  const int t = threadIdx.x;
  if (t < 3) copy[t] = cells[t];
  __syncthreads();
  seen[t] = Operation::apply(scope, in_shared ? &copy[1] : &cells[1], values[t]);
  __syncthreads();
  if (in_shared && t < 3) cells[t] = copy[t];
}

template <class T> T value_of(int thread, bool small) {
  const uint64_t bits = (thread + 1) * 0x9e3779b97f4a7c15ULL;
  return small ? (T)(bits >> 59) : (T)((int64_t)bits >> (sizeof(T) == 8 ? 9 : 41));
}
template <> float value_of(int thread, bool) { return thread * 0.25F - 7; }
template <> double value_of(int thread, bool) { return thread * 1e9 - 0.5; }

template <class Operation, class T> void test_one(bool small) {
  T *managed = zeroed<T>(3), *values = zeroed<T>(THREADS), *seen = zeroed<T>(THREADS), *device;
  OK(cudaMalloc(&device, 3 * sizeof(T)));
  for (int t = 0; t < THREADS; t++) values[t] = value_of<T>(t, small);
  for (int scope = 0; scope < 3; scope++)
    for (int memory = 0; memory < 3; memory++) {
      const T start[3] = {11, value_of<T>(500, small), 13};
      T end[3], *cells = memory ? device : managed;
      OK(cudaMemcpy(cells, start, sizeof start, cudaMemcpyDefault));
      take_turns<Operation><<<1, THREADS>>>(scope, memory == 2, cells, values, seen);
      finish();
      OK(cudaMemcpy(end, cells, sizeof end, cudaMemcpyDefault));
      // In a chain every value is left as often as it is reached.
      std::map<T, int> balance;
      balance[start[1]]++;
      balance[end[1]]--;
      for (int t = 0; t < THREADS; t++) balance[seen[t]]--, balance[Operation::model(seen[t], values[t])]++;
      for (const auto &entry : balance) EQ(entry.second, 0);
      EQ(end[0], 11);
      EQ(end[2], 13);
    }
}

template <class Operation, class... Types> void test(bool small = false) {
  const int order[] = {(test_one<Operation, Types>(small), 0)...};
  (void)order;
}

// The last block to finish sums what all have written, which only the fence makes safe.
__global__ void last_block_sums(volatile int *parts, unsigned *finished, int *total) {
  parts[blockIdx.x] = blockIdx.x + 1;
  __threadfence();
  if (atomicInc(finished, gridDim.x) != gridDim.x - 1) return;
  __threadfence_system();
  for (unsigned block = 0; block < gridDim.x; block++) *total += parts[block];
}

int main() {
  typedef unsigned long long Wide;
  test<atomicAdd_, int, unsigned, Wide, float, double>();
  test<atomicSub_, int, unsigned>();
  test<atomicExch_, int, unsigned, Wide, float>();
  test<atomicMin_, int, unsigned, Wide, long long>();
  test<atomicMax_, int, unsigned, Wide, long long>();
  test<atomicAnd_, int, unsigned, Wide, long long>();
  test<atomicOr_, int, unsigned, Wide, long long>();
  test<atomicXor_, int, unsigned, Wide, long long>();
  test<atomicInc_, unsigned>(true);
  test<atomicDec_, unsigned>(true);
  test<AddByCas, int, unsigned, Wide, unsigned short>();

  int *total = zeroed<int>(1);
  last_block_sums<<<50, 1>>>(zeroed<int>(50), zeroed<unsigned>(1), total);
  finish();
  EQ(*total, 50 * 51 / 2);
  return verdict();
}
