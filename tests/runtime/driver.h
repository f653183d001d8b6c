// What the two files of the driver API's test share.
#pragma once
#include <cuda.h>
#include <stdio.h>
#include <string.h>

extern CUcontext context, peer;
extern CUmodule module;
extern CUstream stream;
extern CUdeviceptr digits;
extern int failures;

int hipGetLastError(void);

void test_memory(void);
void share(int pipe);
int other_process(int pipe);

static inline void compare(long long got, long long wanted, const char *text, int line) {
  if (got != wanted && failures++ < 10) printf("line %d: %s is %lld, not %lld\n", line, text, got, wanted);
}

#define EQ(got, wanted) compare((long long)(got), (long long)(wanted), #got, __LINE__)
#define OK(call) EQ(call, CUDA_SUCCESS)

static inline int fetch(CUdeviceptr address) {
  int value = -1;
  EQ(hipGetLastError(), 0); // HIP 7 would have kept an error of any earlier call.
  OK(cuCtxSynchronize());
  OK(cuMemcpyDtoH(&value, address, sizeof value));
  return value;
}
