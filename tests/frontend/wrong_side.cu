// A call of the other side's function draws one warning, and fails if it runs.
// RUN: %cuda --offload-arch=gfx942 -O2 %s -o %t 2>&1 | FileCheck %s --check-prefix=WARNS --implicit-check-not=error:
// RUN: crosswarp-sim --arch gfx942 -- %t 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: crosswarp-sim --arch gfx942 -- %t with member 2>&1 | FileCheck %s --check-prefix=MEMBER
// RUN: not --crash %t host 2>&1 | FileCheck %s --check-prefix=HOST
// RUN: not %cuda --offload-arch=gfx942 -DCROSSWARP_STRICT_CALLS -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=STRICT
#warning once
// WARNS: warning: once
// WARNS-NOT: warning: once

struct Named {
  __device__ Named(const Named &other) : number(other.number) {}
  __device__ explicit Named(int number) : number(number) {}
  int number;
};

// What it calls is not device code, so the capture is no error.
int on_host() {
  int count = 0;
  [&] { count++; }();
  return count;
}
__device__ int on_device() { return 2; }
// WARNS: wrong_side.cu:[[#@LINE+2]]:{{.*}} warning: reference to __host__ function 'on_host' {{.*}} the call fails if it runs
// STRICT: wrong_side.cu:[[#@LINE+1]]:{{.*}} error: {{.*}} put the call under #ifndef __CUDA_ARCH__
__host__ __device__ int on_both() { return on_host(); }
__global__ void calls_host(int *out) { *out = on_both(); }
struct Source {
  static int next() { return puts("only on the host"); }
};
__host__ __device__ int from_source() { return Source::next(); }
__global__ void calls_member(int *out) { *out = from_source(); }
__global__ void passes_object() { printf("number %d, %s\n", Named(42), cudaGetErrorName(cudaErrorInvalidValue)); }

int main(int count, char **) {
  int (*volatile address)() = on_device;
  if (count > 2) {
    // MEMBER: Source::next: block: [0,0,0], thread: [0,0,0] Assertion `a host function is not called on the device` failed
    calls_member<<<1, 1>>>(nullptr);
    return cudaDeviceSynchronize() != cudaErrorAssert;
  }
  // HOST: on_device: Assertion `a device function is not called on the host' failed
  if (count > 1) return address();
  // DEVICE-DAG: number 42, cudaErrorInvalidValue
  passes_object<<<1, 1>>>();
  cudaDeviceSynchronize();
  // DEVICE-DAG: on_host: block: [0,0,0], thread: [0,0,0] Assertion `a host function is not called on the device` failed
  calls_host<<<1, 1>>>(nullptr);
  // DEVICE-DAG: cudaErrorAssert
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
