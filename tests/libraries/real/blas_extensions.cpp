// What cuBLAS has beside its three levels: batches, groups, solvers, mixed types, copies and settings.
#include "harness.h"
#include <cublas_v2.h>

static cublasHandle_t handle;
constexpr int M = 5, N = 4, K = 3, COUNT = 2;
constexpr cublasOperation_t PLAIN = CUBLAS_OP_N, ADJOINT = CUBLAS_OP_C;

#define NARROW(letter, T, name, test, ...) subject = #letter #name, test<T, int>(cublas##letter##name, ##__VA_ARGS__)
#define WIDE(letter, T, name, test, ...)                                                                               \
  NARROW(letter, T, name, test, ##__VA_ARGS__), test<T, int64_t>(cublas##letter##name##_64, ##__VA_ARGS__)
#define TEST template <class T, class Int, class F> static void

static Matrix member(const Matrix &batch, int index, int count = COUNT) {
  return batch.block(0, index * batch.columns / count, batch.rows, batch.columns / count);
}

// A batch of products with `columns` each, and its check.
template <class T, class Out = T, class S = T> struct Products {
  int columns, count;
  Array<T> a{random_matrix<T>(K, M *count), 1}, b{random_matrix<T>(K, columns *count), 1};
  Array<Out> c{random_matrix<Out>(M, columns *count), 3};
  Matrix before = c;

  Products(int columns, int count) : columns(columns), count(count) {}
  ~Products() {
    for (int i = 0; i < count; i++)
      SAME(Out, member(c, i, count),
           alpha<S> * (member(a, i, count).adjoint() * member(b, i, count)) + beta<S> * member(before, i, count));
  }
};

#define SIZES handle, ADJOINT, PLAIN, M, N, K
#define SINGLE(x, ...) p.x, ##__VA_ARGS__, p.x.step
#define LISTED(x, ...) p.x.split(COUNT), ##__VA_ARGS__, p.x.step
#define STRIDED(x, ...) SINGLE(x, ##__VA_ARGS__), p.x.stride(COUNT)
#define UNTYPED_LIST(x, type) (void *const *)p.x.split(COUNT), type, p.x.step

TEST gemm(F f) {
  const Products<T> p(N, 1);
  OK(f(SIZES, alpha<T>, SINGLE(a), SINGLE(b), beta<T>, SINGLE(c)));
}

TEST gemm_listed(F f) {
  const Products<T> p(N, COUNT);
  OK(f(SIZES, alpha<T>, LISTED(a), LISTED(b), beta<T>, LISTED(c), COUNT));
}

TEST gemm_strided(F f) {
  const Products<T> p(N, COUNT);
  OK(f(SIZES, alpha<T>, STRIDED(a), STRIDED(b), beta<T>, STRIDED(c), COUNT));
}

TEST gemv_listed(F f) {
  const Products<T> p(1, COUNT);
  OK(f(handle, ADJOINT, K, M, alpha<T>, LISTED(a), p.b.split(COUNT), 1, beta<T>, p.c.split(COUNT), 1, COUNT));
}

TEST gemv_strided(F f) {
  const Products<T> p(1, COUNT);
  OK(f(handle, ADJOINT, K, M, alpha<T>, STRIDED(a), p.b, 1, p.b.step, beta<T>, p.c, 1, p.c.step, COUNT));
}

TEST fixed_gemm(F f) {
  const Products<T> p(N, 1);
  OK(f(SIZES, alpha<T>, SINGLE(a, type_of<T>), SINGLE(b, type_of<T>), beta<T>, SINGLE(c, type_of<T>)));
}

template <class T, class Out, class S, class Compute> static void mixed_gemms(Compute compute) {
  constexpr cudaDataType in = type_of<T>, out = type_of<Out>;
  subject = "GemmEx of type " + std::to_string(in);
#define MIXED(name, count, form, ...)                                                                                  \
  {                                                                                                                    \
    const Products<T, Out, S> p(N, count);                                                                             \
    OK(name(SIZES, alpha<S>, form(a, in), form(b, in), beta<S>, form(c, out), ##__VA_ARGS__, compute,                  \
            CUBLAS_GEMM_DEFAULT));                                                                                     \
  }
  MIXED(cublasGemmEx, 1, SINGLE)
  MIXED(cublasGemmBatchedEx, COUNT, UNTYPED_LIST, COUNT)
  MIXED(cublasGemmStridedBatchedEx, COUNT, STRIDED, COUNT)
  if constexpr (std::is_same_v<Compute, cublasComputeType_t>) {
    MIXED(cublasGemmEx_64, 1, SINGLE)
    MIXED(cublasGemmBatchedEx_64, COUNT, UNTYPED_LIST, COUNT)
    MIXED(cublasGemmStridedBatchedEx_64, COUNT, STRIDED, COUNT)
  }
}

// One group has two products, and the other has one of another width.
template <class T, class Int, class F, class... Compute> static void grouped(F f, Compute... compute) {
  const Products<T> p(N, COUNT), q(1, 1);
  const cublasOperation_t transa[] = {ADJOINT, ADJOINT}, transb[] = {PLAIN, PLAIN};
  const Int m[] = {M, M}, n[] = {N, 1}, k[] = {K, K}, step[] = {K + 1, K + 1}, ldc[] = {M + 3, M + 3},
            sizes[] = {COUNT, 1};
  const T alphas[] = {alpha<T>, alpha<T>}, betas[] = {beta<T>, beta<T>};
  const auto list = [](const Array<T> &pair, T *third) {
    T **all = allocate<T *>(3);
    all[0] = pair, all[1] = pair.split(COUNT)[1], all[2] = third;
    return all;
  };
  if constexpr (sizeof...(compute))
    OK(f(handle, transa, transb, m, n, k, alphas, (void **)list(p.a, q.a), type_of<T>, step, (void **)list(p.b, q.b),
         type_of<T>, step, betas, (void **)list(p.c, q.c), type_of<T>, ldc, 2, sizes, compute...));
  else
    OK(f(handle, transa, transb, m, n, k, alphas, list(p.a, q.a), step, list(p.b, q.b), step, betas, list(p.c, q.c),
         ldc, 2, sizes));
}

// With B equal to A and a real alpha, the result is symmetric or Hermitian.
template <class T, class Int, class F, class S> static void syrkx(F f, Scalar<S> factor) {
  const int mirror = std::is_same_v<S, T> ? 1 : 2;
  const Array<T> a(random_matrix<T>(N, K), 1), c(identity(N), 2);
  OK(f(handle, CUBLAS_FILL_MODE_LOWER, PLAIN, N, K, Scalar<T>(2), a, a.step, a, a.step, factor, c, c.step));
  SAME(T, c, 2.0 * (a * a.get().after(mirror)).lower() + factor * identity(N));
}

template <class T, class Int, class F, class S> static void typed_syrk(F f, Scalar<S> factor) {
  const Array<T> a(random_matrix<T>(N, K), 1), c(identity(N), 2);
  OK(f(handle, CUBLAS_FILL_MODE_UPPER, PLAIN, N, K, alpha<S>, a, type_of<T>, a.step, factor, c, type_of<T>, c.step));
  SAME(T, c, alpha<S> * (a * a.get().after(is_complex<S> ? 1 : 2)).upper() + factor * identity(N));
}

TEST geam(F f) {
  const Array<T> a(random_matrix<T>(N, M), 1), b(random_matrix<T>(M, N), 2), c(M, N);
  OK(f(handle, ADJOINT, PLAIN, M, N, alpha<T>, a, a.step, beta<T>, b, b.step, c, c.step));
  SAME(T, c, alpha<T> * a.get().adjoint() + beta<T> * b);
}

TEST dgmm(F f) {
  const Array<T> a(random_matrix<T>(M, N), 1), x(random_matrix<T>(N)), c(M, N);
  OK(f(handle, CUBLAS_SIDE_RIGHT, M, N, a, a.step, x, 1, c, c.step));
  SAME(T, c, a * diagonal(x));
}

TEST trsm_listed(F f) {
  const Matrix given = random_matrix<T>(M, N * COUNT);
  const Array<T> a(side_by_side(random_regular<T>(M), random_regular<T>(M)), 1), b(given, 2);
  OK(f(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, PLAIN, CUBLAS_DIAG_NON_UNIT, M, N, alpha<T>, a.split(COUNT),
       a.step, b.split(COUNT), b.step, COUNT));
  for (int i = 0; i < COUNT; i++) SAME(T, member(a, i).upper() * member(b, i), alpha<T> * member(given, i));
}

template <class T, class Int, class F, class G> static void packed(F pack, G unpack) {
  const Array<T> a(random_matrix<T>(K, K), 1), list(6), upper(filled(K, K), 2), lower(filled(K, K), 2);
  const Matrix x = a;
  OK(pack(handle, CUBLAS_FILL_MODE_UPPER, K, a, a.step, list) ||
     unpack(handle, CUBLAS_FILL_MODE_UPPER, K, list, upper, upper.step));
  SAME(T, list, column_of<Number>({x(0, 0), x(0, 1), x(1, 1), x(0, 2), x(1, 2), x(2, 2)})), SAME(T, upper, x.upper());
  OK(pack(handle, CUBLAS_FILL_MODE_LOWER, K, a, a.step, list) ||
     unpack(handle, CUBLAS_FILL_MODE_LOWER, K, list, lower, lower.step));
  SAME(T, list, column_of<Number>({x(0, 0), x(1, 0), x(2, 0), x(1, 1), x(2, 1), x(2, 2)})), SAME(T, lower, x.lower());
}

// The second matrix is singular.
template <class T, class Int, class F, class G, class H> static void lu(F getrf, G getrs, H getri) {
  const Matrix given = random_matrix<T>(N, N) + 0.1 * identity(N), rhs = random_matrix<T>(N, K);
  const Array<T> a(side_by_side(given, filled(N, N)), 1), x(rhs, 2), inverse(N, N);
  const Array<int> pivots(N, COUNT), infos(COUNT);
  int info = 1;
  OK(getrf(handle, N, a.split(COUNT), a.step, pivots, infos, COUNT));
  SAME(int, infos, column_of<double>({0, 1})),
      SAME(T, product_of_lu(member(a, 0)), exchanged(given, member(pivots, 0)));
  OK(getrs(handle, ADJOINT, N, K, a.split(COUNT), a.step, pivots, x.split(1), x.step, &info, 1) || info);
  OK(getri(handle, N, a.split(COUNT), a.step, pivots, inverse.split(1), inverse.step, infos, 1));
  SAME(T, given.adjoint() * x, rhs), SAME(T, given * inverse, identity(N));
}

template <class T, class Int, class F, class G> static void qr(F geqrf, G gels) {
  const Matrix given = random_regular<T>(M).first(N), solution = random_matrix<T>(N, K);
  const Array<T> a(given, 1), copy(given, 1), tau(N), b(given * solution, 2);
  const Array<int> infos(1);
  int info = 1;
  OK(geqrf(handle, M, N, a.split(1), a.step, tau.split(1), &info, 1) || info);
  SAME(T, reflections(a, tau) * a.get().upper(), given);
  OK(gels(handle, PLAIN, M, N, K, copy.split(1), copy.step, b.split(1), b.step, &info, infos, 1) || info);
  SAME(T, b.get().block(0, 0, N, K), solution), SAME(int, infos, 0.0);
}

#define TYPED_VECTORS(T, S, suffix)                                                                                    \
  {                                                                                                                    \
    subject = "Level 1 Ex of " #T;                                                                                     \
    const Matrix x = random_matrix<T>(N), y = random_matrix<T>(N);                                                     \
    const Array<T> a(x), b(y);                                                                                         \
    const Scalar<S> c = Number(0.5), s = Number(0.25);                                                                 \
    T sum;                                                                                                             \
    std::conditional_t<is_complex<T>, RealOf<T>, T> size;                                                              \
    OK(cublasDotEx##suffix(handle, N, a, type_of<T>, 1, b, type_of<T>, 1, &sum, type_of<T>, type_of<S>));              \
    SAME(T, widened(sum), x.transposed() * y);                                                                         \
    OK(cublasDotcEx##suffix(handle, N, a, type_of<T>, 1, b, type_of<T>, 1, &sum, type_of<T>, type_of<S>));             \
    SAME(T, widened(sum), x.adjoint() * y);                                                                            \
    OK(cublasNrm2Ex##suffix(handle, N, a, type_of<T>, 1, &size, type_of<decltype(size)>, type_of<RealOf<S>>));         \
    SAME(T, widened(size), x.norm());                                                                                  \
    OK(cublasScalEx##suffix(handle, N, beta<S>, type_of<S>, b, type_of<T>, 1, type_of<S>));                            \
    OK(cublasAxpyEx##suffix(handle, N, alpha<S>, type_of<S>, a, type_of<T>, 1, b, type_of<T>, 1, type_of<S>));         \
    const Matrix z = alpha<S> * x + beta<S> * y;                                                                       \
    SAME(T, b, z);                                                                                                     \
    const T cosine = narrowed<T>(0.5), sine = narrowed<T>(0.25);                                                       \
    OK(cublasRotEx##suffix(handle, N, a, type_of<T>, 1, b, type_of<T>, 1, &cosine, &sine, type_of<T>, type_of<S>));    \
    SAME(T, a, c * x + s * z);                                                                                         \
  }

#define COPIES(suffix)                                                                                                 \
  {                                                                                                                    \
    const Array<float> from(random_matrix<float>(M, N), 1), middle(M, N), to(M, N), row(1, N), back(1, N);             \
    OK(cublasSetMatrix##suffix(M, N, 4, from, from.step, middle, M) ||                                                 \
       cublasGetMatrix##suffix(M, N, 4, middle, M, to, M));                                                            \
    OK(cublasSetVector##suffix(N, 4, from, from.step, row, 1) || cublasGetVector##suffix(N, 4, row, 1, back, 1));      \
    SAME(float, to, from), SAME(float, back, from.get().block(0, 0, 1, N));                                            \
    const Array<float> other(random_matrix<float>(M, N), 1);                                                           \
    OK(cublasSetMatrixAsync##suffix(M, N, 4, other, other.step, middle, M, 0) ||                                       \
       cublasGetMatrixAsync##suffix(M, N, 4, middle, M, to, M, 0));                                                    \
    OK(cublasSetVectorAsync##suffix(N, 4, other, other.step, row, 1, 0) ||                                             \
       cublasGetVectorAsync##suffix(N, 4, row, 1, back, 1, 0));                                                        \
    SAME(float, to, other), SAME(float, back, other.get().block(0, 0, 1, N));                                          \
  }

template <class Value>
static void setting(cublasStatus_t (*set)(cublasHandle_t, std::type_identity_t<Value>),
                    cublasStatus_t (*get)(cublasHandle_t, std::type_identity_t<Value> *), Value value) {
  Value before = {}, kept = {};
  OK(get(handle, &before) || set(handle, value) || get(handle, &kept) || set(handle, before));
  EQ(kept == value && before != value, true);
}
#define SETTING(name, value) subject = #name, setting(cublasSet##name, cublasGet##name, value)

static void settings() {
  SETTING(Stream_v2, cudaStreamPerThread), SETTING(PointerMode_v2, CUBLAS_POINTER_MODE_DEVICE),
      SETTING(AtomicsMode, CUBLAS_ATOMICS_ALLOWED);
  SETTING(MathMode, CUBLAS_PEDANTIC_MATH), SETTING(SmCountTarget, 3),
      SETTING(EmulationStrategy, CUBLAS_EMULATION_STRATEGY_EAGER);
  SETTING(EmulationStrategy, CUDA_EMULATION_STRATEGY_PERFORMANT);
  SETTING(EmulationSpecialValuesSupport, CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NAN);
  SETTING(FixedPointEmulationMantissaControl, CUDA_EMULATION_MANTISSA_CONTROL_FIXED);
  SETTING(FixedPointEmulationMaxMantissaBitCount, 55), SETTING(FixedPointEmulationMantissaBitOffset, -2);
  int version = 0, major = 0;
  cublasLogCallback callback = [](const char *) {};
  OK(cublasGetVersion(handle, &version) || cublasGetProperty(MAJOR_VERSION, &major) ||
     cublasSetWorkspace(handle, allocate(256), 256));
  EQ(version / 10000, major), EQ(cublasGetCudartVersion(), CUDART_VERSION);
  OK(cublasSetLoggerCallback(nullptr) || cublasGetLoggerCallback(&callback) || callback);
  OK(strcmp(cublasGetStatusName(CUBLAS_STATUS_ALLOC_FAILED), "CUBLAS_STATUS_ALLOC_FAILED") != 0 ||
     !strstr(cublasGetStatusString(CUBLAS_STATUS_ALLOC_FAILED), "allocated"));
}

// TF32 keeps ten bits of each factor. We keep them all, even on a GPU that has it.
static void tf32() {
  subject = "TF32";
  constexpr int ORDER = 64;
  const Number factor = 1 + 1 / 4096.;
  const Array<float> a(factor * identity(ORDER)), b(identity(ORDER)), c(ORDER, ORDER);
  const auto corner = [&](cublasMath_t mode, cublasComputeType_t compute) {
    OK(cublasSetMathMode(handle, mode));
    OK(cublasGemmEx(handle, PLAIN, PLAIN, ORDER, ORDER, ORDER, Scalar<float>(1), a, CUDA_R_32F, ORDER, b, CUDA_R_32F,
                    ORDER, Scalar<float>(0), c, CUDA_R_32F, ORDER, compute, CUBLAS_GEMM_DEFAULT));
    return c.get()(0);
  };
  SAME(float, corner(CUBLAS_TF32_TENSOR_OP_MATH, CUBLAS_COMPUTE_32F), factor);
  SAME(float, corner(CUBLAS_TF32_TENSOR_OP_MATH, CUBLAS_COMPUTE_32F_PEDANTIC), factor);
  SAME(float, corner(CUBLAS_DEFAULT_MATH, CUBLAS_COMPUTE_32F_FAST_TF32), factor);
  SAME(float, corner(CUBLAS_DEFAULT_MATH, CUBLAS_COMPUTE_32F), factor);
}

#define SOLVERS(L, T, ...)                                                                                             \
  NARROW(L, T, getrfBatched, lu, cublas##L##getrsBatched, cublas##L##getriBatched),                                    \
      NARROW(L, T, geqrfBatched, qr, cublas##L##gelsBatched), NARROW(L, T, trttp, packed, cublas##L##tpttr)
#define SYRKX(L, T, ...) WIDE(L, T, syrkx, syrkx, beta<T>)
#define HERKX(L, T, ...) WIDE(L, T, herkx, syrkx, beta<RealOf<T>>)

// With an alpha of zero, the first call needs no scratch memory.
static void solves_of_one_shape() {
  subject = "trsm";
  const int order = 200;
  const Matrix triangle = random_regular<float>(order).lower(), rhs = random_matrix<float>(order, order);
  const Array<float> a(triangle);
  for (const float scale : {0.F, 2.F, 2.F}) {
    const Array<float> x(rhs);
    OK(cublasStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, order, order,
                   &scale, a, order, x, order));
    SAME(float, triangle *x.get().first(2), scale *rhs.first(2));
  }
}

int main() {
  OK(cublasCreate(&handle));
  FOR_ALL(WIDE, gemmBatched, gemm_listed), FOR_ALL(WIDE, gemmStridedBatched, gemm_strided);
  FOR_ALL(WIDE, gemvBatched, gemv_listed), FOR_ALL(WIDE, gemvStridedBatched, gemv_strided);
  WIDE(H, __half, gemm, gemm), WIDE(H, __half, gemmBatched, gemm_listed),
      WIDE(H, __half, gemmStridedBatched, gemm_strided);
  FOR_COMPLEXES(WIDE, gemm3m, gemm), WIDE(C, cuComplex, gemm3mBatched, gemm_listed),
      WIDE(C, cuComplex, gemm3mStridedBatched, gemm_strided);
  WIDE(S, float, gemmEx, fixed_gemm), WIDE(C, cuComplex, gemmEx, fixed_gemm), WIDE(C, cuComplex, gemm3mEx, fixed_gemm);
  mixed_gemms<__half, float, float>(CUBLAS_COMPUTE_32F),
      mixed_gemms<__nv_bfloat16, __nv_bfloat16, float>(CUBLAS_COMPUTE_32F);
  mixed_gemms<int8_t, int, int>(CUBLAS_COMPUTE_32I),
      mixed_gemms<cuDoubleComplex, cuDoubleComplex, cuDoubleComplex>(CUDA_C_64F);
  FOR_REALS(WIDE, gemmGroupedBatched, grouped), WIDE(, double, GemmGroupedBatchedEx, grouped, CUBLAS_COMPUTE_64F);
  FOR_ALL(SYRKX, ), FOR_COMPLEXES(HERKX, );
  WIDE(C, cuComplex, herkEx, typed_syrk, beta<float>), WIDE(C, cuComplex, herk3mEx, typed_syrk, beta<float>);
  WIDE(C, cuComplex, syrkEx, typed_syrk, beta<cuComplex>), WIDE(C, cuComplex, syrk3mEx, typed_syrk, beta<cuComplex>);
  FOR_ALL(WIDE, geam, geam), FOR_ALL(WIDE, dgmm, dgmm), FOR_ALL(WIDE, trsmBatched, trsm_listed), FOR_ALL(SOLVERS, );
  TYPED_VECTORS(__half, float, )
  TYPED_VECTORS(cuDoubleComplex, cuDoubleComplex, )
  TYPED_VECTORS(float, float, _64)
  COPIES()
  COPIES(_64)
  solves_of_one_shape(), tf32(), settings();
  OK(cublasDestroy(handle));
  return verdict();
}
