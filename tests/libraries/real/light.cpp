// cuBLASLt's products, by hipBLASLt where it has a kernel and staged where it has none.
#include "harness.h"
#include <cublasLt.h>

static cublasLtHandle_t handle;
constexpr int M = 32, N = 16, K = 64;

template <class T> struct Operand : Array<T> {
  cublasLtMatrixLayout_t layout = nullptr;
  bool is_by_rows;

  // A batch lies side by side.
  Operand(const Matrix &a, bool is_by_rows = false, int count = 1)
      : Array<T>(a.after(is_by_rows), 16), is_by_rows(is_by_rows) {
    OK(cublasLtMatrixLayoutCreate(&layout, type_of<T>, a.rows, a.columns / count, this->step));
    lay(CUBLASLT_MATRIX_LAYOUT_ORDER, (int32_t)is_by_rows), lay(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, count);
    lay(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, this->stride(count));
  }
  ~Operand() { OK(cublasLtMatrixLayoutDestroy(layout)); }
  template <class Value> void lay(cublasLtMatrixLayoutAttribute_t attribute, Value value) const {
    Value kept = {};
    OK(cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof value));
    OK(cublasLtMatrixLayoutGetAttribute(layout, attribute, &kept, sizeof kept, nullptr) || kept != value);
  }
  Matrix matrix() const { return this->get().after(is_by_rows); }
};

// D = alpha A' B + beta C, with the algorithm that the search finds.
struct Product {
  cublasLtMatmulDesc_t matmul = nullptr;
  cublasLtMatmulPreference_t preference = nullptr;
  size_t room = 1 << 20;

  Product(const char *name, cublasComputeType_t compute = CUBLAS_COMPUTE_32F, cudaDataType scale = CUDA_R_32F) {
    subject = name;
    size_t kept = 0;
    OK(cublasLtMatmulDescCreate(&matmul, compute, scale) || cublasLtMatmulPreferenceCreate(&preference));
    OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &room, sizeof room));
    OK(cublasLtMatmulPreferenceGetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &kept, sizeof kept,
                                            nullptr) ||
       kept != room);
    set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_C);
  }
  ~Product() { OK(cublasLtMatmulDescDestroy(matmul) || cublasLtMatmulPreferenceDestroy(preference)); }

  template <class Value> void set(cublasLtMatmulDescAttributes_t attribute, Value value) const {
    Value kept;
    memset((void *)&kept, 0xff, sizeof(Value));
    OK(cublasLtMatmulDescSetAttribute(matmul, attribute, (const void *)&value, sizeof(Value)));
    OK(cublasLtMatmulDescGetAttribute(matmul, attribute, (void *)&kept, sizeof(Value), nullptr) || kept != value);
  }
  void run(const void *scale, const auto &a, const auto &b, const void *c_scale, const auto &c, const auto &d) const {
    cublasLtMatmulHeuristicResult_t found = {};
    int count = 0;
    OK(cublasLtMatmulAlgoGetHeuristic(handle, matmul, a.layout, b.layout, c.layout, d.layout, preference, 1, &found,
                                      &count) ||
       count != 1);
    OK(cublasLtMatmul(handle, matmul, scale, a.data, a.layout, b.data, b.layout, c_scale, c.data, c.layout, d.data,
                      d.layout, &found.algo, allocate(room), room, nullptr));
  }
};
#define SET(attribute, value) p.set(CUBLASLT_MATMUL_DESC_##attribute, value)

template <class T, class Out, class S> static void types(cublasComputeType_t compute) {
  for (const bool is_by_rows : {false, true}) {
    const Product p("types", compute, type_of<S>);
    const Operand<T> a(random_matrix<T>(K, M)), b(random_matrix<T>(K, N), is_by_rows);
    const Operand<Out> c(random_matrix<Out>(M, N), is_by_rows), d(filled(M, N), is_by_rows);
    subject += " " + std::to_string(type_of<T>) + " " + std::to_string(is_by_rows);
    p.run(alpha<S>, a, b, beta<S>, c, d);
    SAME(Out, d.matrix(), alpha<S> * (a.matrix().adjoint() * b.matrix()) + beta<S> * c.matrix());
  }
}

