// Calls through pointers and recursion have room, beyond the kernel's own frame, with the default limit of the stack.
#include "tests/support/check.h"

__device__ int itself(int value) { return value; }
__device__ int large_callee(int value) {
  volatile int frame[1000];
  frame[0] = frame[999] = value;
  return value + frame[0] + frame[999];
}
__device__ int (*callees[])(int) = {itself, large_callee};

__global__ void pointer_call(int *out) {
  volatile int frame[5000];
  frame[0] = frame[4999] = threadIdx.x;
  out[threadIdx.x] = callees[threadIdx.x % 2](threadIdx.x) + frame[0] + frame[4999];
}

__device__ __noinline__ int triangle(int depth) {
  volatile int kept = depth;
  return depth ? triangle(depth - 1) + kept : 0;
}

__global__ void recursion(int *out) {
  volatile int frame[600];
  frame[0] = frame[599] = 1;
  out[threadIdx.x] = triangle(threadIdx.x % 8) + frame[0] + frame[599];
}

int main() {
  int *out = zeroed<int>(32);
  pointer_call<<<1, 32>>>(out);
  finish();
  for (int t = 0; t < 32; t++) EQ(out[t], t * (t % 2 ? 5 : 3));
  recursion<<<1, 32>>>(out);
  finish();
  for (int t = 0; t < 32; t++) EQ(out[t], t % 8 * (t % 8 + 1) / 2 + 2);
  return verdict();
}
