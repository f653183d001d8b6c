// The steps of a staged call: take memory, run a routine of hipBLAS with scalars on the host, and add up its result.
// After a failure, which is kept in the call, the steps do nothing until the stage is closed.
#pragma once
#include <crosswarp/libraries/blas/call.h>
#include <crosswarp/libraries/blas/kernels.h>
#include <crosswarp/libraries/common/invoke.h>

// In place of a status: the call is to go to hipBLAS as it is.
enum { __CROSSWARP_UNSTAGED = -1 };

struct __crosswarp_blas_stage {
  struct __crosswarp_blas_call call;

  struct __crosswarp_blas_piece *piece;
  char *memory;
};

__CROSSWARP_API const void *__crosswarp_blas_zero(void) {
  static const double zero[2] __attribute__((aligned(16))) = {0, 0};
  return zero;
}

// For a scalar on the host. An integer's only zero has no sign.
__CROSSWARP_API int __crosswarp_blas_is_zero(const void *scalar, int type) {
  const int is_wide = __crosswarp_is_double(type), parts = 1 + __crosswarp_is_complex(type);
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
  return __crosswarp_is_double(type) ? (const void *)doubles : (const void *)floats;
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
      to, to, rows, columns, count, NULL, NULL, to.type, to.type, CUBLAS_FILL_MODE_FULL, 0, 0, 0};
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
  return __crosswarp_padded((size_t)(sum->rows * sum->columns * sum->count) * __crosswarp_size_of(type));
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
  if (turn->scope.is_captured)
    stage->memory = (char *)__crosswarp_blas_graph_scratch(turn->stream, ~id, size);
  else if ((stage->piece = __crosswarp_blas_take_piece(size, id)))
    stage->memory = (char *)stage->piece->memory;
  if (!stage->memory && !earlier) cudaGetLastError();
  return stage->memory != NULL;
}

// Gives zero if the stage is open. With no memory the call is better left to wait for its stream, as CUDA allows.
__CROSSWARP_COLD int __crosswarp_blas_open_stage(struct __crosswarp_blas_stage *stage, cublasHandle_t handle,
                                                 cudaStream_t stream, size_t size) {
  struct __crosswarp_blas_turn *turn = &stage->call.turn;
  __CROSSWARP_CLEAR(*stage);
  const cublasStatus_t status = __crosswarp_blas_begin_turn(turn, handle, __CROSSWARP_HIPBLAS, stream);
  if (status) return (int)status;
  if (!size || __crosswarp_blas_take_stage(stage, size)) return 0;
  __crosswarp_blas_end_turn(turn, CUBLAS_STATUS_ALLOC_FAILED);
  return turn->scope.is_captured ? (int)CUBLAS_STATUS_ALLOC_FAILED : (int)__CROSSWARP_UNSTAGED;
}

// The same, for a call that has no other way.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_demand_stage(struct __crosswarp_blas_stage *stage,
                                                             cublasHandle_t handle, cudaStream_t stream, size_t size) {
  const int obstacle = __crosswarp_blas_open_stage(stage, handle, stream, size);
  return obstacle == __CROSSWARP_UNSTAGED ? CUBLAS_STATUS_ALLOC_FAILED : (cublasStatus_t)obstacle;
}

__CROSSWARP_API void __crosswarp_blas_cuda(struct __crosswarp_blas_stage *stage, int error) {
  if (error && !stage->call.status) stage->call.status = CUBLAS_STATUS_EXECUTION_FAILED;
}

__CROSSWARP_COLD void __crosswarp_blas_help(struct __crosswarp_blas_stage *stage, struct __crosswarp_helper helper,
                                            const void *task, int64_t items) {
  if (!stage->call.status)
    __crosswarp_blas_cuda(stage, __crosswarp_run_helper(helper, task, items, stage->call.turn.stream));
}

__CROSSWARP_COLD void __crosswarp_blas_add(struct __crosswarp_blas_stage *stage,
                                           const struct __crosswarp_blas_sum *sum) {
  __crosswarp_blas_help(stage, __crosswarp_blas_adder(), sum, sum->rows * sum->columns * sum->count);
}

// Fills an array with pointers to the matrices of `from`.
__CROSSWARP_COLD void __crosswarp_blas_list(struct __crosswarp_blas_stage *stage, const void *array,
                                            const struct __crosswarp_blas_sum *sum) {
  const struct __crosswarp_progression pointers = {array, (int64_t)sum->from.at,
                                                   sum->from.stride * (int64_t)__crosswarp_size_of(sum->from.type)};
  __crosswarp_blas_help(stage, __crosswarp_blas_lister(), &pointers, sum->count);
}

// These three give whether to call the routine.
__CROSSWARP_API int __crosswarp_blas_stage_call(struct __crosswarp_blas_stage *stage,
                                                struct __crosswarp_blas_routine routine) {
  if (!stage->call.status)
    stage->call.status = __crosswarp_blas_choose(&stage->call, &routine, CUBLAS_POINTER_MODE_HOST);
  return !stage->call.status;
}

__CROSSWARP_COLD int __crosswarp_blas_stage_routine(struct __crosswarp_blas_stage *stage, const char *name) {
  const struct __crosswarp_blas_routine routine = {name, NULL, __CROSSWARP_MUST_BE_ASKED, NULL};
  return __crosswarp_blas_stage_call(stage, routine);
}

// rocSOLVER takes rocBLAS's handle. hipBLAS 2 may load it without linking it.
__CROSSWARP_API int __crosswarp_blas_stage_rocsolver(struct __crosswarp_blas_stage *stage,
                                                     __crosswarp_any_function *slot, const char *name) {
  if (!stage->call.status && !__atomic_load_n(slot, __ATOMIC_ACQUIRE) &&
      __crosswarp_bind_vendor(slot, __crosswarp_rocsolver(), name))
    stage->call.status = CUBLAS_STATUS_NOT_SUPPORTED;
  const struct __crosswarp_blas_routine routine = {name, NULL, __CROSSWARP_MUST_BE_ASKED,
                                                   __atomic_load_n(slot, __ATOMIC_RELAXED)};
  return __crosswarp_blas_stage_call(stage, routine);
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_leave_stage(struct __crosswarp_blas_stage *stage) {
  if (stage->piece) __crosswarp_blas_give_back_after(stage->piece, stage->call.turn.stream);
  return __crosswarp_blas_finish(&stage->call);
}

__CROSSWARP_COLD int __crosswarp_blas_close_stage(struct __crosswarp_blas_stage *stage,
                                                  const struct __crosswarp_blas_sum *sum) {
  __crosswarp_blas_add(stage, sum);
  return (int)__crosswarp_blas_leave_stage(stage);
}