static Matrix apply(const Matrix &x, const std::function<double(double)> &f) {
  return x.map([&](int, int, Number v) { return f(v.real()); });
}
static double gelu(double x) { return x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2; }
static double slope(double x) { return (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6; }
static double relu(double x) { return std::max(x, 0.0); }

// Scalars on the device take each epilogue the staged way.
template <class T> static void epilogues(bool is_on_device) {
  const Product p("epilogues");
  const Operand<T> a(0.125 * random_matrix<T>(K, M)), b(random_matrix<T>(K, N)), d(filled(M, N));
  const Array<T> bias(random_matrix<T>(M)), aux(M, N), sums(M);
  const Array<float> one(1.0), zero(0.0);
  const Matrix product = a.get().transposed() * b, biased = product + bias * filled(1, N, 1), ones = filled(N, 1, 1);
  const auto after = [&](cublasLtEpilogue_t epilogue, const void *vector, const void *auxiliary, int64_t step) {
    subject = "epilogue " + std::to_string(epilogue) + ", type " + std::to_string(type_of<T>) + ", on the device " +
              std::to_string(is_on_device);
    SET(EPILOGUE, epilogue), SET(BIAS_POINTER, vector), SET(EPILOGUE_AUX_POINTER, auxiliary),
        SET(EPILOGUE_AUX_LD, step);
    p.run(one, a, b, zero, d, d);
    return d.get();
  };
  SET(POINTER_MODE, (int32_t)is_on_device);
  SAME(T, after(CUBLASLT_EPILOGUE_BIAS, bias, nullptr, 0), biased);
  SAME(T, after(CUBLASLT_EPILOGUE_RELU_BIAS, bias, nullptr, 0), apply(biased, relu));
  SAME(T, after(CUBLASLT_EPILOGUE_GELU, nullptr, nullptr, 0), apply(product, gelu));
  SAME(T, after(CUBLASLT_EPILOGUE_GELU_AUX_BIAS, bias, aux, M), apply(biased, gelu)), SAME(T, aux, biased);
  const Matrix through_gelu = product.map([&](int i, int j, Number x) { return x * slope(biased(i, j).real()); });
  SAME(T, after(CUBLASLT_EPILOGUE_DGELU, nullptr, aux, M), through_gelu);
  SAME(T, after(CUBLASLT_EPILOGUE_DGELU_BGRAD, sums, aux, M), through_gelu), SAME(T, sums, through_gelu * ones);
  SAME(T, after(CUBLASLT_EPILOGUE_BGRADA, sums, nullptr, 0), product),
      SAME(T, sums, a.get().transposed() * filled(K, 1, 1));
  SAME(T, after(CUBLASLT_EPILOGUE_BGRADB, sums, nullptr, 0), product),
      SAME(T, sums.get().block(0, 0, N, 1), b.get().transposed() * filled(K, 1, 1));
  const unsigned char *mask = allocate<unsigned char>(size_t{16} * N);
  const Matrix through_relu = product.map([&](int i, int j, Number x) { return biased(i, j).real() > 0 ? x : 0; });
  SAME(T, after(CUBLASLT_EPILOGUE_RELU_AUX_BIAS, bias, mask, 128), apply(biased, relu)),
      EQ(mask[17] >> 2 & 1, biased(10, 1).real() > 0);
  SAME(T, after(CUBLASLT_EPILOGUE_DRELU_BGRAD, sums, mask, 128), through_relu), SAME(T, sums, through_relu * ones);
}

// Descriptors that have run before take a shorter way, on which new addresses and missing ones must still count.
static void repeats() {
  const Product p("repeats");
  const Operand<float> a(random_matrix<float>(K, M)), b(random_matrix<float>(K, N)), d(filled(M, N));
  const Operand<float> too_narrow(filled(M, N - 1));
  const float one = 1, zero = 0;
  const auto run = [&](const float *left, const float *c, cublasLtMatrixLayout_t c_layout) {
    return cublasLtMatmul(handle, p.matmul, &one, left, a.layout, b.data, b.layout, &zero, c, c_layout, d.data,
                          d.layout, nullptr, nullptr, 0, nullptr);
  };
  SET(EPILOGUE, CUBLASLT_EPILOGUE_BIAS);
  const Array<float> biases[] = {random_matrix<float>(M), random_matrix<float>(M)};
  for (const Array<float> &bias : biases) {
    SET(BIAS_POINTER, (const void *)bias);
    OK(run(a.data, nullptr, nullptr));
    SAME(float, d.get(), a.get().transposed() * b + bias * filled(1, N, 1));
  }
  EQ(run(nullptr, nullptr, nullptr), CUBLAS_STATUS_INVALID_VALUE);
  EQ(run(a.data, d.data, nullptr), CUBLAS_STATUS_INVALID_VALUE);
  EQ(run(a.data, nullptr, too_narrow.layout), CUBLAS_STATUS_INVALID_VALUE);
  SET(BIAS_POINTER, (const void *)nullptr);
  EQ(run(a.data, nullptr, nullptr), CUBLAS_STATUS_INVALID_VALUE);
}

// Each row has its own alpha and beta, and each matrix of the batch its own bias.
static void batches() {
  const Product p("batches");
  Operand<float> a(random_matrix<float>(K, 2 * M), false, 2), b(random_matrix<float>(K, 2 * N), false, 2),
      d(filled(M, 2 * N, 1), false, 2);
  const Array<float> alphas(random_matrix<float>(M)), betas(random_matrix<float>(M)),
      biases(random_matrix<float>(M, 2));
  const Matrix second = a.get().block(0, M, K, M).transposed() * b.get().block(0, N, K, N), row = filled(1, N, 1);
  p.run(Scalar<float>(1), a, b, Scalar<float>(0), d, d), SAME(float, d.get().block(0, N, M, N), second);
  SET(POINTER_MODE, CUBLASLT_POINTER_MODE_DEVICE_VECTOR), SET(EPILOGUE, CUBLASLT_EPILOGUE_BIAS),
      SET(BIAS_POINTER, biases.data), SET(BIAS_BATCH_STRIDE, int64_t{M});
  p.run(alphas, a, b, betas, d, d);
  SAME(float, d.get().block(0, N, M, N), diagonal(alphas + betas) * second + biases.get().block(0, 1, M, 1) * row);
  const Array<float> result = d;
  for (Operand<float> *x : {&a, &b, &d})
    x->lay(CUBLASLT_MATRIX_LAYOUT_BATCH_MODE, CUBLASLT_BATCH_MODE_POINTER_ARRAY), x->data = (float *)x->split(2);
  SET(POINTER_MODE, CUBLASLT_POINTER_MODE_HOST), SET(EPILOGUE, CUBLASLT_EPILOGUE_DEFAULT);
  p.run(alpha<float>, a, b, Scalar<float>(0), d, d), SAME(float, result.get().block(0, N, M, N), alpha<float> *second);
}

using Fp8 = __nv_fp8_e4m3;

static void scaled() {
  const Product p("8-bit floats");
  const Operand<Fp8> a(random_matrix<Fp8>(K, M)), narrow(filled(M, N));
  const Operand<__nv_fp8_e5m2> b(random_matrix<Fp8>(K, N));
  const Operand<__half> c(random_matrix<__half>(M, N)), wide(filled(M, N));
  const Array<float> four(4.0), eighth(0.125), largest(1), by_row(random_matrix<float>(M)),
      by_column(random_matrix<float>(N));
  const Matrix product = a.get().transposed() * b, wanted = alpha<float> * (0.5 * product) + beta<float> * c;
  SET(A_SCALE_POINTER, four.data), SET(B_SCALE_POINTER, eighth.data);
  p.run(alpha<float>, a, b, beta<float>, c, wide), SAME(__half, wide, wanted);
  SET(D_SCALE_POINTER, four.data), SET(AMAX_D_POINTER, largest.data);
  p.run(alpha<float>, a, b, beta<float>, c, narrow), SAME(Fp8, narrow, 4.0 * wanted);
  SAME(float, largest, std::abs(*std::max_element(wanted.values.begin(), wanted.values.end(), [](Number x, Number y) {
         return std::abs(x) < std::abs(y);
       })));
  SET(D_SCALE_POINTER, nullptr), SET(A_SCALE_POINTER, by_row.data), SET(B_SCALE_POINTER, by_column.data);
  SET(A_SCALE_MODE, CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F),
      SET(B_SCALE_MODE, CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F);
  p.run(Scalar<float>(1), a, b, Scalar<float>(0), c, wide),
      SAME(__half, wide, diagonal(by_row) * product * diagonal(by_column));
  SET(A_SCALE_MODE, CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F),
      SET(B_SCALE_MODE, CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F);
  p.run(Scalar<float>(1), a, b, Scalar<float>(0), c, wide),
      SAME(__half, wide, by_column.get()(0) * (diagonal(by_row) * product));
}

// A power of two for each 32 elements of a column. These lie within one tile, whose first 32 columns are 16 bytes
// apart.
static void scaled_by_blocks() {
  const Product p("scales by blocks");
  const Operand<Fp8> a(random_matrix<Fp8>(K, M)), b(random_matrix<Fp8>(K, N)), d(filled(M, N));
  const Operand<__half> c(filled(M, N));
  unsigned char *in = allocate<unsigned char>(512), *out = allocate<unsigned char>(512);
  for (int i = 0; i < 512; i++) in[i] = 126 + (i + i / 16) % 3;
  const auto unpacked = [](const Matrix &x, const unsigned char *scales) {
    return x.map([=](int i, int j, Number v) { return v * std::ldexp(1, scales[j * 16 + i / 32] - 127); });
  };
  const cublasLtMatmulMatrixScale_t mode = CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0;
  SET(A_SCALE_MODE, mode), SET(B_SCALE_MODE, mode), SET(D_OUT_SCALE_MODE, mode), SET(A_SCALE_POINTER, in),
      SET(B_SCALE_POINTER, in), SET(D_OUT_SCALE_POINTER, out);
  p.run(Scalar<float>(1), a, b, Scalar<float>(0), c, d);
  SAME(Fp8, unpacked(d, out), unpacked(a, in).transposed() * unpacked(b, in));
  EQ(std::any_of(d.data, d.data + M, [](Fp8 x) { return std::abs((float)x) >= 224; }), true);
}

// Each order gives back what went into it, and a product reads it. An element's place is the one that cuBLASLt
// documents.
static void tiles() {
  const Product p("tiles", CUBLAS_COMPUTE_32I, CUDA_R_32I);
  const Operand<int8_t> a(random_matrix<int8_t>(M, K)), b(random_matrix<int8_t>(K, N)), back(filled(K, M));
  const Operand<int> d(filled(M, N));
  const int places[] = {9 * 32 + 5, (8 + 4) * 32 + 4 * 4 + 1, 3 * 32 + 5};
  cublasLtMatrixTransformDesc_t transform = nullptr;
  OK(cublasLtMatrixTransformDescCreate(&transform, CUDA_R_32F));
  SET(TRANSA, CUBLAS_OP_N);
  for (const cublasLtOrder_t order : {CUBLASLT_ORDER_COL32, CUBLASLT_ORDER_COL4_4R2_8C, CUBLASLT_ORDER_COL32_2R_4R4}) {
    const Operand<int8_t> tiled(filled(M, K));
    tiled.lay(CUBLASLT_MATRIX_LAYOUT_ORDER, order), tiled.lay(CUBLASLT_MATRIX_LAYOUT_LD, int64_t{32} * M);
    for (const cublasOperation_t operation : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      const Operand<int8_t> &from = operation ? tiled : a, &to = operation ? back : tiled;
      cublasOperation_t kept = CUBLAS_OP_C;
      OK(cublasLtMatrixTransformDescSetAttribute(transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, &operation,
                                                 sizeof operation));
      OK(cublasLtMatrixTransformDescGetAttribute(transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, &kept, sizeof kept,
                                                 nullptr) ||
         kept != operation);
      OK(cublasLtMatrixTransform(handle, transform, Scalar<float>(operation ? -2 : 1), from, from.layout,
                                 Scalar<float>(0), nullptr, nullptr, to, to.layout, nullptr));
    }
    SAME(int, back, -2.0 * a.get().transposed()),
        SAME(int, (double)tiled.data[places[order - CUBLASLT_ORDER_COL32]], a.get()(9, 5));
    p.run(Scalar<int>(1), tiled, b, Scalar<int>(0), d, d), SAME(int, d, a.get() * b);
  }
  OK(cublasLtMatrixTransformDescDestroy(transform));
}

// The imaginary parts of halves lie beside the real ones.
static void planes() {
  const Product p("planes", CUBLAS_COMPUTE_32F, CUDA_C_32F);
  const Operand<__half> a(random_matrix<__half>(K, 2 * M)), b(random_matrix<__half>(K, 2 * N)), d(filled(M, 2 * N));
  const auto joined = [](const Matrix &x) {
    return x.first(x.columns / 2) + Number(0, 1) * x.block(0, x.columns / 2, x.rows, x.columns / 2);
  };
  for (const Operand<__half> *x : {&a, &b, &d}) {
    x->lay(CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_C_16F), x->lay(CUBLASLT_MATRIX_LAYOUT_COLS, (uint64_t)x->columns / 2);
    x->lay(CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET, x->stride(2) * 2);
  }
  p.run(alpha<cuComplex>, a, b, Scalar<cuComplex>(0), d, d);
  SAME(__half, joined(d), alpha<cuComplex> * (joined(a).adjoint() * joined(b)));
}

static void built_by_hand() {
  const Product p("an algorithm built by hand", CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT, CUDA_R_64F);
  const Operand<double> a(random_matrix<double>(K, M)), d(filled(M, M));
  cublasLtEmulationDesc_t emulation = nullptr;
  cublasLtMatmulAlgo_t algorithm;
  cublasLtMatmulHeuristicResult_t checked;
  int id = -1, count = 0, number = 4, kept = 0, major = 0;
#define TYPES handle, CUBLAS_COMPUTE_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F
  OK(cublasLtMatmulAlgoGetIds(TYPES, 1, &id, &count) || count != 1 || cublasLtMatmulAlgoInit(TYPES, id, &algorithm));
  OK(cublasLtMatmulAlgoCapGetAttribute(&algorithm, CUBLASLT_ALGO_CAP_STRIDED_BATCH_SUPPORT, &kept, sizeof kept,
                                       nullptr) ||
     kept != 1);
  OK(cublasLtMatmulAlgoConfigSetAttribute(&algorithm, CUBLASLT_ALGO_CONFIG_SPLITK_NUM, &number, sizeof number));
  OK(cublasLtMatmulAlgoConfigGetAttribute(&algorithm, CUBLASLT_ALGO_CONFIG_SPLITK_NUM, &kept, sizeof kept, nullptr) ||
     kept != number);
  OK(cublasLtEmulationDescCreate(&emulation) ||
     cublasLtEmulationDescSetAttribute(emulation, CUBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_OFFSET, &count,
                                       sizeof count));
  OK(cublasLtEmulationDescGetAttribute(emulation, CUBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_OFFSET, &kept,
                                       sizeof kept, nullptr) ||
     kept != count);
  SET(EMULATION_DESCRIPTOR, emulation);
  OK(cublasLtMatmulAlgoCheck(handle, p.matmul, a.layout, a.layout, d.layout, d.layout, &algorithm, &checked) ||
     checked.workspaceSize);
  OK(cublasLtMatmul(handle, p.matmul, alpha<double>, a, a.layout, a, a.layout, beta<double>, d, d.layout, d, d.layout,
                    &algorithm, nullptr, 0, nullptr));
  SAME(double, d, alpha<double> *(a.get().transposed() * a)), OK(cublasLtEmulationDescDestroy(emulation));
  OK(cublasLtGetProperty(MAJOR_VERSION, &major) || (int)cublasLtGetVersion() / 10000 != major ||
     cublasLtGetCudartVersion() != CUDART_VERSION);
  OK(strcmp(cublasLtGetStatusName(CUBLAS_STATUS_SUCCESS), "CUBLAS_STATUS_SUCCESS") != 0 ||
     !strstr(cublasLtGetStatusString(CUBLAS_STATUS_SUCCESS), "success"));
}

template <class T> static T *listed(const std::vector<T> &values) {
  T *list = allocate<T>(values.size());
  std::copy(values.begin(), values.end(), list);
  return list;
}

// The second group is empty, and the last two differ only in their addresses.
static void groups(bool has_listed_scalars) {
  const Product p("groups");
  const std::vector<int> ms = {M, 0, N, N}, ks = {K, K, M, M};
  std::vector<Array<float>> as, bs, cs, biases, alphas;
  std::vector<float *> a, b, c, bias, scales;
  for (size_t i = 0; i < ms.size(); i++) {
    a.push_back(as.emplace_back(random_matrix<float>(ks[i], ms[i]))),
        b.push_back(bs.emplace_back(random_matrix<float>(ks[i], N)));
    c.push_back(cs.emplace_back(filled(ms[i], N, 1))), bias.push_back(biases.emplace_back(random_matrix<float>(ms[i])));
    scales.push_back(alphas.emplace_back(has_listed_scalars ? (double)i + 2 : 1.5));
  }
  cublasLtMatrixLayout_t a_layout = nullptr, c_layout = nullptr;
  cublasLtMatrixLayoutOpaque_t b_layout;
  const int *m = listed(ms), *n = listed<int>({N, N, N, N}), *k = listed(ks), wide = CUBLASLT_INTEGER_WIDTH_64;
  OK(cublasLtGroupedMatrixLayoutCreate(&a_layout, CUDA_R_32F, 4, k, m, k) ||
     cublasLtGroupedMatrixLayoutCreate(&c_layout, CUDA_R_32F, 4, m, n, m));
  OK(cublasLtGroupedMatrixLayoutInit(&b_layout, CUDA_R_32F, 4, k, n, listed<int64_t>({K, K, M, M})));
  OK(cublasLtMatrixLayoutSetAttribute(&b_layout, CUBLASLT_GROUPED_MATRIX_LAYOUT_LD_ARRAY_INTEGER_WIDTH, &wide,
                                      sizeof wide));
  SET(EPILOGUE, CUBLASLT_EPILOGUE_BIAS), SET(BIAS_POINTER, listed(bias)), SET(BIAS_BATCH_STRIDE, int64_t{1});
  SET(POINTER_MODE, (int)has_listed_scalars), SET(ALPHA_BATCH_STRIDE, (int64_t)has_listed_scalars);
  const void *scale = has_listed_scalars ? (void *)listed(scales) : scales[0];
  void *results = (void *)listed(c);
  cublasLtMatmulHeuristicResult_t found = {};
  int count = 0;
  OK(cublasLtMatmulAlgoGetHeuristic(handle, p.matmul, a_layout, &b_layout, c_layout, c_layout, p.preference, 1, &found,
                                    &count) ||
     count != 1);
  OK(cublasLtMatmul(handle, p.matmul, scale, (void *)listed(a), a_layout, (void *)listed(b), &b_layout,
                    Array<float>(-2.0), results, c_layout, results, c_layout, &found.algo, nullptr, 0, nullptr));
  for (const int i : {0, 2, 3})
    SAME(float, cs[i],
         alphas[i].get()(0) * (as[i].get().adjoint() * bs[i].get()) + filled(ms[i], N, -2) +
             biases[i].get() * filled(1, N, 1));
  OK(cublasLtMatrixLayoutDestroy(a_layout) || cublasLtMatrixLayoutDestroy(c_layout));
}

int main() {
  OK(cublasLtCreate(&handle));
  types<float, float, float>(CUBLAS_COMPUTE_32F_FAST_TF32), types<double, double, double>(CUBLAS_COMPUTE_64F);
  types<__half, __half, __half>(CUBLAS_COMPUTE_16F), types<__nv_bfloat16, float, float>(CUBLAS_COMPUTE_32F);
  types<int8_t, int, int>(CUBLAS_COMPUTE_32I), types<cuComplex, cuComplex, cuComplex>(CUBLAS_COMPUTE_32F);
  epilogues<float>(false), epilogues<__half>(false), epilogues<__nv_bfloat16>(false), epilogues<float>(true);
  repeats(), batches(), scaled(), scaled_by_blocks(), tiles(), planes(), built_by_hand(), groups(false), groups(true);
  OK(cublasLtDestroy(handle));
  return verdict();
}
