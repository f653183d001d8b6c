// The steps of a staged call: take memory, run a routine of hipBLAS with scalars on the host, and add up its result.
// After a failure, which is kept in the call, the steps do nothing until the stage is closed.
#pragma once
#include <crosswarp/libraries/blas/call.h>
#include <crosswarp/libraries/blas/kernels.h>

// In place of a status: the call is to go to hipBLAS as it is.
enum { __CROSSWARP_UNSTAGED = -1 };

struct __crosswarp_blas_stage {
  struct __crosswarp_blas_call call;
  const struct __crosswarp_blas_kernels *kernels;
  struct __crosswarp_blas_piece *piece;
  char *memory;
};

__CROSSWARP_API int __crosswarp_blas_is_complex(int type) { return type == CUDA_C_32F || type == CUDA_C_64F; }
__CROSSWARP_API int __crosswarp_blas_is_double(int type) { return type == CUDA_R_64F || type == CUDA_C_64F; }

// Products are staged in types of at least 32 bits.
__CROSSWARP_API int64_t __crosswarp_blas_size_of(int type) {
  return 4 << (__crosswarp_blas_is_complex(type) + __crosswarp_blas_is_double(type));
}

__CROSSWARP_API const void *__crosswarp_blas_zero(void) {
  static const double zero[2] __attribute__((aligned(16))) = {0, 0};
  return zero;
}

// For a scalar on the host. An integer's only zero has no sign.
__CROSSWARP_API int __crosswarp_blas_is_zero(const void *scalar, int type) {
  const int is_wide = __crosswarp_blas_is_double(type), parts = 1 + __crosswarp_blas_is_complex(type);
  const size_t size = type == CUDA_R_16F ? 2 : is_wide ? 8 : 4;
  uint64_t all = 0, part = 0;
  for (int i = 0; i < parts; i++, all |= part) __builtin_memcpy(&part, (const char *)scalar + (size_t)i * size, size);
  return !(type == CUDA_R_32I ? all : all << (65 - 8 * size));
}

// AMD's products take a negative zero for a reason to read C, which may hold NaNs.
__CROSSWARP_API const void *__crosswarp_blas_host_beta(const void *beta, int type) {
  return beta && __crosswarp_blas_is_zero(beta, type) ? __crosswarp_blas_zero() : beta;
}

__CROSSWARP_API const void *__crosswarp_blas_one(int type) {
  static const double doubles[2] __attribute__((aligned(16))) = {1, 0};
  static const float floats[4] __attribute__((aligned(16))) = {1, 0, 0, 0};
  static const int integer = 1;
  if (type == CUDA_R_32I) return &integer;
  return __crosswarp_blas_is_double(type) ? (const void *)doubles : (const void *)floats;
}

__CROSSWARP_API __crosswarp_matrices __crosswarp_blas_strided(const void *at, int type, int64_t step, int64_t stride) {
  const __crosswarp_matrices matrices = {at, step, stride, type, 0};
  return matrices;
}

__CROSSWARP_API __crosswarp_matrices __crosswarp_blas_listed(const void *array, int type, int64_t step) {
  const __crosswarp_matrices matrices = {array, step, 0, type, 1};
  return matrices;
}

// Starts with a plain copy, of which `from` is still to be set.
__CROSSWARP_API struct __crosswarp_blas_sum __crosswarp_blas_copy_to(__crosswarp_matrices to, int64_t rows,
                                                                     int64_t columns, int64_t count) {
  const struct __crosswarp_blas_sum sum = {
      to, to, rows, columns, count, NULL, NULL, to.type, to.type, CUBLAS_FILL_MODE_FULL, 0, 0};
  return sum;
}

__CROSSWARP_API int __crosswarp_blas_is_empty(const struct __crosswarp_blas_sum *sum) {
  return !sum->rows || !sum->columns || !sum->count;
}

// Checks what hipBLAS will not see.
__CROSSWARP_API int __crosswarp_blas_is_valid(const struct __crosswarp_blas_sum *sum, int has_scalars) {
  if (sum->rows < 0 || sum->columns < 0 || sum->count < 0 || sum->to.step < sum->rows) return 0;
  return __crosswarp_blas_is_empty(sum) || (sum->to.at && has_scalars);
}

