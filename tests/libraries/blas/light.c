// cuBLASLt's products come out right through hipBLASLt, and those that would not are staged or refused.
// With an argument, the HIP runtime is that of ROCm 7.
#include "harness.h"
#include <cublasLt.h>

enum { A, B, C, D, M = 2, N = 3, K = 4, STEP = 5, SIZE = 32 };

static cublasLtHandle_t handle;
static cublasLtMatmulDescOpaque_t matmul;
static cublasLtMatrixLayoutOpaque_t layouts[4];
static float *arrays[4];
static const float alpha = 2, beta = -3;

#define SET(attribute, Type, value)                                                                                    \
  OK(cublasLtMatmulDescSetAttribute(&matmul, CUBLASLT_MATMUL_DESC_##attribute, &(Type){value}, sizeof(Type)))
#define LAY(matrix, attribute, Type, value)                                                                            \
  OK(cublasLtMatrixLayoutSetAttribute(&layouts[matrix], CUBLASLT_MATRIX_LAYOUT_##attribute, &(Type){value},            \
                                      sizeof(Type)))

static void start(cudaDataType type, int transa, int transb, int count) {
  const int shapes[4][2] = {{transa ? K : M, transa ? M : K}, {transb ? N : K, transb ? K : N}, {M, N}, {M, N}};
  OK(cublasLtMatmulDescInit(&matmul, CUBLAS_COMPUTE_32F_FAST_TF32, CUDA_R_32F));
  SET(TRANSA, int32_t, transa), SET(TRANSB, int32_t, transb);
  for (int i = A; i <= D; i++) {
    OK(cublasLtMatrixLayoutInit(&layouts[i], type, shapes[i][0], shapes[i][1], STEP));
    LAY(i, BATCH_COUNT, int32_t, count), LAY(i, STRIDED_BATCH_OFFSET, int64_t, SIZE);
    for (int j = 0; j < 2 * SIZE; j++) arrays[i][j] = (float)(rand() % 19 - 9);
  }
}

static cublasStatus_t run_with(const void *scale, const void *c_scale, const void *c, const cublasLtMatmulAlgo_t *how) {
  return cublasLtMatmul(handle, &matmul, scale, arrays[A], &layouts[A], arrays[B], &layouts[B], c_scale, c, &layouts[C],
                        arrays[D], &layouts[D], how, NULL, 0, NULL);
}

static cublasStatus_t run(void) { return run_with(&alpha, &beta, arrays[C], NULL); }

static float at(int matrix, int batch, int is_by_rows, int row, int column) {
  return arrays[matrix][batch * SIZE + (is_by_rows ? row * STEP + column : row + column * STEP)];
}

static float product(int batch, int a_by_rows, int b_by_rows, int row, int column) {
  float sum = 0;
  for (int i = 0; i < K; i++) sum += at(A, batch, a_by_rows, row, i) * at(B, batch, b_by_rows, i, column);
  return alpha * sum;
}

static void every_order(void) {
  for (int choice = 0; choice < 3 * 3 * 8; choice++) {
    const int transa = choice / 8 % 3, transb = choice / 24, a = choice & 1, b = choice >> 1 & 1, d = choice >> 2 & 1;
    start(CUDA_R_32F, transa, transb, 2);
    LAY(A, ORDER, int32_t, a), LAY(B, ORDER, int32_t, b), LAY(C, ORDER, int32_t, d), LAY(D, ORDER, int32_t, d);
    OK(run());
    for (int i = 0; i < 2 * M * N; i++) {
      const int batch = i / (M * N), row = i % M, column = i / M % N;
      EQ(at(D, batch, d, row, column),
         product(batch, a ^ !!transa, b ^ !!transb, row, column) + beta * at(C, batch, d, row, column));
    }
  }
}

static void bias_with_no_c(void) {
  const float zero = 0;
  start(CUDA_R_32F, 0, 0, 1);
  SET(EPILOGUE, int32_t, CUBLASLT_EPILOGUE_RELU_BIAS);
  EQ(run(), CUBLAS_STATUS_INVALID_VALUE);
  SET(BIAS_POINTER, void *, arrays[C]);
  EQ(run_with(&alpha, &beta, NULL, NULL), CUBLAS_STATUS_INVALID_VALUE);
  OK(run_with(&alpha, &zero, NULL, NULL));
  for (int i = 0; i < M * N; i++) {
    const float sum = product(0, 0, 0, i % M, i / M) + arrays[C][i % M];
    EQ(at(D, 0, 0, i % M, i / M), sum > 0 ? sum : 0);
  }
}

static void halves(void) {
  const uint16_t one = 0x3c00, two = 0x4000, nine = 0x4880;
  start(CUDA_R_16F, 0, 0, 1);
  SET(COMPUTE_TYPE, int32_t, CUBLAS_COMPUTE_16F), SET(SCALE_TYPE, int32_t, CUDA_R_16F);
  for (int i = 0; i < 3 * SIZE; i++) memcpy((char *)arrays[i / SIZE] + i % SIZE * sizeof one, &one, sizeof one);
  OK(run_with(&two, &one, arrays[C], NULL));
  EQ(memcmp(arrays[D], &nine, sizeof nine), 0);
}

static cublasStatus_t search(cublasLtMatmulPreference_t preference, cublasLtMatmulHeuristicResult_t *found,
                             int *count) {
  return cublasLtMatmulAlgoGetHeuristic(handle, &matmul, &layouts[A], &layouts[B], &layouts[C], &layouts[D], preference,
                                        3, found, count);
}

// A graph may run beside any other work, so it gets an algorithm that needs no workspace, and so no counters.
static void run_captured(const cublasLtMatmulAlgo_t *how) {
  cudaStream_t stream = NULL;
  cudaGraph_t graph = NULL;
  OK(cudaStreamCreate(&stream) || cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cublasLtMatmul(handle, &matmul, &alpha, arrays[A], &layouts[A], arrays[B], &layouts[B], &beta, arrays[C],
                    &layouts[C], arrays[D], &layouts[D], how, arrays[C], 64, stream));
  OK(cudaStreamEndCapture(stream, &graph) || cudaGraphDestroy(graph) || cudaStreamDestroy(stream));
}

static void heuristics(void) {
  cublasLtMatmulPreference_t preference;
  cublasLtMatmulHeuristicResult_t found[3];
  int count = 0;
  const int is_fastest = getenv("CROSSWARP_BLAS_FASTEST") != NULL; // Otherwise a graph and a stream choose alike.
  OK(cublasLtMatmulPreferenceCreate(&preference));
  OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &(size_t){64}, 8));
  start(CUDA_R_16BF, 0, 0, 1);
  SET(EPILOGUE, int32_t, CUBLASLT_EPILOGUE_GELU_AUX_BIAS), SET(EPILOGUE_AUX_LD, int64_t, 8);
  OK(search(preference, found, &count));
  EQ(count, 2), EQ(found[1].workspaceSize, is_fastest ? 32 : 0), OK(found[1].state);
  SET(BIAS_POINTER, void *, (void *)100), SET(EPILOGUE_AUX_POINTER, void *, (void *)200);
  OK(run_with(&alpha, &beta, arrays[C], &found[1].algo));
  const char *plain = "epilogue 164, bias 100 of type 14, aux 200 8 0, scales 0 0, algorithm 1 in 0;";
  LOGGED(is_fastest ? "epilogue 164, bias 100 of type 14, aux 200 8 0, scales 0 0, algorithm 1 in 64;" : plain);
  run_captured(&found[1].algo);
  LOGGED(is_fastest ? "epilogue 164, bias 100 of type 14, aux 200 8 0, scales 0 0, algorithm 0 in 0;" : plain);
  EQ(run_with(&alpha, &beta, arrays[C], &(cublasLtMatmulAlgo_t){{0}}), CUBLAS_STATUS_INVALID_VALUE);
  mock_status = 5;
  EQ(run(), CUBLAS_STATUS_EXECUTION_FAILED);
  mock_log[0] = 0;

  start(CUDA_R_64F, 0, 0, 1);
  SET(COMPUTE_TYPE, int32_t, CUBLAS_COMPUTE_64F), SET(SCALE_TYPE, int32_t, CUDA_R_64F);
  OK(search(preference, found, &count)), EQ(count, 1); // The staged way, since the mock has no kernel.
  OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_IMPL_MASK, &(uint64_t){2}, 8));
  EQ(search(preference, found, &count), CUBLAS_STATUS_NOT_SUPPORTED), EQ(count, 0);
  OK(cublasLtMatmulPreferenceDestroy(preference));
}

