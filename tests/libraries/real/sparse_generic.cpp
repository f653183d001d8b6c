// cuSPARSE's generic API, over its formats and types.
#include "sparse.h"

static cusparseHandle_t handle;
constexpr int M = 6, N = 4, K = 8;
constexpr cusparseOperation_t PLAIN = CUSPARSE_OPERATION_NON_TRANSPOSE, TRANSPOSED = CUSPARSE_OPERATION_TRANSPOSE,
                              ADJOINT = CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
constexpr cusparseIndexType_t NARROW = CUSPARSE_INDEX_32I, WIDE = CUSPARSE_INDEX_64I;
constexpr cusparseIndexBase_t ZERO = CUSPARSE_INDEX_BASE_ZERO, ONE = CUSPARSE_INDEX_BASE_ONE;
constexpr cusparseOrder_t BY_COLUMNS = CUSPARSE_ORDER_COL, BY_ROWS = CUSPARSE_ORDER_ROW;
constexpr cusparseFormat_t CSR = CUSPARSE_FORMAT_CSR, CSC = CUSPARSE_FORMAT_CSC, COO = CUSPARSE_FORMAT_COO,
                           BSR = CUSPARSE_FORMAT_BSR, BLOCKED = CUSPARSE_FORMAT_BLOCKED_ELL,
                           SLICED = CUSPARSE_FORMAT_SLICED_ELLPACK;

