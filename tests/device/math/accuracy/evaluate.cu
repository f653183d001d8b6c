// Makes a kernel of each expression in rows.def.
#include "tests/device/math/accuracy/accuracy.h"
#include "tests/support/check.h"
#include <cuda_bf16.h>
#include <utility>

extern "C" __device__ float __nv_powif(float, int);
extern "C" __device__ double __nv_powi(double, int);

using F16 = __half;
using BF16 = __nv_bfloat16;
using F32 = float;
using F64 = double;

// `(expression, Into<T>{result})` stores the expression's value, and does nothing if it has none.
template <class T> struct Into {
  T &result;
};
template <class T> __host__ __device__ static void operator,(T value, Into<T> into) { into.result = value; }

template <int index> struct Row;

#define ROW_ON(side, host, T, expression)                                                                              \
  template <> struct Row<__COUNTER__> {                                                                                \
    using OnHost = std::bool_constant<host>;                                                                           \
    side static void evaluate(Sample &sample) {                                                                        \
      T operands[4] = {T(sample.operands[0]), T(sample.operands[1]), T(sample.operands[2]), T(sample.operands[3])};    \
      [[maybe_unused]] auto &[x, y, z, w] = operands;                                                                  \
      [[maybe_unused]] int n = sample.n;                                                                               \
      T result;                                                                                                        \
      (void)(expression, Into<T>{result});                                                                             \
      sample.result = std::conditional_t<sizeof(T) == 8, double, float>(result);                                       \
    }                                                                                                                  \
  };
#define ROW(format, expression, ...) ROW_ON(__device__, false, format, expression)
#define HOST_ROW(format, expression, ...) ROW_ON(__host__, true, format, expression)
#include "tests/device/math/accuracy/rows.def"
constexpr int ROW_COUNT = __COUNTER__;

template <class R> __global__ void __launch_bounds__(256) evaluate(Sample *samples, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) R::evaluate(samples[index]);
}

template <class R> static void run(Sample *samples, int count) {
  if constexpr (R::OnHost::value) {
    for (int i = 0; i < count; i++) R::evaluate(samples[i]);
  } else {
    Sample *on_device;
    OK(cudaMalloc(&on_device, count * sizeof(Sample)));
    OK(cudaMemcpy(on_device, samples, count * sizeof(Sample), cudaMemcpyHostToDevice));
    evaluate<R><<<(count + 255) / 256, 256>>>(on_device, count);
    finish();
    OK(cudaMemcpy(samples, on_device, count * sizeof(Sample), cudaMemcpyDeviceToHost));
    OK(cudaFree(on_device));
  }
}

template <int... rows> static void run_one(std::integer_sequence<int, rows...>, int row, Sample *samples, int count) {
  static void (*const RUNNERS[])(Sample *, int) = {run<Row<rows>>...};
  RUNNERS[row](samples, count);
}

void evaluate_row(int row, Sample *samples, int count) {
  run_one(std::make_integer_sequence<int, ROW_COUNT>(), row, samples, count);
}
