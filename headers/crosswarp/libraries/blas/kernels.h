// The kernels that scale, add and copy the matrices of a staged call. They are compiled when a process first needs
// them.
#pragma once
#include <crosswarp/libraries/blas/library.h>
#include <crosswarp/runtime/core/opencl.h>
#include <cuda_runtime_api.h>

// A batch of matrices by columns, which lie `stride` elements apart or where an array of pointers says.
typedef struct {
  const void *at;
  int64_t step, stride;
  int type, is_array;
} __crosswarp_matrices;

// to = alpha from + beta to. With no `from` that term is zero, no alpha stands for one, and no beta for zero.
struct __crosswarp_blas_sum {
  __crosswarp_matrices from, to;
  int64_t rows, columns, count;
  const void *alpha, *beta;
  int alpha_type, beta_type;
  int fill;         // The part of `to` that is written.
  int is_mirrored;  // The first term's transpose is added too.
  int is_hermitian; // That transpose is conjugated, and the diagonal is real.
};

struct __crosswarp_blas_kernels {
  cudaKernel_t add, list;
};

// The structures are those above, and the numbers those of cudaDataType and cublasFillMode_t. Every type is held as a
// complex double. A term whose scalar is zero is not read, since it may hold NaNs.
__CROSSWARP_API const char *__crosswarp_blas_source(void) {
  return "typedef double number __attribute__((ext_vector_type(2)));\n"
         "typedef struct { unsigned long at; long step, stride; int type, is_array; } matrices;\n"
         "typedef struct { matrices from, to; long rows, columns, count; unsigned long alpha, beta;\n"
         "                 int alpha_type, beta_type, fill, is_mirrored, is_hermitian; } sum;\n"
         "enum { R_32F, R_64F, R_16F, C_32F = 4, C_64F, R_32I = 10, R_16BF = 14, LOWER = 0, UPPER };\n"
         "#define AT(type) ((global type *)at)\n"
         "#define EACH(i, end) for (long i = __builtin_amdgcn_workgroup_id_x() * 256L + \\\n"
         "                                   __builtin_amdgcn_workitem_id_x(); i < end; i += threads)\n"
         "static number load(unsigned long at, int type, long i) {\n"
         "  if (type == C_32F) return (number)(AT(float)[2 * i], AT(float)[2 * i + 1]);\n"
         "  if (type == C_64F) return (number)(AT(double)[2 * i], AT(double)[2 * i + 1]);\n"
         "  if (type == R_64F || type == R_32I) return (number)(type == R_64F ? AT(double)[i] : AT(int)[i], 0);\n"
         "  if (type == R_16BF) return (number)(__builtin_astype((unsigned)AT(unsigned short)[i] << 16, float), 0);\n"
         "  return (number)(type == R_16F ? (float)AT(_Float16)[i] : AT(float)[i], 0);\n"
         "}\n"
         "static void store(unsigned long at, int type, long i, number x) {\n"
         "  const unsigned bits = __builtin_astype((float)x.x, unsigned);\n"
         "  if (type == C_32F) AT(float)[2 * i] = x.x, AT(float)[2 * i + 1] = x.y;\n"
         "  if (type == C_64F) AT(double)[2 * i] = x.x, AT(double)[2 * i + 1] = x.y;\n"
         "  if (type == R_64F) AT(double)[i] = x.x;\n"
         "  if (type == R_32F) AT(float)[i] = x.x;\n"
         "  if (type == R_32I) AT(int)[i] = (long)x.x;\n"
         "  if (type == R_16F) AT(_Float16)[i] = (float)x.x;\n"
         "  if (type == R_16BF) AT(unsigned short)[i] = x.x != x.x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> "
         "16;\n"
         "}\n"
         "static unsigned long find(matrices m, long batch) {\n"
         "  return m.is_array ? ((global unsigned long *)m.at)[batch] : m.at;\n"
         "}\n"
         "static number term(number scalar, matrices m, long row, long column, long batch) {\n"
         "  if (!m.at || (scalar.x == 0 && scalar.y == 0)) return 0;\n"
         "  const number x = load(find(m, batch), m.type, row + column * m.step + batch * m.stride);\n"
         "  return scalar.y == 0 ? scalar.x * x : scalar.x * x + scalar.y * (number)(-x.y, x.x);\n"
         "}\n"
         "kernel void crosswarp_blas_add(sum s, long threads) {\n"
         "  const number alpha = s.alpha ? load(s.alpha, s.alpha_type, 0) : (number)(1, 0);\n"
         "  const number beta = s.beta ? load(s.beta, s.beta_type, 0) : (number)(0, 0);\n"
         "  EACH(i, s.rows * s.columns * s.count) {\n"
         "    const long row = i % s.rows, column = i / s.rows % s.columns, batch = i / s.rows / s.columns;\n"
         "    if ((s.fill == LOWER && row < column) || (s.fill == UPPER && row > column)) continue;\n"
         "    number x = term(alpha, s.from, row, column, batch) + term(beta, s.to, row, column, batch);\n"
         "    if (s.is_mirrored) x += term(alpha, s.from, column, row, batch) * (number)(1, s.is_hermitian ? -1 : 1);\n"
         "    if (s.is_hermitian && row == column) x.y = 0;\n"
         "    store(find(s.to, batch), s.to.type, row + column * s.to.step + batch * s.to.stride, x);\n"
         "  }\n"
         "}\n"
         "kernel void crosswarp_blas_list(global long *list, long first, long bytes, long count, long threads) {\n"
         "  EACH(i, count) list[i] = first + i * bytes;\n"
         "}\n";
}

