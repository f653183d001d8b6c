// Clang's overloading by execution space, which taking nvcc's redeclarations must not disturb.
#include "tests/support/check.h"

int plain();
__device__ int plain();
int plain() { return 1; }
__device__ int plain() { return 2; }

struct Object {
  __device__ Object() = default;
  __host__ Object() : value(1) {}
  int member();
  __device__ int member();
  int value = 2;
};
__device__ int Object::member() { return 2; }
int Object::member() { return 1; }

template <class T> int generic(T) { return 0; }
template <class T> __device__ int generic(T) { return 0; }
template <> int generic(int) { return 1; }
template <> __device__ int generic(int) { return 2; }
template int generic(long);
template __device__ int generic(long);

__host__ __device__ int digits() { return plain() * 1000 + Object().value * 100 + Object().member() * 10 + generic(0); }
__global__ void on_device(int *out) { *out = digits(); }

int main() {
  int *out = zeroed<int>(1);
  on_device<<<1, 1>>>(out);
  finish();
  EQ(*out, 2222);
  EQ(digits(), 1111);
  return verdict();
}
