// One call's use of an engine, during which its handle is locked and its stream may hold the engine's memory.
#pragma once
#include <crosswarp/libraries/blas/context.h>

struct __crosswarp_blas_turn {
  cublasHandle_t handle;
  struct __crosswarp_blas_engine *engine;
  cudaStream_t stream;
  int is_captured, holds_memory, has_left_rules;
  enum cudaStreamCaptureMode mode;
};

// NVIDIA's libraries are compiled already, so to them a null stream is the legacy one, whatever the caller's default.
// AMD's query streams and load code as they go, which the rules of any thread's capture would forbid.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_begin_turn(struct __crosswarp_blas_turn *turn, cublasHandle_t handle,
                                                           enum __crosswarp_blas_library library, cudaStream_t stream) {
  __CROSSWARP_CLEAR(*turn);
  __crosswarp_lock(&handle->lock);
  const cublasStatus_t status = __crosswarp_blas_engine_for(&turn->engine, handle, library);
  if (status) {
    __crosswarp_unlock(&handle->lock);
    return status;
  }
  turn->handle = handle;
  if ((size_t)stream <= (size_t)cudaStreamPerThread) __crosswarp_note_default_stream();
  turn->stream = stream == cudaStreamLegacy ? NULL : stream;
  turn->is_captured = __crosswarp_is_capturing(turn->stream);
  turn->has_left_rules = __crosswarp_any_capture();
  if (turn->has_left_rules) turn->mode = __crosswarp_leave_capture_rules();
  return CUBLAS_STATUS_SUCCESS;
}

// Unlike its address, a stream's id is never used again, and tells the threads' default streams apart.
__CROSSWARP_API unsigned long long __crosswarp_blas_stream_id(cudaStream_t stream) {
  unsigned long long id = 0;
  return cudaStreamGetId(stream ? stream : cudaStreamLegacy, &id) ? 0 : id;
}

// Gives whether the call may use the engine's memory. A graph never may, since it can run at any time.
__CROSSWARP_API int __crosswarp_blas_claim(struct __crosswarp_blas_turn *turn) {
  struct __crosswarp_blas_engine *engine = turn->engine;
  const unsigned long long id = turn->is_captured ? 0 : __crosswarp_blas_stream_id(turn->stream);
  if (!id) return 0;
  if (engine->holder && engine->holder != id && !__crosswarp_blas_has_ended(engine->released)) return 0;
  engine->holder = id;
  return turn->holds_memory = 1;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_end_turn(struct __crosswarp_blas_turn *turn, cublasStatus_t status) {
  if (turn->holds_memory && cudaEventRecord(turn->engine->released, turn->stream ? turn->stream : cudaStreamLegacy))
    status = status ? status : CUBLAS_STATUS_EXECUTION_FAILED;
  if (turn->has_left_rules) __crosswarp_hipThreadExchangeStreamCaptureMode(&turn->mode);
  __crosswarp_unlock(&turn->handle->lock);
  return status;
}
