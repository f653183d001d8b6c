// What stays an error, with -w too.
struct Guard {
  __device__ Guard();
  __device__ ~Guard();
};

__global__ void passes_destructor(int choice) {
  switch (choice) {
  case 0: Guard guard;
  case 1:; // error: put braces around the case before
  }
}

__shared__ Guard outside_functions; // error: initialization is not supported

__global__ void initialised() {
  __shared__ int zero = 0; // error: initialization is not supported
}

int on_host();
__host__ __device__ int on_both() { return on_host(); } // error: put the call under #ifndef __CUDA_ARCH__

#include <hip/hip_runtime.h> // error: pass -D__NVCC__
