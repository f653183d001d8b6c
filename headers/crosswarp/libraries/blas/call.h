// One call of hipBLAS, and the scratch memory that it gets.
//
// Left alone, rocBLAS would give every stream and graph the same memory, and wait for the device to enlarge it. So each
// routine is first asked how much it needs, once for each shape. A matrix product makes do with what it is given, so it
// is seldom asked.
#pragma once
#include <crosswarp/libraries/blas/turn.h>

// In hipBLAS 2, a function whose plain name takes an older enumeration of types has a `twin` that takes HIP's.
// hipBLAS 3 has only the latter, under the plain name.
struct __crosswarp_blas_routine {
  const char *name, *twin;
  int scratch_need;
  __crosswarp_any_function function; // Set at the first call.
};

enum { __CROSSWARP_MUST_BE_ASKED, __CROSSWARP_TAKES_ANY_SCRATCH, __CROSSWARP_TAKES_NO_SCRATCH };

struct __crosswarp_blas_call {
  __crosswarp_any_function function;
  struct __crosswarp_blas_turn turn;
  const struct __crosswarp_rocblas *rocblas;
  uint64_t shape; // A hash of the routine and of all its arguments but pointers, or zero.
  int is_asking, has_old_answer;
  struct __crosswarp_blas_piece *borrowed;
  cublasStatus_t status;
};

