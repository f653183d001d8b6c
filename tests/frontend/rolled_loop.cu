// As in nvcc, a loop that can't be unrolled draws no warning, even when the device link optimises it.
// RUN: %cuda --offload-arch=gfx942 -O2 -fgpu-rdc %s -o %t 2>&1 | FileCheck --allow-empty %s
// CHECK-NOT: warning

__global__ void chase(const int *next, int *out) {
  int at = 0;
#pragma clang loop unroll(full)
  while (next[at]) at = next[at];
  *out = at;
}

int main() { chase<<<1, 1>>>(nullptr, nullptr); }
