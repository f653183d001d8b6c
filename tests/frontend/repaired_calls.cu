// Calls between the two sides that nvcc takes.
// Parses only with the plugin.
#include "tests/support/check.h"
#include <vector>

int on_host() { return 1; }
__device__ long on_device() { return 2; }

// Code that is never used is not checked.
static __device__ int never_used() { return on_host(); }
inline __device__ int nor_this() { return never_used() + on_host(); }

// Each side's pass judges its own code.
#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#define OWN_SIDE __device__
#else
#define BOTH
#define OWN_SIDE
#endif
BOTH inline int triple(int x) { return 3 * x; }
struct Field {
  OWN_SIDE Field() : value(4) {}
  int value;
};
struct Row {
  Field field;
};

// Two declarations are one function.
int declared_bare();
__device__ int defined_bare();
__device__ int defined_bare_and_plain();

// The other side's function is called only where it is at home.
__host__ __device__ int either(bool is_host) { return is_host ? on_host() : 5; }
template <class Function> __host__ __device__ int apply(Function function, bool is_host) {
  return is_host ? function() : 6;
}
struct OnHost {
  int operator()() const { return 7; }
};

__global__ void kernel(int *out, bool is_host) {
  out[0] = triple(2) + Row().field.value;
  out[1] = declared_bare() + defined_bare() + defined_bare_and_plain();
  out[2] = either(is_host) + apply(OnHost(), is_host);
}

__device__ int declared_bare() { return 10; }
int defined_bare() { return 20 + (int)threadIdx.x; }
int defined_bare_and_plain() { return 40; }

int main() {
  int *out = zeroed<int>(3);
  kernel<<<1, 1>>>(out, false);
  finish();
  EQ(out[0], 10);
  EQ(out[1], 70);
  EQ(out[2], 11);
  EQ(either(true) + apply(OnHost(), true) + triple(1), 11);
  EQ(std::vector<Field>(2)[1].value + std::vector<Row>(2)[1].field.value, 8);
  EQ(sizeof(decltype(on_device())), sizeof(long));
  return verdict();
}