// Gives the current device's kernels, or null. They stay for good, since a graph may outlive every handle.
__CROSSWARP_COLD const struct __crosswarp_blas_kernels *__crosswarp_blas_get_kernels(void) {
  static const char *const options[] = {"-O3"};
  const struct __crosswarp_gpu *gpu = NULL;
  struct __crosswarp_blas_kernels made;
  cudaLibrary_t library = NULL;
  size_t size = 0;
  if (__crosswarp_ready() || __crosswarp_get_gpu(&gpu, __crosswarp_current_device())) return NULL;
  const void *key = __crosswarp_notice_key(gpu->architecture), *kept = __crosswarp_find(__CROSSWARP_BLAS_KERNELS, key);
  if (kept) return (const struct __crosswarp_blas_kernels *)kept;
  char *code = __crosswarp_compile_opencl(&size, __crosswarp_blas_source(), gpu->architecture, options, 1);
  if (!code)
    __crosswarp_say_once("ROCm's libamd_comgr could not compile cuBLAS's kernels",
                         "set AMD_COMGR_REDIRECT_LOGS=stderr to see why");
  if (code && !cudaLibraryLoadData(&library, code, NULL, NULL, 0, NULL, NULL, 0) &&
      !cudaLibraryGetKernel(&made.add, library, "crosswarp_blas_add") &&
      !cudaLibraryGetKernel(&made.list, library, "crosswarp_blas_list"))
    kept = __crosswarp_remember(__CROSSWARP_BLAS_KERNELS, key, __CROSSWARP_NO_DEVICE, &made, sizeof made);
  __crosswarp_free(code);
  return (const struct __crosswarp_blas_kernels *)kept;
}

// The last argument is `threads`, which this sets.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_launch(cudaKernel_t kernel, int64_t items, void **arguments,
                                                       int64_t *threads, cudaStream_t stream) {
  const int64_t most = 1 << 24;
  if (!items) return CUBLAS_STATUS_SUCCESS;
  const dim3 block = {256, 1, 1}, grid = {(unsigned)((items < most ? items : most) + 255) / 256, 1, 1};
  *threads = (int64_t)grid.x * 256;
  return cudaLaunchKernel((const void *)kernel, grid, block, arguments, 0, stream ? stream : cudaStreamLegacy)
             ? CUBLAS_STATUS_EXECUTION_FAILED
             : CUBLAS_STATUS_SUCCESS;
}
