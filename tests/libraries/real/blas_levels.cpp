// cuBLAS's three levels in every type and under every name. With -DLEGACY, the same of cublas.h.
#include "harness.h"

// A choice, as a constant or as the legacy API's letter.
template <class Enum> struct Choice {
  int number;
  char letter;
  operator Enum() const { return (Enum)number; }
  operator char() const { return letter; }
};

#ifdef LEGACY
#include <cublas.h>
template <class F, class... Arguments> static void call(F f, const Arguments &...arguments) {
  f(arguments...);
  OK(cublasGetError());
}
template <class Result, class F, class... Arguments> static Matrix result(F f, const Arguments &...arguments) {
  return widened(f(arguments...));
}
#define RUN(T, Int, test, name, ...) subject = #name, test<T, Int>(name, ##__VA_ARGS__)
#define NAMED(name, T, test, ...) RUN(T, int, test, cublas##name, ##__VA_ARGS__)
#define NARROW NAMED
#else
#include <cublas_v2.h>
static cublasHandle_t handle;
template <class F, class... Arguments> static void call(F f, const Arguments &...arguments) {
  OK(f(handle, arguments...));
}
template <class Result, class F, class... Arguments> static Matrix result(F f, const Arguments &...arguments) {
  Result value = {};
  call(f, arguments..., &value);
  return widened(value);
}
#define RUN(T, Int, test, name, ...) subject = #name, test<T, Int>(name, ##__VA_ARGS__)
#define NARROW(name, T, test, ...)                                                                                     \
  RUN(T, int, test, cublas##name, ##__VA_ARGS__), RUN(T, int, test, cublas##name##_v2, ##__VA_ARGS__)
#define NAMED(name, T, test, ...)                                                                                      \
  NARROW(name, T, test, ##__VA_ARGS__), RUN(T, int64_t, test, cublas##name##_64, ##__VA_ARGS__),                       \
      RUN(T, int64_t, test, cublas##name##_v2_64, ##__VA_ARGS__)
#endif
#define TYPED(letter, T, name, ...) NAMED(letter##name, T, __VA_ARGS__)
#define TYPED_NARROW(letter, T, name, ...) NARROW(letter##name, T, __VA_ARGS__)
#define TEST template <class T, class Int, class F> static void

static const Choice<cublasOperation_t> plain = {0, 'N'}, transposed = {1, 't'}, adjoint = {2, 'C'};
static const Choice<cublasFillMode_t> lower = {0, 'L'}, upper = {1, 'U'};
static const Choice<cublasDiagType_t> stored = {0, 'N'}, unit = {1, 'U'};
static const Choice<cublasSideMode_t> left = {0, 'L'}, right = {1, 'R'};
constexpr int M = 5, N = 4, K = 3, INC = 2;

template <class T> struct Vector : Array<T> {
  Vector(const Matrix &column) : Array<T>(column.transposed(), INC - 1) {}
  Matrix column() const { return this->get().transposed(); }
};

static double taxicab(Number x) { return std::abs(x.real()) + std::abs(x.imag()); }

TEST extreme(F f, int sign) {
  const Matrix x = random_matrix<T>(9);
  const auto found = std::max_element(x.values.begin(), x.values.end(),
                                      [=](Number a, Number b) { return sign * taxicab(a) < sign * taxicab(b); });
  SAME(int, result<Int>(f, 9, Vector<T>(x), INC), (double)(found - x.values.begin() + 1));
}

TEST asum(F f) {
  const Matrix x = random_matrix<T>(N);
  SAME(T, result<RealOf<T>>(f, N, Vector<T>(x), INC),
       filled(1, N, 1) * x.map([](int, int, Number v) { return taxicab(v); }));
}

TEST nrm2(F f) {
  const Matrix x = random_matrix<T>(N);
  SAME(T, result<RealOf<T>>(f, N, Vector<T>(x), INC), x.norm());
}

TEST dot(F f, int operation) {
  const Matrix x = random_matrix<T>(N), y = random_matrix<T>(N);
  SAME(T, result<T>(f, N, Vector<T>(x), INC, Array<T>(y), 1), x.after(operation) * y);
}

TEST axpy(F f) {
  const Matrix x = random_matrix<T>(N), y = random_matrix<T>(N);
  const Vector<T> out(y);
  call(f, N, alpha<T>, Array<T>(x), 1, out, INC);
  SAME(T, out.column(), alpha<T> * x + y);
}

TEST move(F f, bool is_swap) {
  const Matrix x = random_matrix<T>(N), y = random_matrix<T>(N);
  const Vector<T> from(x), to(y);
  call(f, N, from, INC, to, INC);
  SAME(T, to.column(), x), SAME(T, from.column(), is_swap ? y : x);
}

template <class T, class Int, class F, class S> static void scal(F f, Scalar<S> factor) {
  const Matrix x = random_matrix<T>(N);
  const Vector<T> out(x);
  call(f, N, factor, out, INC);
  SAME(T, out.column(), factor * x);
}

template <class T, class Int, class F, class S> static void rot(F f, Scalar<S> s) {
  const Matrix x = random_matrix<T>(N), y = random_matrix<T>(N);
  const Vector<T> first(x), second(y);
  const Scalar<RealOf<T>> c = Number(0.75);
  call(f, N, first, INC, second, INC, c, s);
  SAME(T, first.column(), c * x + s * y), SAME(T, second.column(), c * y - std::conj(widened(s.value)) * x);
}

// The rotation leaves nothing of b.
TEST rotg(F f) {
  const Matrix given = random_matrix<T>(2);
  T a = narrowed<T>(given(0)), b = narrowed<T>(given(1)), s = {};
  RealOf<T> c = 0;
#ifdef LEGACY
  if constexpr (is_complex<T>)
    call(f, &a, b, &c, &s);
  else
#endif
    call(f, &a, &b, &c, &s);
  SAME(T, (double)c * given(0) + widened(s) * given(1), widened(a));
  SAME(T, (double)c * given(1) - std::conj(widened(s)) * given(0), 0.0), SAME(T, std::abs(widened(a)), given.norm());
}

TEST rotm(F f) {
  const Matrix x = random_matrix<T>(N), y = random_matrix<T>(N);
  const Vector<T> first(x), second(y);
  const T h[] = {-1, 2, 3, 4, 5};
  call(f, N, first, INC, second, INC, &h[0]);
  SAME(T, first.column(), 2.0 * x + 4.0 * y), SAME(T, second.column(), 3.0 * x + 5.0 * y);
}

// These weights give the form whose diagonal is ones.
TEST rotmg(F f) {
  T d1 = 4, d2 = 1, x = 2, h[5] = {};
  const T y = 1;
  call(f, &d1, &d2, &x, &y, &h[0]);
  EQ(h[0], 0), SAME(T, h[2] * 2 + y, 0.0), SAME(T, 2 + h[3] * y, x), SAME(T, d1 * x * x, 17.0);
}

enum Storage { FULL, BAND, PACKED };

template <class T> static Array<T> stored_as(Storage storage, const Matrix &a, int below, int above) {
  if (storage == FULL) return Array<T>(a.band(below, above), 1);
  if (storage == BAND)
    return Array<T>(
        Matrix(below + above + 1, a.columns,
               [&](int i, int j) { return i + j >= above && i + j - above < a.rows ? a(i + j - above, j) : 0; }),
        1);
  std::vector<Number> list;
  for (int j = 0; j < a.columns; j++)
    for (int i = std::max(0, j - above); i < std::min(a.rows, j + below + 1); i++) list.push_back(a(i, j));
  return column_of(list);
}

template <Storage storage> using As = std::integral_constant<Storage, storage>;

// Calls with the arguments that a square matrix has in that storage. `middle` comes between its sizes and its address.
#define WITH_SQUARE(storage, before, middle, a, after)                                                                 \
  if constexpr (storage == FULL)                                                                                       \
    call(f, LIST before, N, LIST middle a, (a).step, LIST after);                                                      \
  else if constexpr (storage == BAND)                                                                                  \
    call(f, LIST before, N, 1, LIST middle a, (a).step, LIST after);                                                   \
  else                                                                                                                 \
    call(f, LIST before, N, LIST middle a, LIST after)
#define LIST(...) __VA_ARGS__
#define STORED_TEST template <class T, class Int, class F, Storage storage> static void

STORED_TEST gemv(F f, As<storage>) {
  const Matrix a = random_matrix<T>(M, N).band(storage == BAND ? 2 : M, storage == BAND ? 1 : N),
               x = random_matrix<T>(M), y = random_matrix<T>(N);
  const Array<T> given = storage == BAND ? stored_as<T>(BAND, a, 2, 1) : Array<T>(a, 1);
  const Vector<T> out(y);
  if constexpr (storage == BAND)
    call(f, adjoint, M, N, 2, 1, alpha<T>, given, given.step, Array<T>(x), 1, beta<T>, out, INC);
  else
    call(f, adjoint, M, N, alpha<T>, given, given.step, Array<T>(x), 1, beta<T>, out, INC);
  SAME(T, out.column(), alpha<T> * (a.adjoint() * x) + beta<T> * y);
}

STORED_TEST trmv(F f, As<storage>, bool solves) {
  const int width = storage == BAND ? 1 : N;
  const Matrix a = random_regular<T>(N).band(0, width), x = random_matrix<T>(N);
  const Array<T> given = stored_as<T>(storage, a, 0, width);
  const Vector<T> out(x);
  WITH_SQUARE(storage, (upper, adjoint, stored), (), given, (out, INC));
  solves ? SAME(T, a.adjoint() * out.column(), x) : SAME(T, out.column(), a.adjoint() * x);
}

// A matrix that `mirror`, an operation, leaves as it is.
template <class T> static Matrix random_mirrored(int order, int mirror) {
  const Matrix a = random_matrix<T>(order, order);
  return a + a.after(mirror);
}

STORED_TEST symv(F f, As<storage>, int mirror) {
  const int width = storage == BAND ? 1 : N;
  const Matrix a = random_mirrored<T>(N, mirror).band(width, width), x = random_matrix<T>(N), y = random_matrix<T>(N);
  const Array<T> given = stored_as<T>(storage, a, width, 0);
  const Vector<T> out(y);
  WITH_SQUARE(storage, (lower), (alpha<T>, ), given, (Array<T>(x), 1, beta<T>, out, INC));
  SAME(T, out.column(), alpha<T> * (a * x) + beta<T> * y);
}

TEST ger(F f, int operation) {
  const Matrix a = random_matrix<T>(M, N), x = random_matrix<T>(M), y = random_matrix<T>(N);
  const Array<T> out(a, 1);
  call(f, M, N, alpha<T>, Vector<T>(x), INC, Array<T>(y), 1, out, out.step);
  SAME(T, out, a + alpha<T> * (x * y.after(operation)));
}

template <class T, class Int, class F, Storage storage, class S>
static void syr(F f, As<storage>, int mirror, Scalar<S> factor) {
  const Matrix a = random_mirrored<T>(N, mirror), x = random_matrix<T>(N);
  const Array<T> out = stored_as<T>(storage, a, 0, N);
  if constexpr (storage == PACKED)
    call(f, upper, N, factor, Vector<T>(x), INC, out);
  else
    call(f, upper, N, factor, Vector<T>(x), INC, out, out.step);
  SAME(T, out, stored_as<T>(storage, a + factor * (x * x.after(mirror)), 0, N));
}

STORED_TEST syr2(F f, As<storage>, int mirror) {
  const Matrix a = random_mirrored<T>(N, mirror), x = random_matrix<T>(N), y = random_matrix<T>(N),
               term = alpha<T> * (x * y.after(mirror));
  const Array<T> out = stored_as<T>(storage, a, N, 0);
  if constexpr (storage == PACKED)
    call(f, lower, N, alpha<T>, Vector<T>(x), INC, Array<T>(y), 1, out);
  else
    call(f, lower, N, alpha<T>, Vector<T>(x), INC, Array<T>(y), 1, out, out.step);
  SAME(T, out, stored_as<T>(storage, a + term + term.after(mirror), N, 0));
}

TEST gemm(F f) {
  const Array<T> a(random_matrix<T>(K, M), 1), b(random_matrix<T>(K, N), 2), c(random_matrix<T>(M, N), 3);
  const Matrix wanted = alpha<T> * (a.get().adjoint() * b) + beta<T> * c;
  call(f, adjoint, plain, M, N, K, alpha<T>, a, a.step, b, b.step, beta<T>, c, c.step);
  SAME(T, c, wanted);
}

template <class T, class Int, class F, class S>
static void syrk(F f, Choice<cublasOperation_t> mirror, Scalar<S> factor) {
  const Array<T> a(random_matrix<T>(K, N), 1), c(random_mirrored<T>(N, mirror.number).lower(), 2);
  const Matrix wanted = factor * (a.get().after(mirror.number) * a).lower() + beta<S> * c;
  call(f, lower, mirror, N, K, factor, a, a.step, beta<S>, c, c.step);
  SAME(T, c, wanted);
}

template <class T, class Int, class F, class S> static void syr2k(F f, int mirror, Scalar<S> factor) {
  const Array<T> a(random_matrix<T>(N, K), 1), b(random_matrix<T>(N, K), 2),
      c(random_mirrored<T>(N, mirror).upper(), 3);
  const Matrix term = alpha<T> * (a * b.get().after(mirror)), wanted = (term + term.after(mirror)).upper() + factor * c;
  call(f, upper, plain, N, K, alpha<T>, a, a.step, b, b.step, factor, c, c.step);
  SAME(T, c, wanted);
}

TEST symm(F f, int mirror) {
  const Matrix whole = random_mirrored<T>(N, mirror);
  const Array<T> a(whole.upper(), 1), b(random_matrix<T>(M, N), 2), c(random_matrix<T>(M, N), 3);
  const Matrix wanted = alpha<T> * (b * whole) + beta<T> * c;
  call(f, right, upper, M, N, alpha<T>, a, a.step, b, b.step, beta<T>, c, c.step);
  SAME(T, c, wanted);
}

TEST trsm(F f) {
  const Matrix given = random_matrix<T>(M, N);
  const Array<T> a(random_regular<T>(M), 1), b(given, 2);
  call(f, left, lower, transposed, stored, M, N, alpha<T>, a, a.step, b, b.step);
  SAME(T, a.get().lower().transposed() * b, alpha<T> * given);
}

TEST trmm(F f) {
  const Array<T> a(random_matrix<T>(N, N), 1), b(random_matrix<T>(M, N), 2);
  const Matrix wanted = alpha<T> * (b * a.get().upper().with_unit_diagonal());
#ifdef LEGACY
  const Array<T> &c = b;
  call(f, right, upper, plain, unit, M, N, alpha<T>, a, a.step, b, b.step);
#else
  const Array<T> c(M, N);
  call(f, right, upper, plain, unit, M, N, alpha<T>, a, a.step, b, b.step, c, c.step);
#endif
  SAME(T, c, wanted);
}

#define WITH_OWN_SCALAR(letter, T, ...) TYPED(letter, T, __VA_ARGS__, alpha<T>)
#define WITH_REAL_SCALAR(letter, T, ...) TYPED(letter, T, __VA_ARGS__, alpha<RealOf<T>>)

static void level_1() {
  NAMED(Isamax, float, extreme, 1), NAMED(Idamax, double, extreme, 1), NAMED(Icamax, cuComplex, extreme, 1),
      NAMED(Izamax, cuDoubleComplex, extreme, 1);
  NAMED(Isamin, float, extreme, -1), NAMED(Idamin, double, extreme, -1), NAMED(Icamin, cuComplex, extreme, -1),
      NAMED(Izamin, cuDoubleComplex, extreme, -1);
  FOR_REALS(TYPED, asum, asum), NAMED(Scasum, cuComplex, asum), NAMED(Dzasum, cuDoubleComplex, asum);
  FOR_REALS(TYPED, nrm2, nrm2), NAMED(Scnrm2, cuComplex, nrm2), NAMED(Dznrm2, cuDoubleComplex, nrm2);
  FOR_REALS(TYPED, dot, dot, 1), FOR_COMPLEXES(TYPED, dotu, dot, 1), FOR_COMPLEXES(TYPED, dotc, dot, 2);
  FOR_ALL(TYPED, axpy, axpy), FOR_ALL(TYPED, copy, move, false), FOR_ALL(TYPED, swap, move, true);
  FOR_ALL(WITH_OWN_SCALAR, scal, scal), NAMED(Csscal, cuComplex, scal, alpha<float>),
      NAMED(Zdscal, cuDoubleComplex, scal, alpha<double>);
  FOR_ALL(WITH_OWN_SCALAR, rot, rot), NAMED(Csrot, cuComplex, rot, alpha<float>),
      NAMED(Zdrot, cuDoubleComplex, rot, alpha<double>);
  FOR_ALL(TYPED_NARROW, rotg, rotg), FOR_REALS(TYPED, rotm, rotm), FOR_REALS(TYPED_NARROW, rotmg, rotmg);
}

static void level_2() {
  const As<FULL> full;
  const As<BAND> band;
  const As<PACKED> packed;
  FOR_ALL(TYPED, gemv, gemv, full), FOR_ALL(TYPED, gbmv, gemv, band);
  FOR_ALL(TYPED, trmv, trmv, full, false), FOR_ALL(TYPED, tbmv, trmv, band, false),
      FOR_ALL(TYPED, tpmv, trmv, packed, false);
  FOR_ALL(TYPED, trsv, trmv, full, true), FOR_ALL(TYPED, tbsv, trmv, band, true),
      FOR_ALL(TYPED, tpsv, trmv, packed, true);
  FOR_ALL(TYPED, symv, symv, full, 1), FOR_REALS(TYPED, sbmv, symv, band, 1), FOR_REALS(TYPED, spmv, symv, packed, 1);
  FOR_COMPLEXES(TYPED, hemv, symv, full, 2), FOR_COMPLEXES(TYPED, hbmv, symv, band, 2),
      FOR_COMPLEXES(TYPED, hpmv, symv, packed, 2);
  FOR_REALS(TYPED, ger, ger, 1), FOR_COMPLEXES(TYPED, geru, ger, 1), FOR_COMPLEXES(TYPED, gerc, ger, 2);
  FOR_ALL(WITH_OWN_SCALAR, syr, syr, full, 1), FOR_REALS(WITH_OWN_SCALAR, spr, syr, packed, 1);
  FOR_COMPLEXES(WITH_REAL_SCALAR, her, syr, full, 2), FOR_COMPLEXES(WITH_REAL_SCALAR, hpr, syr, packed, 2);
  FOR_ALL(TYPED, syr2, syr2, full, 1), FOR_REALS(TYPED, spr2, syr2, packed, 1);
  FOR_COMPLEXES(TYPED, her2, syr2, full, 2), FOR_COMPLEXES(TYPED, hpr2, syr2, packed, 2);
}

static void level_3() {
  FOR_ALL(TYPED, gemm, gemm), FOR_ALL(TYPED, symm, symm, 1), FOR_COMPLEXES(TYPED, hemm, symm, 2);
  FOR_ALL(WITH_OWN_SCALAR, syrk, syrk, transposed), FOR_COMPLEXES(WITH_REAL_SCALAR, herk, syrk, adjoint);
  FOR_ALL(WITH_OWN_SCALAR, syr2k, syr2k, 1), FOR_COMPLEXES(WITH_REAL_SCALAR, her2k, syr2k, 2);
  FOR_ALL(TYPED, trsm, trsm), FOR_ALL(TYPED, trmm, trmm);
}

int main() {
#ifdef LEGACY
  int version = 0, back = 0;
  void *memory = nullptr;
  OK(cublasInit() || cublasSetKernelStream(cudaStreamPerThread) || cublasGetVersion(&version));
  OK(cublasAlloc(1, sizeof version, &memory) || cublasSetVector(1, sizeof version, &version, 1, memory, 1) ||
     cublasGetVector(1, sizeof back, memory, 1, &back, 1) || cublasFree(memory));
  EQ(back, CUBLAS_VERSION);
  level_1(), level_2(), level_3();
  OK(cublasShutdown());
#else
  OK(cublasCreate(&handle));
  level_1(), level_2(), level_3();
  OK(cublasDestroy(handle));
#endif
  return verdict();
}
