// Code that is built from the headers, and the libraries that it opens by name, share contexts, memory and errors.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "tests/runtime/driver.h"
#include <cuda_runtime_api.h>
#include <dlfcn.h>

int failures;

#define IN(library, function, symbol) ((__typeof__(function) *)dlsym(library, symbol))

int main(void) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW), *runtime = dlopen("libcudart.so", RTLD_NOW);
  void *newer = dlopen("libcudart.so.13", RTLD_NOW);
  if (!driver || !runtime || !newer) return puts(dlerror()), 1;
  CUcontext made = NULL, current = NULL;
  CUdeviceptr memory = 0;
  int version = 0;
  OK(IN(driver, cuInit, "cuInit")(0));
  OK(IN(driver, cuCtxCreate, "cuCtxCreate_v2")(&made, 0, 0));
  OK(cuCtxGetCurrent(&current));
  EQ(current == made, 1);
  OK(cuMemAlloc(&memory, sizeof(int)));
  OK(IN(driver, cuMemsetD32, "cuMemsetD32_v2_ptds")(memory, 42, 1));
  EQ(fetch(memory), 42);
  OK(IN(driver, cuMemFree, "cuMemFree_v2")(memory));
  EQ(IN(driver, cuMemAlloc, "cuMemAlloc")(&memory, 4), CUDA_ERROR_NOT_SUPPORTED); // It takes 32-bit pointers.

  EQ(IN(runtime, cudaSetDevice, "cudaSetDevice")(99), cudaErrorInvalidDevice);
  EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  EQ(IN(newer, cudaGetLastError, "cudaGetLastError")(), cudaSuccess);
  OK(IN(newer, cudaRuntimeGetVersion, "cudaRuntimeGetVersion")(&version));
  EQ(version, 13000);
  EQ(dlvsym(runtime, "cudaMalloc", "libcudart.so.12") && dlvsym(newer, "cudaMalloc", "libcudart.so.13"), 1);
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