// Makes a descriptor with each of the two functions. A test takes whichever it may.
#define BOTH(name, ...)                                                                                                \
  OK(cusparseCreate##name(&changeable, __VA_ARGS__) || cusparseCreateConst##name(&constant, __VA_ARGS__))

template <class T> struct DenseVector : Array<T> {
  cusparseDnVecDescr_t changeable = nullptr;
  cusparseConstDnVecDescr_t constant = nullptr;
  DenseVector(const Matrix &x) : Array<T>(x) {
    this->move_to_device();
    BOTH(DnVec, x.rows, this->data, type_of<T>);
  }
  ~DenseVector() { OK(cusparseDestroyDnVec(changeable) || cusparseDestroyDnVec(constant)); }
};

// A batch lies side by side.
template <class T> struct Dense {
  cusparseOrder_t order;
  Array<T> array;
  cusparseDnMatDescr_t changeable = nullptr;
  cusparseConstDnMatDescr_t constant = nullptr;

  Dense(const Matrix &a, cusparseOrder_t order = BY_COLUMNS, int count = 1)
      : order(order), array(order == BY_ROWS ? a.transposed() : a, 1) {
    array.move_to_device();
    BOTH(DnMat, a.rows, a.columns / count, array.step, array.data, type_of<T>, order);
    OK(cusparseDnMatSetStridedBatch(changeable, count, array.stride(count)));
  }
  ~Dense() { OK(cusparseDestroyDnMat(changeable) || cusparseDestroyDnMat(constant)); }
  Matrix get() const { return array.get().after(order == BY_ROWS); }
};

// CSR counts from one, and CSC has wide indices.
template <class T> struct Sparse {
  Compressed<T> rows;
  Compressed<T, int64_t> columns;
  cusparseFormat_t format;
  cusparseSpMatDescr_t changeable = nullptr;
  cusparseConstSpMatDescr_t constant = nullptr;

  Sparse(const Matrix &a, cusparseFormat_t format)
      : rows(a, format == CSR, format == BSR ? 2 : 1), columns(a.transposed()), format(format) {
    if (format == CSR)
      BOTH(Csr, a.rows, a.columns, rows.entries, rows.offsets, rows.indices, rows.values, NARROW, NARROW, ONE,
           type_of<T>);
    if (format == CSC)
      BOTH(Csc, a.rows, a.columns, rows.entries, columns.offsets, columns.indices, columns.values, WIDE, WIDE, ZERO,
           type_of<T>);
    if (format == COO)
      BOTH(Coo, a.rows, a.columns, rows.entries, rows.row_indices, rows.indices, rows.values, NARROW, ZERO, type_of<T>);
    if (format == BSR)
      BOTH(Bsr, rows.rows, rows.columns, rows.entries, 2, 2, rows.offsets, rows.indices, rows.values, NARROW, NARROW,
           ZERO, type_of<T>, BY_ROWS);
    if (format == BLOCKED) make_blocked(a);
    if (format == SLICED) make_sliced(a);
  }
  ~Sparse() { OK(cusparseDestroySpMat(changeable) || cusparseDestroySpMat(constant)); }
  Matrix get() const { return format == CSC ? columns.get().transposed() : rows.get(); }

  // Every block of two is stored, from the right to the left.
  void make_blocked(const Matrix &a) {
    const int width = a.columns / 2;
    const Array<int> indices(Matrix(width, a.rows / 2, [=](int j, int) { return width - 1 - j; }));
    const Array<T> values(
        Matrix(a.columns, a.rows, [&](int j, int i) { return a(i, (width - 1 - j / 2) * 2 + j % 2); }));
    BOTH(BlockedEll, a.rows, a.columns, 2, a.columns, indices.data, values.data, NARROW, ZERO, type_of<T>);
  }

  // Each slice of two rows is as wide as the matrix.
  void make_sliced(const Matrix &a) {
    const int slots = a.rows * a.columns;
    const Array<int> offsets(Matrix(a.rows / 2 + 1, 1, [&](int i, int) { return 2 * i * a.columns; })),
        indices(filled(slots, 1, -1));
    T *values = allocate<T>(slots);
    for (int slot = 0; slot < rows.entries; slot++) {
      const int row = rows.row_indices[slot],
                place = row / 2 * 2 * a.columns + (slot - rows.offsets[row]) * 2 + row % 2;
      indices.data[place] = rows.indices[slot], values[place] = rows.values[slot];
    }
    BOTH(SlicedEll, a.rows, a.columns, rows.entries, slots, 2, offsets.data, indices.data, values, NARROW, NARROW, ZERO,
         type_of<T>);
  }
};

static void name(const char *what, int type, int format, int operation) {
  subject = std::string(what) + ", type " + std::to_string(type) + ", format " + std::to_string(format) +
            ", operation " + std::to_string(operation);
}

// Asks for the size of the buffer, prepares, and computes.
#define IN_THREE_STEPS(function, ...)                                                                                  \
  do {                                                                                                                 \
    size_t size = 0;                                                                                                   \
    OK(function##_bufferSize(handle, __VA_ARGS__, &size));                                                             \
    void *buffer = allocate(size);                                                                                     \
    OK(function##_preprocess(handle, __VA_ARGS__, buffer)), OK(function(handle, __VA_ARGS__, buffer));                 \
  } while (0)

template <class T> static void vectors() {
  name("vectors", type_of<T>, 0, 0);
  const Matrix given = random_matrix<T>(2), whole = random_matrix<T>(N),
               places(N, 2, [](int i, int j) { return i == 2 * j + 1; });
  Array<T> values(given);
  const Array<int> indices(column_of<double>({2, 4}));
  DenseVector<T> y(whole);
  cusparseSpVecDescr_t changeable = nullptr;
  cusparseConstSpVecDescr_t constant = nullptr;
  T product = {};
  size_t size = 0;
  BOTH(SpVec, N, 2, indices.data, values.data, NARROW, ONE, type_of<T>);
  OK(cusparseSpVV_bufferSize(handle, ADJOINT, constant, y.constant, &product, type_of<T>, &size));
  OK(cusparseSpVV(handle, is_complex<T> ? ADJOINT : PLAIN, constant, y.constant, &product, type_of<T>,
                  allocate(size)) ||
     cudaDeviceSynchronize());
  SAME(T, widened(product), (places * given).adjoint() * whole);
  OK(cusparseAxpby(handle, alpha<T>, constant, beta<T>, y.changeable)),
      SAME(T, y, alpha<T> * (places * given) + beta<T> * whole);
  OK(cusparseScatter(handle, constant, y.changeable)), SAME(T, places.transposed() * y, given);
  y.set(whole), OK(cusparseRot(handle, Scalar<T>(0.5), Scalar<T>(0.25), changeable, y.changeable));
  SAME(T, values, 0.5 * given + 0.25 * (places.transposed() * whole));
  y.set(whole), OK(cusparseGather(handle, y.constant, changeable)), SAME(T, values, places.transposed() * whole);
  OK(cusparseDestroySpVec(changeable) || cusparseDestroySpVec(constant));
}

template <class T, class S = T> static void products(cusparseFormat_t format, cusparseOperation_t operation) {
  name("products", type_of<T>, format, operation);
  const Matrix given = random_sparse<T>(M, K), a = given.after(operation), x = random_matrix<T>(a.columns, N),
               y = random_matrix<T>(a.rows, N);
  const Sparse<T> sparse(given, format);
  const Matrix wanted = alpha<S> * (a * x) + beta<S> * y;
  for (const cusparseSpMVAlg_t method :
       {CUSPARSE_SPMV_ALG_DEFAULT, format == COO ? CUSPARSE_SPMV_COO_ALG2 : CUSPARSE_SPMV_CSR_ALG2}) {
    const DenseVector<T> in(x.first(1)), out(y.first(1));
    IN_THREE_STEPS(cusparseSpMV, operation, alpha<S>, sparse.constant, in.constant, beta<S>, out.changeable, type_of<S>,
                   method);
    SAME(T, out, wanted.first(1));
  }
  for (const cusparseOrder_t order : {BY_COLUMNS, BY_ROWS}) {
    const bool is_turned = order == BY_ROWS;
    const Dense<T> in(x.after(is_turned), order), out(y, order);
    IN_THREE_STEPS(cusparseSpMM, operation, is_turned ? TRANSPOSED : PLAIN, alpha<S>, sparse.constant, in.constant,
                   beta<S>, out.changeable, type_of<S>,
                   format == COO && !is_turned ? CUSPARSE_SPMM_COO_ALG2 : CUSPARSE_SPMM_ALG_DEFAULT);
    SAME(T, out.get(), wanted);
  }
}

// With a beta of zero, on the device, the old values are not read.
static void scalars_on_device(cusparseFormat_t format) {
  name("scalars on the device", CUDA_R_32F, format, 0);
  const Matrix a = random_sparse<float>(M, K), x = random_matrix<float>(K, N);
  const Sparse<float> sparse(a, format);
  const DenseVector<float> in(x.first(1)), out(filled(M, 1, NAN));
  const Dense<float> many(x), results(filled(M, N, NAN));
  const Array<float> two(2.0), zero(0.0);
  cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
  OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE) || cusparseGetPointerMode(handle, &mode) || !mode);
  IN_THREE_STEPS(cusparseSpMV, PLAIN, two, sparse.constant, in.constant, zero, out.changeable, CUDA_R_32F,
                 CUSPARSE_SPMV_ALG_DEFAULT);
  IN_THREE_STEPS(cusparseSpMM, PLAIN, PLAIN, two, sparse.constant, many.constant, zero, results.changeable, CUDA_R_32F,
                 CUSPARSE_SPMM_ALG_DEFAULT);
  OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
  SAME(float, out, 2.0 * (a * x.first(1))), SAME(float, results.get(), 2.0 * (a * x));
}

// The second matrix has the pattern of the first and twice its values.
static void batches(cusparseFormat_t format) {
  name("batches", CUDA_R_64F, format, 0);
  const Matrix a = random_sparse<double>(M, K), x = random_matrix<double>(K, 2 * N);
  const int side = format == BSR ? 2 : 1;
  const Compressed<double> one(a, 0, side);
  const int count = one.entries, size = count * side * side;
  const auto twice = [](const Matrix &list, double factor) { return side_by_side(list, factor * list); };
  const Array<int> offsets(
      twice(format == COO ? list_of(one.row_indices, count) : list_of(one.offsets, one.rows + 1), 1)),
      indices(twice(list_of(one.indices, count), 1));
  const Array<double> values(twice(list_of(one.values, size), 2));
  const Dense<double> in(x, BY_COLUMNS, 2), out(filled(M, 2 * N), BY_COLUMNS, 2);
  cusparseSpMatDescr_t sparse = nullptr;
  int batch = 0, dense_batch = 0;
  int64_t stride = 0;
  if (format == CSR)
    OK(cusparseCreateCsr(&sparse, M, K, count, offsets, indices, values, NARROW, NARROW, ZERO, CUDA_R_64F) ||
       cusparseCsrSetStridedBatch(sparse, 2, M + 1, count));
  if (format == COO)
    OK(cusparseCreateCoo(&sparse, M, K, count, offsets, indices, values, NARROW, ZERO, CUDA_R_64F) ||
       cusparseCooSetStridedBatch(sparse, 2, count));
  if (format == BSR)
    OK(cusparseCreateBsr(&sparse, M / 2, K / 2, count, 2, 2, offsets, indices, values, NARROW, NARROW, ZERO, CUDA_R_64F,
                         BY_ROWS) ||
       cusparseBsrSetStridedBatch(sparse, 2, M / 2 + 1, count, size));
  OK(cusparseSpMatGetStridedBatch(sparse, &batch) ||
     cusparseDnMatGetStridedBatch(in.changeable, &dense_batch, &stride));
  EQ(batch == 2 && dense_batch == 2 && stride == in.array.stride(2), true);
  IN_THREE_STEPS(cusparseSpMM, PLAIN, PLAIN, alpha<double>, sparse, in.changeable, beta<double>, out.changeable,
                 CUDA_R_64F, CUSPARSE_SPMM_ALG_DEFAULT);
  SAME(double, out.get(), alpha<double> *side_by_side(a * x.first(N), 2.0 * (a * x.block(0, N, K, N))));
  OK(cusparseDestroySpMat(sparse));
}

template <class T> static void samples(cusparseFormat_t format) {
  name("SDDMM", type_of<T>, format, 0);
  const Matrix c = format == BSR ? random_matrix<T>(M, K) : random_sparse<T>(M, K), x = random_matrix<T>(M, N),
               y = random_matrix<T>(K, N);
  const Sparse<T> sparse(c, format);
  const Dense<T> left(x, BY_ROWS), right(y);
  IN_THREE_STEPS(cusparseSDDMM, PLAIN, TRANSPOSED, alpha<T>, left.constant, right.constant, beta<T>, sparse.changeable,
                 type_of<T>, CUSPARSE_SDDMM_ALG_DEFAULT);
  SAME(T, sparse.get(), (alpha<T> * (x * y.transposed()) + beta<T> * c).map([&](int i, int j, Number v) {
    return c(i, j) == 0.0 ? 0 : v;
  }));
}

// The entries of the other triangle do not count. Those of CSR are not sorted.
template <class T> static void triangles(cusparseFormat_t format, cusparseOperation_t operation) {
  name("triangles", type_of<T>, format, operation);
  const Matrix given = random_sparse<T>(M, M), x = random_matrix<T>(M, N);
  Sparse<T> sparse(given, format);
  const DenseVector<T> in(x.first(1)), out(filled(M, 1));
  const Dense<T> many(x), results(filled(M, N));
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_UPPER, kept = CUSPARSE_FILL_MODE_LOWER;
  cusparseSpSVDescr_t for_vector = nullptr;
  cusparseSpSMDescr_t for_matrix = nullptr;
  size_t size = 0;
  if (format == CSR) sparse.rows.reverse_rows();
  OK(cusparseSpMatSetAttribute(sparse.changeable, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  OK(cusparseSpMatGetAttribute(sparse.changeable, CUSPARSE_SPMAT_FILL_MODE, &kept, sizeof kept) || kept != fill);
#define VECTOR                                                                                                         \
  handle, operation, alpha<T>, sparse.changeable, in.constant, out.changeable, type_of<T>, CUSPARSE_SPSV_ALG_DEFAULT,  \
      for_vector
#define MATRIX                                                                                                         \
  handle, operation, PLAIN, alpha<T>, sparse.changeable, many.constant, results.changeable, type_of<T>,                \
      CUSPARSE_SPSM_ALG_DEFAULT, for_matrix
  OK(cusparseSpSV_createDescr(&for_vector) || cusparseSpSV_bufferSize(VECTOR, &size)),
      OK(cusparseSpSV_analysis(VECTOR, allocate(size)));
  OK(cusparseSpSM_createDescr(&for_matrix) || cusparseSpSM_bufferSize(MATRIX, &size)),
      OK(cusparseSpSM_analysis(MATRIX, allocate(size)));
  for (const Matrix &a : {given.upper(), given.upper().with_unit_diagonal() + 8.0 * identity(M)}) {
    OK(cusparseSpSV_solve(VECTOR)), OK(cusparseSpSM_solve(MATRIX));
    SAME(T, a.after(operation) * out, alpha<T> * x.first(1)), SAME(T, a.after(operation) * results.get(), alpha<T> * x);
    const Array<T> nines(filled(M, 1, 9));
    OK(cusparseSpSV_updateMatrix(handle, for_vector, nines, CUSPARSE_SPSV_UPDATE_DIAGONAL));
    OK(cusparseSpSM_updateMatrix(handle, for_matrix, nines, CUSPARSE_SPSM_UPDATE_DIAGONAL));
  }
  OK(cusparseSpSV_destroyDescr(for_vector) || cusparseSpSM_destroyDescr(for_matrix));
}

// Asks for the size of a buffer, and then calls with one.
#define IN_TWO_STEPS(function, ...)                                                                                    \
  do {                                                                                                                 \
    size_t size = 0;                                                                                                   \
    OK(function(__VA_ARGS__, &size, nullptr)), OK(function(__VA_ARGS__, &size, allocate(size)));                       \
  } while (0)

template <class T> static void sparse_products(bool reuses) {
  name("SpGEMM", type_of<T>, CSR, reuses);
  const Matrix a = random_sparse<T>(M, K), b = random_sparse<T>(K, N);
  const Sparse<T> left(a, CSR), right(b, CSR);
  const Compressed<T> c(filled(M, N), 1);
  const Scalar<T> zero = Number(0);
  const cusparseSpGEMMAlg_t method = reuses ? CUSPARSE_SPGEMM_DEFAULT : CUSPARSE_SPGEMM_ALG3;
  cusparseSpMatDescr_t result = nullptr;
  cusparseSpGEMMDescr_t plan = nullptr;
  size_t sizes[3] = {};
  int64_t rows = 0, columns = 0, entries = 0, count = 0;
  OK(cusparseCreateCsr(&result, M, N, 0, c.offsets, nullptr, nullptr, NARROW, NARROW, ONE, type_of<T>) ||
     cusparseSpGEMM_createDescr(&plan));
#define PATTERNS handle, PLAIN, PLAIN, left.constant, right.constant, result, method, plan
#define NUMBERS handle, PLAIN, PLAIN, alpha<T>, left.constant, right.constant, zero, result, type_of<T>, method, plan
  if (reuses) {
    IN_TWO_STEPS(cusparseSpGEMMreuse_workEstimation, PATTERNS);
    OK(cusparseSpGEMMreuse_nnz(PATTERNS, sizes, nullptr, sizes + 1, nullptr, sizes + 2, nullptr));
    OK(cusparseSpGEMMreuse_nnz(PATTERNS, sizes, allocate(sizes[0]), sizes + 1, allocate(sizes[1]), sizes + 2,
                               allocate(sizes[2])));
    OK(cusparseCsrSetPointers(result, c.offsets, c.indices, c.values));
    IN_TWO_STEPS(cusparseSpGEMMreuse_copy, PATTERNS);
    OK(cusparseSpGEMMreuse_compute(NUMBERS)), OK(cusparseSpGEMMreuse_compute(NUMBERS));
  } else {
    IN_TWO_STEPS(cusparseSpGEMM_workEstimation, NUMBERS);
    OK(cusparseSpGEMM_getNumProducts(plan, &count));
    OK(cusparseSpGEMM_estimateMemory(NUMBERS, 0.5, sizes, nullptr, nullptr)),
        OK(cusparseSpGEMM_estimateMemory(NUMBERS, 0.5, sizes, allocate(sizes[0]), sizes + 1));
    OK(cusparseSpGEMM_compute(NUMBERS, sizes + 1, allocate(sizes[1])));
    OK(cusparseCsrSetPointers(result, c.offsets, c.indices, c.values) || cusparseSpGEMM_copy(NUMBERS));
    const auto pattern = [](const Matrix &x) { return x.map([](int, int, Number v) { return v != 0.0; }); };
    SAME(int, (double)count, filled(1, M, 1) * pattern(a) * pattern(b) * filled(N, 1, 1));
  }
  SAME(T, c, alpha<T> * (a * b));
  OK(cusparseSpMatGetSize(result, &rows, &columns, &entries)),
      EQ(rows == M && columns == N && entries == c.offsets[M] - 1, true);
  OK(cusparseSpGEMM_destroyDescr(plan) || cusparseDestroySpMat(result));
}

template <class T> static void conversions(cusparseFormat_t format, cusparseOrder_t order) {
  name("conversions", type_of<T>, format, order);
  const Matrix a = random_sparse<T>(M, K);
  const Dense<T> from(a, order), back(filled(M, K, 7), order);
  Sparse<T> sparse(filled(M, K), format);
  size_t size = 0;
  OK(cusparseDenseToSparse_bufferSize(handle, from.constant, sparse.changeable, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT,
                                      &size));
  void *buffer = allocate(size);
  OK(cusparseDenseToSparse_analysis(handle, from.constant, sparse.changeable, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT,
                                    buffer));
  if (format == CSC)
    OK(cusparseCscSetPointers(sparse.changeable, sparse.columns.offsets, sparse.columns.indices,
                              sparse.columns.values));
  if (format == COO)
    OK(cusparseCooSetPointers(sparse.changeable, sparse.rows.row_indices, sparse.rows.indices, sparse.rows.values));
  OK(cusparseDenseToSparse_convert(handle, from.constant, sparse.changeable, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT,
                                   buffer));
  if (format != COO) SAME(T, sparse.get(), a);
  OK(cusparseSparseToDense_bufferSize(handle, sparse.changeable, back.changeable, CUSPARSE_SPARSETODENSE_ALG_DEFAULT,
                                      &size));
  OK(cusparseSparseToDense(handle, sparse.changeable, back.changeable, CUSPARSE_SPARSETODENSE_ALG_DEFAULT,
                           allocate(size)));
  SAME(T, back.get(), a);
}

// Each function that reads a descriptor, with `Const` or without.
#define READS(Const, Data)                                                                                             \
  {                                                                                                                    \
    int64_t m = 0, n = 0, count = 0, other = 0;                                                                        \
    Data *offsets = nullptr, *indices = nullptr, *values = nullptr;                                                    \
    cusparseIndexType_t wide = NARROW, index = NARROW;                                                                 \
    cusparseIndexBase_t base = ZERO;                                                                                   \
    cusparseOrder_t order = BY_COLUMNS;                                                                                \
    cudaDataType type = CUDA_R_8I;                                                                                     \
    OK(cusparse##Const##CsrGet(csr.changeable, &m, &n, &count, &offsets, &indices, &values, &wide, &index, &base,      \
                               &type));                                                                                \
    EQ(m == M && n == K && count == csr.rows.entries && offsets == csr.rows.offsets && indices == csr.rows.indices &&  \
           base == ONE && type == CUDA_R_32F,                                                                          \
       true);                                                                                                          \
    OK(cusparse##Const##CscGet(csc.changeable, &m, &n, &count, &offsets, &indices, &values, &wide, &index, &base,      \
                               &type));                                                                                \
    EQ(values == csc.columns.values && wide == WIDE && index == WIDE && base == ZERO, true);                           \
    OK(cusparse##Const##CooGet(coo.changeable, &m, &n, &count, &offsets, &indices, &values, &index, &base, &type) ||   \
       offsets != coo.rows.row_indices);                                                                               \
    OK(cusparse##Const##BlockedEllGet(blocked.changeable, &m, &n, &count, &other, &indices, &values, &index, &base,    \
                                      &type) ||                                                                        \
       count != 2 || other != K);                                                                                      \
    OK(cusparse##Const##SpVecGet(vector, &m, &count, &indices, &values, &index, &base, &type) || m != M ||             \
       count != 1 || indices != spare);                                                                                \
    OK(cusparse##Const##DnVecGet(x.changeable, &m, &values, &type) || m != N || values != spare + 2);                  \
    OK(cusparse##Const##DnMatGet(dense.changeable, &m, &n, &other, &values, &type, &order) || other != K + 1 ||        \
       order != BY_ROWS);                                                                                              \
    OK(cusparse##Const##SpVecGetValues(vector, &values) || values != spare + 1 ||                                      \
       cusparse##Const##DnVecGetValues(x.changeable, &values) || values != spare + 2);                                 \
    OK(cusparse##Const##SpMatGetValues(coo.changeable, &values) || values != spare + 3 ||                              \
       cusparse##Const##DnMatGetValues(dense.changeable, &values) || values != spare + 4);                             \
  }

static void descriptors() {
  subject = "descriptors";
  const Matrix a = random_sparse<float>(M, K);
  const Sparse<float> csr(a, CSR), csc(a, CSC), coo(a, COO), blocked(a, BLOCKED);
  const DenseVector<float> x(filled(N, 1));
  const Dense<float> dense(a, BY_ROWS);
  float *spare = allocate<float>(5);
  cusparseSpVecDescr_t vector = nullptr;
  cusparseIndexBase_t bases[2] = {ZERO, ZERO};
  cusparseFormat_t format = CSR;
  OK(cusparseCreateSpVec(&vector, M, 1, spare, spare, NARROW, ONE, CUDA_R_32F) ||
     cusparseSpVecSetValues(vector, spare + 1));
  OK(cusparseDnVecSetValues(x.changeable, spare + 2) || cusparseSpMatSetValues(coo.changeable, spare + 3) ||
     cusparseDnMatSetValues(dense.changeable, spare + 4));
  READS(, void)
  READS(Const, const void)
  OK(cusparseSpVecGetIndexBase(vector, bases) || cusparseSpMatGetIndexBase(csr.constant, bases + 1) ||
     cusparseSpMatGetFormat(coo.constant, &format));
  EQ(bases[0] == ONE && bases[1] == ONE && format == COO, true);
  OK(cusparseDestroySpVec(vector));
}

static void settings() {
  cudaStream_t made = nullptr, stream = nullptr;
  int version = 0, major = 0;
  OK(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking) || cusparseSetStream(handle, made) ||
     cusparseGetStream(handle, &stream) || stream != made);
  OK(cusparseGetVersion(handle, &version) || cusparseGetProperty(MAJOR_VERSION, &major) || version / 1000 != major);
  OK(strcmp(cusparseGetErrorName(CUSPARSE_STATUS_ZERO_PIVOT), "CUSPARSE_STATUS_ZERO_PIVOT") != 0 ||
     !strstr(cusparseGetErrorString(CUSPARSE_STATUS_ZERO_PIVOT), "pivot"));
}

template <class T> static void all_of_type() {
  vectors<T>(), sparse_products<T>(false), sparse_products<T>(true);
  for (const cusparseFormat_t format : {CSR, CSC, COO}) {
    products<T>(format, PLAIN), products<T>(format, is_complex<T> ? ADJOINT : TRANSPOSED);
    conversions<T>(format, is_complex<T> ? BY_ROWS : BY_COLUMNS);
  }
  for (const cusparseFormat_t format : {BSR, BLOCKED, SLICED}) products<T>(format, PLAIN);
  for (const cusparseFormat_t format : {CSR, BSR}) samples<T>(format);
  triangles<T>(CSR, PLAIN), triangles<T>(COO, is_complex<T> ? ADJOINT : TRANSPOSED), triangles<T>(SLICED, PLAIN);
}

// Where rocSPARSE's sums would be lost, the call must fail.
static void sums_in_managed_memory() {
  subject = "managed sums";
  const Matrix a = random_sparse<float>(M, K), x = random_matrix<float>(M);
  const Sparse<float> sparse(a, CSR);
  const DenseVector<float> in(x);
  const Array<float> sums(K);
  cusparseDnVecDescr_t out = nullptr;
  OK(cusparseCreateDnVec(&out, K, sums, CUDA_R_32F));
  const cusparseStatus_t status =
      cusparseSpMV(handle, TRANSPOSED, Scalar<float>(1.0), sparse.constant, in.constant, Scalar<float>(0.0), out,
                   CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, allocate(256));
  EQ(status, __crosswarp_has_hip_7() ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_NOT_SUPPORTED);
  SAME(float, sums, status ? filled(K, 1, 99) : a.transposed() * x), OK(cusparseDestroyDnVec(out));
}

int main() {
  OK(cusparseCreate(&handle));
  all_of_type<float>(), all_of_type<cuComplex>(), settings(), all_of_type<double>(), all_of_type<cuDoubleComplex>();
  products<__half, float>(CSR, PLAIN), products<__nv_bfloat16, float>(BLOCKED, PLAIN);
  for (const cusparseFormat_t format : {CSR, COO, BSR}) scalars_on_device(format), batches(format);
  descriptors(), sums_in_managed_memory();
  OK(cusparseDestroy(handle));
  return verdict();
}