// Before ROCm 7, AMD's 8-bit floats are other formats. The bytes here are ones in NVIDIA's.
static void eight_bits(int has_hip_7) {
  const float zero = 0;
  start(CUDA_R_32F, 1, 0, 1);
  LAY(A, TYPE, int32_t, CUDA_R_8F_E4M3), LAY(B, TYPE, int32_t, CUDA_R_8F_E5M2);
  LAY(C, ORDER, int32_t, CUBLASLT_ORDER_ROW), LAY(D, ORDER, int32_t, CUBLASLT_ORDER_ROW);
  memset(arrays[A], 0x38, SIZE), memset(arrays[B], 0x3c, SIZE), arrays[C][0] = 3;
  SET(A_SCALE_POINTER, void *, has_hip_7 ? (void *)1 : arrays[C]),
      SET(B_SCALE_POINTER, void *, has_hip_7 ? (void *)2 : NULL);
  OK(run_with(&alpha, &zero, arrays[C], NULL) || cudaDeviceSynchronize());
  if (has_hip_7)
    LOGGED("epilogue 1, bias 0 of type 0, aux 0 0 0, scales 2 1, algorithm 0 in 0;");
  else
    EQ(at(D, 0, 1, 1, 2), alpha * 3 * K);
}

// hipBLASLt would take the scalars for vectors, and D's order for C's.
static void staged(void) {
  float *scalars = memcpy(managed(2 * sizeof(float)), (float[]){alpha, beta}, 2 * sizeof(float));
  start(CUDA_R_32F, 0, 1, 2);
  SET(POINTER_MODE, int32_t, CUBLASLT_POINTER_MODE_DEVICE), LAY(D, ORDER, int32_t, CUBLASLT_ORDER_ROW);
  SET(EPILOGUE, int32_t, CUBLASLT_EPILOGUE_BIAS), SET(BIAS_POINTER, void *, arrays[A]),
      SET(BIAS_BATCH_STRIDE, int64_t, M);
  OK(run_with(scalars, scalars + 1, arrays[C], NULL) || cudaDeviceSynchronize());
  for (int i = 0; i < 2 * M * N; i++) {
    const int batch = i / (M * N), row = i % M, column = i / M % N;
    EQ(at(D, batch, 1, row, column),
       product(batch, 0, 1, row, column) + beta * at(C, batch, 0, row, column) + arrays[A][batch * M + row]);
  }
}