// The bytes of a dense copy, rounded up to keep the next one aligned. Too many give a size that no device has.
__CROSSWARP_API size_t __crosswarp_blas_bytes(const struct __crosswarp_blas_sum *sum, int type) {
  if ((double)sum->rows * (double)sum->columns * (double)sum->count > 1e15) return (size_t)1 << 56;
  return ((size_t)(sum->rows * sum->columns * sum->count * __crosswarp_blas_size_of(type)) + 255) / 256 * 256;
}

__CROSSWARP_API __crosswarp_matrices __crosswarp_blas_dense(const struct __crosswarp_blas_sum *sum, const void *memory,
                                                            int type) {
  return __crosswarp_blas_strided(memory, type, sum->rows ? sum->rows : 1, sum->count ? sum->rows * sum->columns : 0);
}

// In a graph the stream's id is inverted, to keep this memory apart from that which the routine gets.
__CROSSWARP_COLD int __crosswarp_blas_take_stage(struct __crosswarp_blas_stage *stage, size_t size) {
  const struct __crosswarp_blas_turn *turn = &stage->call.turn;
  const unsigned long long id = __crosswarp_blas_stream_id(turn->stream);
  const cudaError_t earlier = cudaPeekAtLastError();
  if (turn->is_captured)
    stage->memory = (char *)__crosswarp_blas_graph_scratch(turn->stream, ~id, size);
  else if ((stage->piece = __crosswarp_blas_take_piece(size, id)))
    stage->memory = (char *)stage->piece->memory;
  if (!stage->memory && !earlier) cudaGetLastError();
  return stage->memory != NULL;
}

// Gives zero if the stage is open. With no memory the call is better left to wait for its stream, as CUDA allows.
__CROSSWARP_COLD int __crosswarp_blas_open_stage(struct __crosswarp_blas_stage *stage, cublasHandle_t handle,
                                                 size_t size) {
  struct __crosswarp_blas_turn *turn = &stage->call.turn;
  __CROSSWARP_CLEAR(*stage);
  const cublasStatus_t status = __crosswarp_blas_begin_turn(turn, handle, __CROSSWARP_HIPBLAS, handle->stream);
  if (status) return (int)status;
  stage->kernels = __crosswarp_blas_get_kernels();
  if (!stage->kernels) return (int)__crosswarp_blas_end_turn(turn, CUBLAS_STATUS_INTERNAL_ERROR);
  if (!size || __crosswarp_blas_take_stage(stage, size)) return 0;
  __crosswarp_blas_end_turn(turn, CUBLAS_STATUS_ALLOC_FAILED);
  return turn->is_captured ? (int)CUBLAS_STATUS_ALLOC_FAILED : (int)__CROSSWARP_UNSTAGED;
}

__CROSSWARP_COLD void __crosswarp_blas_add(struct __crosswarp_blas_stage *stage, struct __crosswarp_blas_sum *sum) {
  int64_t threads = 0;
  void *arguments[] = {sum, &threads};
  if (!stage->call.status)
    stage->call.status = __crosswarp_blas_launch(stage->kernels->add, sum->rows * sum->columns * sum->count, arguments,
                                                 &threads, stage->call.turn.stream);
}

// Fills an array with pointers to the matrices of `from`.
__CROSSWARP_COLD void __crosswarp_blas_list(struct __crosswarp_blas_stage *stage, const void *array,
                                            struct __crosswarp_blas_sum *sum) {
  int64_t threads = 0, bytes = sum->from.stride * __crosswarp_blas_size_of(sum->from.type);
  void *arguments[] = {(void *)&array, (void *)&sum->from.at, &bytes, &sum->count, &threads};
  if (!stage->call.status)
    stage->call.status =
        __crosswarp_blas_launch(stage->kernels->list, sum->count, arguments, &threads, stage->call.turn.stream);
}

// Gives whether to call the routine.
__CROSSWARP_COLD int __crosswarp_blas_stage_routine(struct __crosswarp_blas_stage *stage, const char *name,
                                                    const char *twin) {
  if (!stage->call.status)
    stage->call.status = __crosswarp_blas_choose(&stage->call, name, twin, CUBLAS_POINTER_MODE_HOST);
  return !stage->call.status;
}

__CROSSWARP_COLD int __crosswarp_blas_close_stage(struct __crosswarp_blas_stage *stage,
                                                  struct __crosswarp_blas_sum *sum) {
  __crosswarp_blas_add(stage, sum);
  if (stage->piece) __crosswarp_blas_give_back_after(stage->piece, stage->call.turn.stream);
  return (int)__crosswarp_blas_finish(&stage->call);
}
