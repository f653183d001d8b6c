// What the back end must be told, or kept from.
// RUN: %device -O2 --offload-arch=gfx1100 %s | FileCheck --implicit-check-not=SIMULATED_TRAP --implicit-check-not='{{v[0-9]+\.l}}' %s
// RUN: %device -O2 --offload-arch=gfx942 %s | FileCheck --check-prefix=ORDER %s
// RUN: %device -O0 --offload-arch=gfx942 %s | FileCheck --check-prefix=STACK --implicit-check-not='uses_dynamic_stack: true' %s

// CHECK-LABEL: {{^}}traps:
// CHECK: s_trap 2
// CHECK: s_trap 2
// CHECK-LABEL: {{^}}halves:
extern "C" __global__ void traps(volatile int *cells, int first, int second) {
  if (first) {
    cells[0] = 1;
    __trap();
  }
  cells[1] = 2;
  if (second) {
    cells[2] = cells[3];
    cells[4] = 5;
    __trap();
  }
}

extern "C" __global__ void halves(_Float16 *values) { values[threadIdx.x] += values[64]; }

__device__ int from_large_frame(int index) {
  volatile int frame[6000];
  frame[index] = index;
  return frame[5999 - index];
}

// STACK: .name: large_frame
// STACK-NEXT: .private_segment_fixed_size: 24{{[0-9][0-9][0-9]$}}
extern "C" __global__ void large_frame(int *out) { *out = from_large_frame(*out); }

// ORDER-LABEL: {{^}}read_then_barrier:
// ORDER-DAG: s_load_dword {{s[0-9]+}}, {{.*}}, 0x190
// ORDER-DAG: ds_read
// ORDER: s_barrier
// ORDER: s_load_dword {{s[0-9]+}}, {{.*}}, 0x320
extern "C" __global__ void read_then_barrier(int *cells, const int *__restrict__ later) {
  extern __shared__ int board[];
  const int before = cells[100] + board[threadIdx.x];
  __syncthreads();
  if (threadIdx.x % 3) cells[threadIdx.x] = before + later[200];
}
