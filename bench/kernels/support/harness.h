// The host code that every benchmark kernel shares. Each file is built twice: as CUDA, and with BENCH_HIP as its port.
#pragma once
#ifdef BENCH_HIP
#include "bench/kernels/support/hip_port.h"
#else
#include <cuda_runtime.h>
constexpr int WARP = 32;
using LaneMask = unsigned;
#endif
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned FULL = 0xffffffffu;
constexpr int MAX_LAUNCHES = 51; // One to check, and the rest to time.
static int failures;

inline void must(cudaError_t status) {
  if (status == cudaSuccess) return;
  printf("FAIL: %s\n", cudaGetErrorName(status));
  exit(1);
}

// BENCH_TIMED is set on real hardware, which needs far more work than the simulator can take.
inline bool is_timed() { return getenv("BENCH_TIMED") != nullptr; }
inline int scaled(int size) { return is_timed() ? size * 256 : size; }
// BENCH_REPEATS asks for fewer timed launches.
inline int timed_launches() {
  const char *text = getenv("BENCH_REPEATS");
  char *end = nullptr;
  long count = text ? strtol(text, &end, 10) : MAX_LAUNCHES - 1;
  if (count >= 1 && count < MAX_LAUNCHES && !(end && *end)) return (int)count;
  printf("FAIL: BENCH_REPEATS must be from 1 to %d\n", MAX_LAUNCHES - 1);
  exit(2);
}
inline int divide_up(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

inline uint32_t random_bits() {
  static uint64_t state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 32;
}
// From -1 to 1.
inline float random_float() { return (float)(random_bits() >> 8) / (1 << 23) - 1; }

// An array on the device, and its copy on the host. It holds zeros, or `element(i)` at each index.
template <class T> struct Array {
  T *host, *device;
  size_t bytes;

  explicit Array(size_t count) : Array(count, [](size_t) { return T{}; }) {}
  template <class Element> Array(size_t count, Element element) : bytes(count * sizeof(T)) {
    host = (T *)malloc(bytes);
    for (size_t i = 0; i < count; i++) host[i] = element(i);
    must(cudaMalloc((void **)&device, bytes));
    must(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
  }
  Array(const Array &) = delete;
  ~Array() {
    free(host);
    must(cudaFree(device));
  }
  void fetch() { must(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost)); }
  T &operator[](size_t i) { return host[i]; }
};

inline Array<float> random_floats(size_t count) {
  return {count, [](size_t) { return random_float(); }};
}

// The tolerance is relative, and absolute below 1.
inline void expect(double got, double want, double tolerance = 0) {
  if (!(fabs(got - want) <= tolerance * fmax(1, fabs(want))) && failures++ < 5) printf("%.9g is not %.9g\n", got, want);
}

// Launches once and checks the result. On real hardware, then times more launches. Gives main's result.
template <class Launch, class Check> int benchmark(Launch launch, Check check) {
  launch();
  must(cudaGetLastError());
  must(cudaDeviceSynchronize());
  check();
  if (is_timed()) {
    const int repeats = timed_launches();
    cudaEvent_t start, stop;
    float milliseconds;
    must(cudaEventCreate(&start));
    must(cudaEventCreate(&stop));
    must(cudaEventRecord(start));
    for (int i = 0; i < repeats; i++) launch();
    must(cudaGetLastError());
    must(cudaEventRecord(stop));
    must(cudaEventSynchronize(stop));
    must(cudaEventElapsedTime(&milliseconds, start, stop));
    printf("microseconds %.2f\n", milliseconds * 1000 / repeats);
  }
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
