// What the programs that run on AMD's real libraries share: typed arrays on the device, and checks against the host.
#pragma once
#include "matrix.h"
#include <cstdio>
#include <cstring>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_runtime_api.h>
#include <library_types.h>
#include <random>
#include <string>
#include <type_traits>

inline int failures;
inline std::string subject; // The function under test, for messages.

template <class T> constexpr bool is_complex = std::is_same_v<T, cuComplex> || std::is_same_v<T, cuDoubleComplex>;
template <class T> constexpr bool is_double = std::is_same_v<T, double> || std::is_same_v<T, cuDoubleComplex>;
template <class T> using RealOf = std::conditional_t<is_double<T>, double, float>;

template <class T>
constexpr cudaDataType type_of = is_complex<T>  ? (is_double<T> ? CUDA_C_64F : CUDA_C_32F)
                                 : is_double<T> ? CUDA_R_64F
                                                : CUDA_R_32F;
template <> inline constexpr cudaDataType type_of<__half> = CUDA_R_16F;
template <> inline constexpr cudaDataType type_of<__nv_bfloat16> = CUDA_R_16BF;
template <> inline constexpr cudaDataType type_of<__nv_fp8_e4m3> = CUDA_R_8F_E4M3;
template <> inline constexpr cudaDataType type_of<__nv_fp8_e5m2> = CUDA_R_8F_E5M2;
template <> inline constexpr cudaDataType type_of<int8_t> = CUDA_R_8I;
template <> inline constexpr cudaDataType type_of<int> = CUDA_R_32I;

// Relative to the norm of what is wanted.
template <class T>
constexpr double tolerance_of = std::is_integral_v<T> ? 0
                                : is_double<T>        ? 1e-11
                                : sizeof(T) > 2       ? 5e-5
                                : sizeof(T) == 2      ? 1e-2
                                                      : 7e-2;

template <class T> T narrowed(Number x) {
  if constexpr (is_complex<T>)
    return {(RealOf<T>)x.real(), (RealOf<T>)x.imag()};
  else if constexpr (std::is_arithmetic_v<T>)
    return (T)x.real();
  else
    return T((float)x.real());
}

template <class T> Number widened(T x) {
  if constexpr (is_complex<T>)
    return {x.x, x.y};
  else if constexpr (std::is_arithmetic_v<T>)
    return (double)x;
  else
    return (float)x;
}

extern "C" int hipGetLastError();

inline void expect_status(int got, int wanted, const char *call, int line) {
  if (const int left = hipGetLastError())
    failures++, printf("line %d, %s: %.60s left HIP the error %d\n", line, subject.c_str(), call, left);
  if (got != wanted)
    failures++, printf("line %d, %s: %.60s gave %d, not %d\n", line, subject.c_str(), call, got, wanted);
}

inline void expect_near(const Matrix &got, const Matrix &wanted, double tolerance, int line) {
  const bool fits = got.rows == wanted.rows && got.columns == wanted.columns;
  const double error = fits ? (got - wanted).norm() : INFINITY;
  if (!(error <= tolerance * std::max(1.0, wanted.norm())))
    failures++, printf("line %d, %s: off by %g\n", line, subject.c_str(), error);
}

#define EQ(got, wanted) expect_status((int)(got), (int)(wanted), #got, __LINE__)
#define OK(...) expect_status((int)(__VA_ARGS__), 0, #__VA_ARGS__, __LINE__)
#define SAME(T, got, wanted) expect_near(got, wanted, tolerance_of<T>, __LINE__)

// Multiples of a quarter that are not zero, which every type holds exactly. An integer type gets four times those.
template <class T> Matrix random_matrix(int rows, int columns = 1) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): runs must repeat.
  static std::mt19937 generator(sizeof(T));
  const auto draw = [] {
    return (double)(generator() % 6 + 1) * (generator() % 2 ? 1 : -1) / (std::is_integral_v<T> ? 1 : 4);
  };
  return {rows, columns, [&](int, int) { return Number{draw(), is_complex<T> ? draw() : 0}; }};
}

template <class T> Matrix random_regular(int order) {
  return random_matrix<T>(order, order) + 2.0 * order * identity(order);
}

template <class T> Matrix random_positive(int order) {
  const Matrix a = random_matrix<T>(order, order);
  return a * a.adjoint() + 2.0 * identity(order);
}

// Memory lasts as long as the program.
template <class T = char> T *allocate(size_t count) {
  void *memory = nullptr;
  OK(cudaMallocManaged(&memory, std::max<size_t>(count, 1) * sizeof(T)));
  return (T *)memset(memory, 0, count * sizeof(T));
}

// A matrix by columns, with a gap after each. A vector with an increment is a matrix of one row.
template <class T> struct Array {
  int rows, columns, step;
  T *data;

  Array(const Matrix &from, int gap = 0)
      : rows(from.rows), columns(from.columns), step(rows + gap), data(allocate<T>((size_t)step * columns)) {
    set(from);
  }
  Array(double x) : Array(Matrix(x)) {}
  Array(int rows, int columns = 1) : Array(filled(rows, columns, 99)) {}

  std::vector<T> stored() const {
    std::vector<T> values((size_t)step * columns);
    OK(cudaDeviceSynchronize() || cudaMemcpy(values.data(), data, values.size() * sizeof(T), cudaMemcpyDefault));
    return values;
  }
  void move_to_device() {
    const Matrix values = get();
    OK(cudaMalloc((void **)&data, (size_t)step * columns * sizeof(T))), set(values);
  }
  void set(const Matrix &from) {
    std::vector<T> values = stored();
    for (int i = 0; i < rows * columns; i++) values[i % rows + i / rows * step] = narrowed<T>(from(i % rows, i / rows));
    OK(cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyDefault) || cudaDeviceSynchronize());
  }
  Matrix get() const {
    const std::vector<T> values = stored();
    return {rows, columns, [&](int i, int j) { return widened(values[i + j * step]); }};
  }
  operator T *() const { return data; }
  operator Matrix() const { return get(); }

  // Takes it for `count` matrices side by side, and gives their addresses.
  T **split(int count) const {
    T **list = allocate<T *>(count);
    for (int i = 0; i < count; i++) list[i] = data + (size_t)i * stride(count);
    return list;
  }
  long long stride(int count) const { return (long long)step * (columns / count); }
};

// Is passed by address or by value, as a function wants.
template <class T> struct Scalar {
  T value;
  Scalar(Number x) : value(narrowed<T>(x)) {}
  operator const T *() const { return &value; }
  operator T() const { return value; }
  Matrix operator*(const Matrix &a) const { return widened(value) * a; }
};

template <class T> const Scalar<T> alpha = Number(1.5, 0.5);
template <class T> const Scalar<T> beta = Number(-2, 0.25);

// Runs a test of each type, as a macro of the type's letter and the type.
#define FOR_REALS(test, ...) test(S, float, __VA_ARGS__), test(D, double, __VA_ARGS__)
#define FOR_COMPLEXES(test, ...) test(C, cuComplex, __VA_ARGS__), test(Z, cuDoubleComplex, __VA_ARGS__)
#define FOR_ALL(test, ...) FOR_REALS(test, __VA_ARGS__), FOR_COMPLEXES(test, __VA_ARGS__)

inline int verdict() {
  OK(cudaDeviceSynchronize());
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
