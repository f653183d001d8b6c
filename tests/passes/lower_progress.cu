// Which kernels get the thread scheduler, and why. The kernels with no remark must not.
// RUN: %device -O2 --offload-arch=gfx942 -DCROSSWARP_OPTIONS=merge-barriers=off -Rpass=crosswarp %s 2>&1 >/dev/null | FileCheck --check-prefixes=CHECK,WAVE64 --implicit-check-not="threads independently:" %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=merge-barriers=off -Rpass=crosswarp %s 2>&1 >/dev/null | FileCheck --implicit-check-not="threads independently:" %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=independent-threads=off -Rpass-missed=crosswarp %s 2>&1 >/dev/null | FileCheck --check-prefix=OFF %s
const unsigned FULL = 0xffffffffU;

// CHECK: remark: 'lock(int*)' schedules its threads independently: this loop may wait for another thread of its wave
// OFF: remark: 'lock(int*)' runs in lockstep because independent-threads is off
__global__ void lock(int *cells) {
  while (atomicCAS(cells, 0, 1)) {
  }
  cells[1]++;
  atomicExch(cells, 0);
}

// CHECK: remark: 'fenced_flag(int*)' schedules its threads independently: this loop
__global__ void fenced_flag(int *cells) {
  if (threadIdx.x == 0)
    while (!cells[0]) __threadfence();
  else
    cells[0] = 1;
}

__global__ void two_barriers(int *cells) {
  if (threadIdx.x % 2) {
    cells[0] = 1;
    // CHECK: lower_progress.cu:{{.*}} remark: 'two_barriers(int*)' schedules its threads independently: threads of one wave may reach this barrier at different times
    __syncthreads();
  } else {
    __syncthreads();
    cells[threadIdx.x] = cells[0];
  }
}

// CHECK: remark: 'two_shuffles(int*)' schedules its threads independently: threads of one warp may reach this operation at different times
__global__ void two_shuffles(int *cells) {
  if (threadIdx.x % 2)
    cells[threadIdx.x] = __shfl_xor_sync(FULL, 1, 1);
  else
    __shfl_xor_sync(FULL, 2, 1);
}

// Its warps take different branches, which only the copy for whole warps can know.
// CHECK: remark: 'by_warp(int*)' schedules its threads independently:
__global__ void by_warp(int *cells) {
  if (threadIdx.x / 32 == 1) cells[0] = __shfl_xor_sync(FULL, cells[1], 1);
  cells[threadIdx.x] = __shfl_xor_sync(FULL, cells[2], 1);
}

// The whole warp leaves the loop together, but the wave's other warp may not.
// WAVE64: remark: 'warp_polls(int volatile*)' schedules its threads independently: this loop
__global__ void warp_polls(volatile int *cells) {
  while (__any_sync(FULL, cells[threadIdx.x] == 0)) {
  }
  cells[threadIdx.x + 1000] = 1;
}

__global__ void leaves_early(int *cells, int count) {
  __shared__ int staged[256];
  if (threadIdx.x >= count) return;
  staged[threadIdx.x] = cells[threadIdx.x];
  __syncthreads();
  cells[threadIdx.x] = __shfl_down_sync(FULL, staged[count - 1 - threadIdx.x], 1);
}

__global__ void tree_sum(float *cells) {
  __shared__ float sums[256];
  sums[threadIdx.x] = cells[threadIdx.x];
  for (unsigned half = blockDim.x / 2; half >= 32; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x < 32) cells[0] = __shfl_xor_sync(FULL, sums[threadIdx.x], 1);
}

__global__ void warp_for_each_row(float *cells, int rows, int columns) {
  for (int row = threadIdx.x / 32; row < rows; row += 8) {
    float sum = 0;
    for (int column = threadIdx.x % 32; column < columns; column += 32) sum += cells[row * columns + column];
    for (int bits = 16; bits > 0; bits /= 2) sum += __shfl_xor_sync(FULL, sum, bits);
    cells[row] = sum;
  }
}

__global__ void float_maximum(int *cell, float *values) {
  int old = *cell, assumed;
  do {
    assumed = old;
    old = atomicCAS(cell, assumed, __float_as_int(fmaxf(values[threadIdx.x], __int_as_float(assumed))));
  } while (old != assumed);
  values[threadIdx.x] = 0;
}

__global__ void append(int *cells, int *count, int size) {
  for (int i = threadIdx.x; i < size; i += blockDim.x)
    if (cells[i] > 0) cells[size + atomicAdd(count, 1)] = i;
  cells[0] = 0;
}

__global__ void work_queue(int *cells, int *next, int size) {
  for (int item; (item = atomicAdd(next, 1)) < size;) cells[item]++;
  cells[size + threadIdx.x] = 1;
}

__global__ void barrier_across_blocks(int *cells, int *arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) {
    }
  }
  __syncthreads();
  cells[threadIdx.x] = 1;
}

__global__ void until_stable(volatile int *cells) {
  while (__syncthreads_or(cells[threadIdx.x] > 0)) cells[threadIdx.x] = cells[threadIdx.x] - 1;
  __syncthreads();
  cells[0] = 1;
}

// CHECK: remark: in the copy for whole warps: 'two_shuffles(int*)' schedules its threads independently:
