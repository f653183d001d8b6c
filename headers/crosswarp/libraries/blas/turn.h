// One call's use of an engine, during which its handle is locked and its stream may hold the engine's memory.
#pragma once
#include <crosswarp/libraries/blas/foreign.h>

struct __crosswarp_blas_turn {
  cublasHandle_t handle;
  struct __crosswarp_blas_engine *engine;
  cudaStream_t stream;
  int holds_memory;
  struct __crosswarp_vendor_scope scope;
};

__CROSSWARP_API cublasStatus_t __crosswarp_blas_begin_turn(struct __crosswarp_blas_turn *turn, cublasHandle_t handle,
                                                           enum __crosswarp_blas_library library, cudaStream_t stream) {
  __CROSSWARP_CLEAR(*turn);
  __crosswarp_lock(&handle->lock);
  turn->scope = __crosswarp_enter_vendor(stream);
  const cublasStatus_t status = __crosswarp_blas_engine_for(&turn->engine, handle, library);
  if (status) {
    __crosswarp_leave_vendor(turn->scope);
    __crosswarp_unlock(&handle->lock);
    return status;
  }
  turn->handle = handle;
  turn->stream = __crosswarp_vendor_stream(stream);
  return CUBLAS_STATUS_SUCCESS;
}

// Gives zero for a stream that has no id yet, or has been destroyed.
__CROSSWARP_API unsigned long long __crosswarp_blas_known_id(cudaStream_t stream) {
  const void *key = stream ? (const void *)stream : __crosswarp_device_key(__crosswarp_current_owner());
  const void *record = stream == cudaStreamPerThread ? NULL : __crosswarp_find(__CROSSWARP_STREAM_HINTS, key);
  return record ? ((const struct __crosswarp_stream_record *)record)->id : 0;
}

// Unlike its address, a stream's id is never used again, and tells the threads' default streams apart.
__CROSSWARP_API unsigned long long __crosswarp_blas_stream_id(cudaStream_t stream) {
  unsigned long long id = __crosswarp_blas_known_id(stream);
  return id || !cudaStreamGetId(__crosswarp_own_spelling(stream), &id) ? id : 0;
}

// A stream that the program has destroyed stays retired until its work has ended.
__CROSSWARP_COLD int __crosswarp_blas_is_released(const struct __crosswarp_blas_engine *engine) {
  if (engine->is_marked) return __crosswarp_blas_has_ended(engine->released, engine->held_by);
  if (__crosswarp_list_capturer(engine->held_by, 0) || __crosswarp_any_capture()) return 0;
  if (__crosswarp_blas_known_id(engine->held_by) == engine->holder) {
    enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
    const int is_busy = __crosswarp_try(__crosswarp_hipStreamQuery(engine->held_by));
    __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
    return !is_busy;
  }
  __crosswarp_release_idle_streams();
  return !__crosswarp_is_retired(&__crosswarp_joined->retired_streams, engine->held_by);
}

// Gives whether the call may use the engine's memory. A graph never may, since it can run at any time.
// An event costs as much as a launch, so it marks only the streams that a later call might be unable to ask.
__CROSSWARP_API int __crosswarp_blas_claim(struct __crosswarp_blas_turn *turn) {
  struct __crosswarp_blas_engine *engine = turn->engine;
  const unsigned long long id = turn->scope.is_captured ? 0 : __crosswarp_blas_stream_id(turn->stream);
  if (!id) return 0;
  if (engine->holder != id) {
    if (engine->holder && !__crosswarp_blas_is_released(engine)) return 0;
    engine->holder = id, engine->held_by = turn->stream;
    engine->is_marked = !turn->stream || !__crosswarp_find(__CROSSWARP_STREAM, turn->stream);
    engine->uses = 0;
  }
  // The legacy stream seems busy while any blocking stream is. Unmarked, a program that sets up in it and then works in
  // a stream of its own would not get the memory back. One that goes on in it is spared the events.
  enum { __set_up_calls = 8 };
  if (!turn->stream && engine->is_marked) engine->is_marked = ++engine->uses <= __set_up_calls;
  return turn->holds_memory = 1;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_end_turn(struct __crosswarp_blas_turn *turn, cublasStatus_t status) {
  if (turn->holds_memory && turn->engine->is_marked && cudaEventRecord(turn->engine->released, turn->stream))
    status = status ? status : CUBLAS_STATUS_EXECUTION_FAILED;
  __crosswarp_leave_vendor(turn->scope);
  __crosswarp_unlock(&turn->handle->lock);
  return (cublasStatus_t)__crosswarp_vendor_outcome((int)status);
}
