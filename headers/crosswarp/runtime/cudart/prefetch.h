// Moves managed memory without making the caller wait for a stream, as HIP's own call does.
//
// A move is only a hint, so it may leave its place in the stream. One to the stream's device is made at once, for the
// work that follows. One away from a busy stream's device would slow its work, and is made when the program next waits.
#pragma once
#include <crosswarp/runtime/cudart/upload.h>

__CROSSWARP_IMPORT(MemPrefetchAsync, const void *, size_t, int, cudaStream_t);

enum { __CROSSWARP_PUT_OFF_PREFETCHES = 64 };

struct __crosswarp_migration {
  const char *start;
  size_t count;
  int device;
};

// The caller has left the rules of capture.
__CROSSWARP_API cudaError_t __crosswarp_move_now(struct __crosswarp_migration move) {
  cudaStream_t stream = NULL;
  cudaError_t error = __crosswarp_own_stream(&stream);
  return error ? error : __CROSSWARP_HIP(MemPrefetchAsync, move.start, move.count, move.device, stream);
}

// Makes the moves that were put off and that touch a range, in their order. Their memory may have been freed since.
__CROSSWARP_COLD void __crosswarp_move_put_off(const char *start, size_t count) {
  struct __crosswarp_process *process = __crosswarp_joined;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  int kept = 0;
  __crosswarp_lock(&process->prefetches_lock);
  for (int i = 0; i < process->prefetch_count; i++) {
    const struct __crosswarp_migration move = process->prefetches[i];
    if ((size_t)move.start - (size_t)start >= count && (size_t)start - (size_t)move.start >= move.count)
      process->prefetches[kept++] = move;
    else if (__crosswarp_classify(move.start).type == cudaMemoryTypeManaged)
      __crosswarp_move_now(move);
  }
  __atomic_store_n(&process->prefetch_count, kept, __ATOMIC_RELAXED);
  __crosswarp_unlock(&process->prefetches_lock);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
}

// Follows a wait, and passes its outcome on.
__CROSSWARP_API cudaError_t __crosswarp_after_wait(cudaError_t error) {
  if (!error && __atomic_load_n(&__crosswarp_joined->prefetch_count, __ATOMIC_RELAXED))
    __crosswarp_move_put_off(NULL, (size_t)-1);
  return __crosswarp_result(error);
}

// Says whether there was room.
__CROSSWARP_API int __crosswarp_put_off(struct __crosswarp_migration move) {
  struct __crosswarp_process *process = __crosswarp_joined;
  __crosswarp_lock(&process->prefetches_lock);
  if (!process->prefetches)
    process->prefetches = (struct __crosswarp_migration *)__builtin_calloc(__CROSSWARP_PUT_OFF_PREFETCHES, sizeof move);
  const int has_room = process->prefetches && process->prefetch_count < __CROSSWARP_PUT_OFF_PREFETCHES;
  if (has_room) process->prefetches[__atomic_fetch_add(&process->prefetch_count, 1, __ATOMIC_RELAXED)] = move;
  __crosswarp_unlock(&process->prefetches_lock);
  return has_room;
}

__CROSSWARP_API cudaError_t __crosswarp_move(struct __crosswarp_migration move, cudaStream_t resolved) {
  int device = 0;
  cudaError_t error = __CROSSWARP_HIP(StreamGetDevice, resolved, &device);
  if (error) return error;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  if (move.device == device || __crosswarp_classify(move.start).type != cudaMemoryTypeManaged ||
      !__crosswarp_try(__crosswarp_hipStreamQuery(resolved)) || !__crosswarp_put_off(move)) {
    __crosswarp_move_put_off(move.start, move.count);
    error = __crosswarp_move_now(move);
  }
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return error;
}