// Both libraries number the pointer and atomics modes alike.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_set_mode(void *library, const char *setter, void *hip, int mode) {
  __crosswarp_any_function set;
  const cublasStatus_t status = __crosswarp_blas_require(&set, library, setter);
  return status ? status : __crosswarp_blas_status(((int (*)(void *, int))set)(hip, mode));
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_pass_state(const struct __crosswarp_blas_turn *turn, int pointer_mode) {
  struct __crosswarp_blas_engine *engine = turn->engine;
  cudaStream_t stream = turn->stream;
  void *library = turn->handle->backends[__CROSSWARP_HIPBLAS].loaded.library;
  const int atomics_mode = (int)turn->handle->atomics_mode;
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  if (!engine->is_set || engine->stream != stream) {
    __crosswarp_any_function set;
    status = __crosswarp_blas_require(&set, library, "hipblasSetStream");
    if (!status) status = __crosswarp_blas_status(((int (*)(void *, cudaStream_t))set)(engine->hip, stream));
  }
  if (!status && (!engine->is_set || engine->pointer_mode != pointer_mode))
    status = __crosswarp_blas_set_mode(library, "hipblasSetPointerMode", engine->hip, pointer_mode);
  if (!status && (!engine->is_set || engine->atomics_mode != atomics_mode))
    status = __crosswarp_blas_set_mode(library, "hipblasSetAtomicsMode", engine->hip, atomics_mode);
  engine->is_set = !status;
  engine->stream = stream;
  engine->pointer_mode = pointer_mode;
  engine->atomics_mode = atomics_mode;
  return status;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_set_scratch(const struct __crosswarp_blas_call *call, void *memory,
                                                            size_t size) {
  struct __crosswarp_blas_engine *engine = call->turn.engine;
  if (engine->scratch == memory && engine->scratch_size == size) return CUBLAS_STATUS_SUCCESS;
  const int failed = call->rocblas->set_workspace(engine->hip, memory, size);
  engine->scratch = failed ? NULL : memory, engine->scratch_size = size;
  return failed ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

// No routine can use one byte. With none, rocBLAS would go back to memory of its own.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_set_no_scratch(const struct __crosswarp_blas_call *call) {
  return __crosswarp_blas_set_scratch(call, call->turn.engine->piece->memory, 1);
}

// A routine gets no more than it asked for, which leaves nothing for the products within it.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_provide(struct __crosswarp_blas_call *call, size_t size) {
  struct __crosswarp_blas_turn *turn = &call->turn;
  const struct __crosswarp_blas_piece *own = turn->engine->piece;
  void *memory = NULL;
  if (call->borrowed) __crosswarp_blas_give_back_after(call->borrowed, turn->stream);
  call->borrowed = NULL;
  if (!size) return __crosswarp_blas_set_no_scratch(call);
  if (turn->scope.is_captured)
    memory = __crosswarp_blas_graph_scratch(turn->stream, __crosswarp_blas_stream_id(turn->stream), size);
  else if (size <= own->size && __crosswarp_blas_claim(turn))
    memory = own->memory;
  else if ((call->borrowed = __crosswarp_blas_take_piece(size, __crosswarp_blas_stream_id(turn->stream))))
    memory = call->borrowed->memory;
  return memory ? __crosswarp_blas_set_scratch(call, memory, size) : CUBLAS_STATUS_ALLOC_FAILED;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_ask(struct __crosswarp_blas_call *call) {
  call->has_old_answer = 0;
  call->is_asking = !call->rocblas->start_device_memory_size_query(call->turn.engine->hip);
  return call->is_asking ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_plan_scratch(struct __crosswarp_blas_call *call, int need) {
  const struct __crosswarp_blas_piece *own = call->turn.engine->piece;
  if (!own) return CUBLAS_STATUS_SUCCESS;
  if (need == __CROSSWARP_TAKES_NO_SCRATCH) return __crosswarp_blas_set_no_scratch(call);
  if (need == __CROSSWARP_TAKES_ANY_SCRATCH) {
    // The choice of kernel depends on the memory, and whether the engine's is free depends on timing.
    const struct cublasContext *handle = call->turn.handle;
    const int is_reproducible = !handle->may_vary && (handle->has_workspace || handle->has_workspace_config);
    if (!is_reproducible && __crosswarp_blas_claim(&call->turn))
      return __crosswarp_blas_set_scratch(call, own->memory, own->size);
    // With any scratch memory, hipBLASLt might choose a kernel that also counts in the engine's.
    if (call->turn.engine->has_counters) return __crosswarp_blas_set_no_scratch(call);
    call->shape = 0;
  }
  const size_t slot = call->shape % __CROSSWARP_BLAS_ANSWERS;
  call->has_old_answer = call->shape && call->turn.engine->answers[slot].shape == call->shape;
  return call->has_old_answer ? __crosswarp_blas_provide(call, call->turn.engine->answers[slot].size)
                              : __crosswarp_blas_ask(call);
}

__CROSSWARP_COLD int __crosswarp_blas_bind(struct __crosswarp_blas_routine *routine, void *library) {
  __crosswarp_any_function function = routine->twin ? __crosswarp_function_in(library, routine->twin) : NULL;
  if (!function) function = __crosswarp_required_function(library, routine->name);
  __atomic_store_n(&routine->function, function, __ATOMIC_RELEASE);
  return function != NULL;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_choose(struct __crosswarp_blas_call *call,
                                                       struct __crosswarp_blas_routine *routine,
                                                       cublasPointerMode_t pointer_mode) {
  cublasHandle_t handle = call->turn.handle;
  if (!__atomic_load_n(&routine->function, __ATOMIC_ACQUIRE) &&
      !__crosswarp_blas_bind(routine, handle->backends[__CROSSWARP_HIPBLAS].loaded.library))
    return CUBLAS_STATUS_NOT_SUPPORTED;
  call->rocblas = &handle->rocblas;
  call->function = __atomic_load_n(&routine->function, __ATOMIC_RELAXED);
  const cublasStatus_t status = __crosswarp_blas_pass_state(&call->turn, pointer_mode);
  return status ? status : __crosswarp_blas_plan_scratch(call, routine->scratch_need);
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_prepare(struct __crosswarp_blas_call *call, cublasHandle_t handle,
                                                        cublasStatus_t arguments,
                                                        struct __crosswarp_blas_routine *routine, uint64_t shape) {
  __CROSSWARP_CLEAR(*call);
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (arguments) return arguments;
  cublasStatus_t status = __crosswarp_blas_begin_turn(&call->turn, handle, __CROSSWARP_HIPBLAS, handle->stream);
  if (status) return status;
  call->shape = (shape + (size_t)routine) * 4 + (unsigned)handle->pointer_mode * 2 + (unsigned)handle->atomics_mode;
  status = __crosswarp_blas_choose(call, routine, handle->pointer_mode);
  return status ? __crosswarp_blas_end_turn(&call->turn, status) : status;
}

// Takes what the routine has returned, and gives whether that was only the answer about its memory.
__CROSSWARP_API int __crosswarp_blas_must_repeat(struct __crosswarp_blas_call *call, int outcome) {
  size_t size = 0;
  call->status = __crosswarp_blas_status(outcome);
  // The need can also depend on a scalar, which the shape leaves out.
  if (call->has_old_answer && call->status == CUBLAS_STATUS_ALLOC_FAILED)
    return !(call->status = __crosswarp_blas_ask(call));
  if (!call->is_asking) return 0;
  call->is_asking = 0;
  if (call->rocblas->stop_device_memory_size_query(call->turn.engine->hip, &size) && !call->status)
    call->status = CUBLAS_STATUS_INTERNAL_ERROR;
  if (call->status) return 0;
  const size_t slot = call->shape % __CROSSWARP_BLAS_ANSWERS;
  if (call->shape) call->turn.engine->answers[slot].shape = call->shape, call->turn.engine->answers[slot].size = size;
  return !(call->status = __crosswarp_blas_provide(call, size));
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_finish(struct __crosswarp_blas_call *call) {
  if (call->borrowed) __crosswarp_blas_give_back_after(call->borrowed, call->turn.stream);
  return __crosswarp_blas_end_turn(&call->turn, call->status);
}