// Starts from a batch that works, and expects a status after some changes.
#define AFTER(status, ...) start(CUDA_R_32F, 0, 0, 2), __VA_ARGS__, EQ(run(), CUBLAS_STATUS_##status)
#define BIASED SET(EPILOGUE, int32_t, CUBLASLT_EPILOGUE_BIAS), SET(BIAS_POINTER, void *, arrays[C])

static void refusals(void) {
  AFTER(SUCCESS, BIASED, SET(FAST_ACCUM, int8_t, 1), SET(SM_COUNT_TARGET, int32_t, 4));
  AFTER(NOT_SUPPORTED, BIASED, SET(EPILOGUE, int32_t, CUBLASLT_EPILOGUE_BGRADB));
  AFTER(INVALID_VALUE, SET(EPILOGUE, int32_t, CUBLASLT_EPILOGUE_RELU_AUX));
  AFTER(NOT_SUPPORTED, SET(EPILOGUE, int32_t, CUBLASLT_EPILOGUE_DGELU), SET(EPILOGUE_AUX_LD, int64_t, 8));
  AFTER(NOT_SUPPORTED, SET(TRANSC, int32_t, CUBLAS_OP_T));
  AFTER(NOT_SUPPORTED, SET(FILL_MODE, int32_t, CUBLAS_FILL_MODE_LOWER));
  AFTER(NOT_SUPPORTED, SET(SCALE_TYPE, int32_t, CUDA_R_16F));
  AFTER(INVALID_VALUE, LAY(A, ORDER, int32_t, CUBLASLT_ORDER_COL32));
  AFTER(NOT_SUPPORTED, LAY(A, BATCH_COUNT, int32_t, 1));
  AFTER(INVALID_VALUE, LAY(A, COLS, uint64_t, K - 1));
  AFTER(INVALID_VALUE, LAY(C, ROWS, uint64_t, M + 1));
  AFTER(INVALID_VALUE, LAY(B, LD, int64_t, K - 1));
  AFTER(INVALID_VALUE, SET(EPILOGUE, int32_t, 3));
  AFTER(INVALID_VALUE, SET(TRANSA, int32_t, 9));
}

int main(int argc, char **argv) {
  (void)argv;
  for (int i = A; i <= D; i++) arrays[i] = managed(sizeof(float) * 2 * SIZE);
  OK(cublasLtCreate(&handle));
  every_order();
  bias_with_no_c();
  halves();
  heuristics();
  eight_bits(argc > 1);
  staged();
  refusals();
  OK(cublasLtDestroy(handle));

  // A handle of cuBLAS serves too.
  cublasHandle_t plain;
  OK(cublasCreate_v2(&plain));
  handle = (cublasLtHandle_t)plain;
  bias_with_no_c();
  OK(cublasDestroy_v2(plain));
  return verdict();
}
