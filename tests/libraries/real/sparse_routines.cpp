// cuSPARSE's routines for each type: preconditioners, banded systems, blocks, conversions and sorts.
#include "sparse.h"

static cusparseHandle_t handle;
static cusparseMatDescr_t general;
constexpr int M = 8, N = 6, K = 3;
constexpr cusparseOperation_t PLAIN = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr cusparseDirection_t BY_ROWS = CUSPARSE_DIRECTION_ROW;
constexpr cusparseSolvePolicy_t POLICY = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
constexpr cusparseIndexBase_t ONE = CUSPARSE_INDEX_BASE_ONE;

#define CSR(x) general, (x).values, (x).offsets, (x).indices
#define PATTERN(x) general, (x).entries, (x).offsets, (x).indices
#define LIST(...) __VA_ARGS__

// A band has no fill, so its incomplete factors are exact. The second matrix has a zero in its third row.
#define FACTORISES(L, T, name, Name, side, before, after, product)                                                     \
  for (const bool is_singular : {false, true}) {                                                                       \
    subject = #L#name;                                                                                                 \
    const Matrix band = (random_positive<T>(M) + 20.0 * identity(M)).band(1, 1);                                       \
    const Compressed<T> a(band, 1, side);                                                                              \
    name##Info_t info;                                                                                                 \
    int size = 0, position = 0;                                                                                        \
    if (is_singular)                                                                                                   \
      std::fill(a.values + (a.offsets[2 / side] - 1) * side * side,                                                    \
                a.values + (a.offsets[2 / side + 1] - 1) * side * side, T{});                                          \
    OK(cusparseCreate##Name##Info(&info));                                                                             \
    OK(cusparse##L##name##_bufferSize(handle, LIST before a.rows, a.entries, CSR(a), LIST after info, &size));         \
    void *buffer = allocate(size);                                                                                     \
    OK(cusparse##L##name##_analysis(handle, LIST before a.rows, a.entries, CSR(a), LIST after info, POLICY, buffer));  \
    OK(cusparse##L##name(handle, LIST before a.rows, a.entries, CSR(a), LIST after info, POLICY, buffer));             \
    EQ(cusparseX##name##_zeroPivot(handle, info, &position), is_singular ? CUSPARSE_STATUS_ZERO_PIVOT : 0);            \
    EQ(position, is_singular ? 2 / side + 1 : -1);                                                                     \
    if (!is_singular) SAME(T, product(a.get()), band);                                                                 \
    OK(cusparseDestroy##Name##Info(info));                                                                             \
  }

static Matrix product_of_cholesky(const Matrix &factors) { return factors.lower() * factors.lower().adjoint(); }

// A pivot under the tolerance is replaced.
#define BOOSTS(L, T, name, Name, before, after)                                                                        \
  {                                                                                                                    \
    subject = #L#name "_numericBoost";                                                                                 \
    const Compressed<T> a(filled(2, 2, 0.25), 1);                                                                      \
    name##Info_t info;                                                                                                 \
    int size = 0;                                                                                                      \
    double tolerance = 0.5;                                                                                            \
    T boost = narrowed<T>(2);                                                                                          \
    OK(cusparseCreate##Name##Info(&info) || cusparse##L##name##_numericBoost(handle, info, 1, &tolerance, &boost));    \
    OK(cusparse##L##name##_bufferSize(handle, LIST before 2, 4, CSR(a), LIST after info, &size));                      \
    void *buffer = allocate(size);                                                                                     \
    OK(cusparse##L##name##_analysis(handle, LIST before 2, 4, CSR(a), LIST after info, POLICY, buffer));               \
    OK(cusparse##L##name(handle, LIST before 2, 4, CSR(a), LIST after info, POLICY, buffer));                          \
    SAME(T, a.get().first(1), column_of<double>({2, 0.125}));                                                          \
    OK(cusparseDestroy##Name##Info(info));                                                                             \
  }

template <class T> static Array<T> band_of(const Matrix &a, int offset, int copies = 1, bool is_interleaved = false) {
  const Matrix band(a.rows, copies,
                    [&](int i, int) { return i + offset >= 0 && i + offset < a.rows ? a(i, i + offset) : 0; });
  return band.after(is_interleaved);
}

// Calls the function for the buffer's size, and then the routine.
#define WITH_BUFFER(sizer, routine, ...)                                                                               \
  do {                                                                                                                 \
    size_t size = 0;                                                                                                   \
    OK(sizer(handle, __VA_ARGS__, &size)), OK(routine(handle, __VA_ARGS__, allocate(size)));                           \
  } while (0)
#define BANDS(...) band_of<T>(a, -1, ##__VA_ARGS__), band_of<T>(a, 0, ##__VA_ARGS__), band_of<T>(a, 1, ##__VA_ARGS__)

template <class T> static void tridiagonal(auto sizer, auto solve) {
  const Matrix a = random_regular<T>(M).band(1, 1), b = random_matrix<T>(M, K);
  const Array<T> x(b, 1);
  WITH_BUFFER(sizer, solve, M, K, BANDS(), x, x.step);
  SAME(T, a * x, b);
}

template <class T> static void strided(auto sizer, auto solve) {
  const Matrix a = random_regular<T>(M).band(1, 1), b = random_matrix<T>(M, K);
  const Array<T> x(b);
  WITH_BUFFER(sizer, solve, M, BANDS(K), x, K, M);
  SAME(T, a * x, b);
}

// The later methods pivot, and so take a zero on the diagonal.
template <class T> static void interleaved(auto sizer, auto solve) {
  for (int method = 0; method < 3; method++) {
    Matrix a = random_regular<T>(M).band(1, 1);
    if (method) a(0, 0) = 0;
    const Matrix b = random_matrix<T>(M, K);
    const Array<T> x(b.transposed());
    WITH_BUFFER(sizer, solve, method, M, BANDS(K, true), x, K);
    SAME(T, a * x.get().transposed(), b);
  }
}

template <class T> static void pentadiagonal(auto sizer, auto solve) {
  const Matrix a = random_regular<T>(M).band(2, 2), b = random_matrix<T>(M, K);
  const Array<T> x(b.transposed());
  WITH_BUFFER(sizer, solve, 0, M, band_of<T>(a, -2, K, true), BANDS(K, true), band_of<T>(a, 2, K, true), x, K);
  SAME(T, a * x.get().transposed(), b);
}

template <class T> static void blocks(auto bsrmv, auto bsrmm, auto sizer, auto analyse, auto solve) {
  const Matrix given = random_sparse<T>(M, M), x = random_matrix<T>(M, K), y = random_matrix<T>(M, K);
  const Compressed<T> a(given, 1, 2), triangle(given.lower(), 1, 2);
  const Array<T> in(x), vector(y.first(1)), matrix(y, 1), solution(M);
  bsrsv2Info_t info;
  int size = 0, position = 0;
  OK(bsrmv(handle, BY_ROWS, PLAIN, a.rows, a.columns, a.entries, alpha<T>, CSR(a), 2, in, beta<T>, vector));
  OK(bsrmm(handle, BY_ROWS, PLAIN, PLAIN, a.rows, K, a.columns, a.entries, alpha<T>, CSR(a), 2, in, M, beta<T>, matrix,
           matrix.step));
  SAME(T, matrix, alpha<T> * (given * x) + beta<T> * y), SAME(T, vector, matrix.get().first(1));
  OK(cusparseCreateBsrsv2Info(&info) ||
     sizer(handle, BY_ROWS, PLAIN, M / 2, triangle.entries, CSR(triangle), 2, info, &size));
  void *buffer = allocate(size);
  OK(analyse(handle, BY_ROWS, PLAIN, M / 2, triangle.entries, CSR(triangle), 2, info, POLICY, buffer));
  OK(solve(handle, BY_ROWS, PLAIN, M / 2, triangle.entries, alpha<T>, CSR(triangle), 2, info, in, solution, POLICY,
           buffer));
  OK(cusparseXbsrsv2_zeroPivot(handle, info, &position) || position != -1 || cusparseDestroyBsrsv2Info(info));
  SAME(T, given.lower() * solution, alpha<T> * x.first(1));
}

template <class T> static void sum(auto sizer, auto add) {
  const Matrix x = random_sparse<T>(M, N), y = random_sparse<T>(N, M).transposed();
  const Compressed<T> a(x, 1), b(y, 1), c(filled(M, N), 1);
  size_t size = 0;
  int entries = 0;
#define TERMS                                                                                                          \
  handle, M, N, alpha<T>, general, a.entries, a.values, a.offsets, a.indices, beta<T>, general, b.entries, b.values,   \
      b.offsets, b.indices, CSR(c)
  OK(sizer(TERMS, &size));
  void *buffer = allocate(size);
  OK(cusparseXcsrgeam2Nnz(handle, M, N, PATTERN(a), PATTERN(b), general, c.offsets, &entries, buffer) ||
     add(TERMS, buffer));
  SAME(T, c, alpha<T> * x + beta<T> * y), EQ(entries, c.offsets[M] - 1);
}

template <class T> static void conversions(auto nnz, auto to_blocks, auto from_blocks) {
  const Matrix given = random_sparse<T>(M, N);
  const Compressed<T> a(given, 1), in_blocks(filled(M, N), 1, 2), back(filled(M, N), 1), turned(filled(N, M), 1);
  const Array<int> counts(M);
  int entries = 0;
  OK(nnz(handle, BY_ROWS, M, N, general, Array<T>(given), M, counts, &entries));
  SAME(int, counts, list_of(a.offsets + 1, M) - list_of(a.offsets, M)), EQ(entries, a.entries);
  OK(cusparseXcsr2bsrNnz(handle, BY_ROWS, M, N, general, a.offsets, a.indices, 2, general, in_blocks.offsets,
                         &entries));
  OK(to_blocks(handle, BY_ROWS, M, N, CSR(a), 2, CSR(in_blocks)) ||
     from_blocks(handle, BY_ROWS, M / 2, N / 2, CSR(in_blocks), 2, CSR(back)));
  SAME(T, in_blocks, given), SAME(T, back, given), EQ(entries, Compressed<T>(given, 1, 2).entries);
  WITH_BUFFER(cusparseCsr2cscEx2_bufferSize, cusparseCsr2cscEx2, M, N, a.entries, a.values, a.offsets, a.indices,
              turned.values, turned.offsets, turned.indices, type_of<T>, CUSPARSE_ACTION_NUMERIC, ONE,
              CUSPARSE_CSR2CSC_ALG1);
  SAME(T, turned, given.transposed());
}

template <class T> static void value_sort(auto sizer, auto sort, auto unsort) {
  const Matrix given = random_sparse<T>(M, N);
  Compressed<T> a(given, 1);
  const Matrix sorted = list_of(a.indices, a.entries);
  a.reverse_rows();
  const Matrix reversed = list_of(a.indices, a.entries);
  csru2csrInfo_t info;
  size_t size = 0;
  OK(cusparseCreateCsru2csrInfo(&info) || sizer(handle, M, N, a.entries, a.values, a.offsets, a.indices, info, &size));
  void *buffer = allocate(size);
  OK(sort(handle, M, N, a.entries, CSR(a), info, buffer)), SAME(T, a, given),
      SAME(int, list_of(a.indices, a.entries), sorted);
  OK(unsort(handle, M, N, a.entries, CSR(a), info, buffer)), SAME(T, a, given),
      SAME(int, list_of(a.indices, a.entries), reversed);
  OK(cusparseDestroyCsru2csrInfo(info));
}

static void sorts() {
  subject = "sorts";
  const Matrix given = random_sparse<float>(M, M);
  const Compressed<float> sorted(given, 1), turned(given.transposed(), 1);
  Compressed<float> a(given, 1);
  const int count = a.entries;
  const Array<int> order(count), rows(count), offsets(M + 1);
  size_t size = 0;
  const auto check = [&](const float *values, const Compressed<float> &wanted, const int *indices) {
    SAME(float, order.get().map([=](int, int, Number place) { return values[(int)place.real()]; }),
         list_of(wanted.values, count));
    SAME(int, list_of(indices, count), list_of(wanted.indices, count));
  };
  OK(cusparseXcsr2coo(handle, a.offsets, count, M, rows, ONE) ||
     cusparseXcoo2csr(handle, rows, count, M, offsets, ONE));
  SAME(int, rows, list_of(a.row_indices, count)), SAME(int, offsets, list_of(a.offsets, M + 1));
  for (const bool is_csc : {false, true}) {
    a = Compressed<float>(given, 1), a.reverse_rows();
    OK(cusparseCreateIdentityPermutation(handle, count, order));
    OK((is_csc ? cusparseXcscsort_bufferSizeExt : cusparseXcsrsort_bufferSizeExt)(handle, M, M, count, a.offsets,
                                                                                  a.indices, &size));
    OK((is_csc ? cusparseXcscsort : cusparseXcsrsort)(handle, M, M, count, general, a.offsets, a.indices, order,
                                                      allocate(size)));
    check(a.values, sorted, a.indices);
  }
  OK(cusparseCreateIdentityPermutation(handle, count, order) ||
     cusparseXcoosort_bufferSizeExt(handle, M, M, count, rows, a.indices, &size));
  OK(cusparseXcoosortByColumn(handle, M, M, count, rows, a.indices, order, allocate(size))),
      check(sorted.values, turned, rows);
  OK(cusparseXcoosortByRow(handle, M, M, count, rows, a.indices, order, allocate(size))),
      check(sorted.values, sorted, a.indices);
}

#define BANDED(L, T, name, test) subject = #L#name, test<T>(cusparse##L##name##_bufferSizeExt, cusparse##L##name)
#define ALL_OF_TYPE(L, T, ...)                                                                                         \
  [] {                                                                                                                 \
    FACTORISES(L, T, csric02, Csric02, 1, (), (), product_of_cholesky)                                                 \
    FACTORISES(L, T, csrilu02, Csrilu02, 1, (), (), product_of_lu)                                                     \
    FACTORISES(L, T, bsric02, Bsric02, 2, (BY_ROWS, ), (2, ), product_of_cholesky)                                     \
    FACTORISES(L, T, bsrilu02, Bsrilu02, 2, (BY_ROWS, ), (2, ), product_of_lu)                                         \
    BOOSTS(L, T, csrilu02, Csrilu02, (), ())                                                                           \
    BOOSTS(L, T, bsrilu02, Bsrilu02, (BY_ROWS, ), (1, ))                                                               \
    BANDED(L, T, gtsv2, tridiagonal), BANDED(L, T, gtsv2_nopivot, tridiagonal),                                        \
        BANDED(L, T, gtsv2StridedBatch, strided);                                                                      \
    BANDED(L, T, gtsvInterleavedBatch, interleaved), BANDED(L, T, gpsvInterleavedBatch, pentadiagonal),                \
        BANDED(L, T, csrgeam2, sum);                                                                                   \
    subject = #T;                                                                                                      \
    blocks<T>(cusparse##L##bsrmv, cusparse##L##bsrmm, cusparse##L##bsrsv2_bufferSize, cusparse##L##bsrsv2_analysis,    \
              cusparse##L##bsrsv2_solve);                                                                              \
    conversions<T>(cusparse##L##nnz, cusparse##L##csr2bsr, cusparse##L##bsr2csr);                                      \
    value_sort<T>(cusparse##L##csru2csr_bufferSizeExt, cusparse##L##csru2csr, cusparse##L##csr2csru);                  \
  }()

int main() {
  OK(cusparseCreate(&handle) || cusparseCreateMatDescr(&general) || cusparseSetMatIndexBase(general, ONE));
  OK(cusparseSetMatType(general, CUSPARSE_MATRIX_TYPE_GENERAL) ||
     cusparseSetMatFillMode(general, CUSPARSE_FILL_MODE_LOWER));
  OK(cusparseSetMatDiagType(general, CUSPARSE_DIAG_TYPE_NON_UNIT));
  OK(cusparseGetMatType(general) || cusparseGetMatFillMode(general) || cusparseGetMatDiagType(general) ||
     cusparseGetMatIndexBase(general) != ONE);
  FOR_ALL(ALL_OF_TYPE, ), sorts();
  OK(cusparseDestroyMatDescr(general) || cusparseDestroy(handle));
  return verdict();
}
