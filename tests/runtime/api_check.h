// What the tests of the runtime API share.
#pragma once
#include "tests/support/check.h"

#ifdef __CROSSWARP__
extern "C" int hipGetLastError();
#else
static inline int hipGetLastError() { return 0; } // On NVIDIA there is no HIP.
#endif

// The call must return the error, and leave it as the last error exactly once. HIP code must never see it, nor under
// HIP 7, which keeps its errors, one of an earlier call.
#define FAILS(call, error)                                                                                             \
  do {                                                                                                                 \
    EQ(call, error);                                                                                                   \
    EQ(hipGetLastError(), 0);                                                                                          \
    EQ(cudaGetLastError(), error);                                                                                     \
    EQ(cudaGetLastError(), cudaSuccess);                                                                               \
  } while (0)

#define INVALID(call) FAILS(call, cudaErrorInvalidValue)

template <class T> static T *on_device(size_t count) {
  T *memory;
  OK(cudaMalloc(&memory, count * sizeof(T)));
  OK(cudaMemset(memory, 0, count * sizeof(T)));
  OK(cudaDeviceSynchronize()); // The fill is asynchronous, and some streams would not wait for it.
  return memory;
}

template <class T> static T fetch(const T *memory) {
  T value;
  OK(cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

static inline cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t stream;
  OK(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

static inline cudaEvent_t new_event() {
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  return event;
}
