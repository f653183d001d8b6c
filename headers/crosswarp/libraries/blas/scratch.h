// Each device's pool of scratch memory for AMD's routines. A piece belongs to one handle, graph or call at a time.
// HIP's own pools would not do: under HIP 7, enlarging one waits for the legacy stream.
//
// A graph may outlive its handle, and freeing memory waits for the device. So a graph only gives its pieces back, and
// cublasDestroy frees those that are idle.
#pragma once
#include <crosswarp/libraries/blas/types.h>
#include <cuda_runtime_api.h>

struct __crosswarp_blas_piece {
  struct __crosswarp_blas_piece *next;
  void *memory;
  size_t size;
  int is_taken;
  unsigned long long capture, stream; // The ids of the capture and stream whose later calls may use it too.
  cudaEvent_t released;               // The end of its last use by one call, which was in that stream, or null.
  cudaStream_t released_in;
};

// A reset forgets the pool along with its memory. The next one has another id.
struct __crosswarp_blas_pool {
  unsigned long long id;
  int lock;
  struct __crosswarp_blas_piece *pieces;
};

__CROSSWARP_API struct __crosswarp_blas_pool *__crosswarp_blas_pool_of(int owner) {
  const struct __crosswarp_blas_pool fresh = {__crosswarp_new_id(), 0, NULL};
  return (struct __crosswarp_blas_pool *)__crosswarp_essential(
      __crosswarp_remember(__CROSSWARP_BLAS_POOL, __crosswarp_device_key(owner), owner, &fresh, sizeof fresh));
}

// During a capture an event is left alone: HIP would take a query of it for one of its stream.
__CROSSWARP_API int __crosswarp_blas_has_ended(cudaEvent_t event, cudaStream_t recorded_in) {
  if (__crosswarp_list_capturer(recorded_in, 0) || __crosswarp_any_capture()) return 0;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const cudaError_t error = cudaEventQuery(event);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return !error;
}

__CROSSWARP_API int __crosswarp_blas_is_idle(const struct __crosswarp_blas_piece *piece, unsigned long long stream) {
  if (__atomic_load_n(&piece->is_taken, __ATOMIC_ACQUIRE)) return 0;
  return !piece->released || (stream && piece->stream == stream) ||
         __crosswarp_blas_has_ended(piece->released, piece->released_in);
}

// Takes a piece of the current device that is idle, or will be for the stream of that id, or makes one.
// Gives null with no memory.
__CROSSWARP_COLD struct __crosswarp_blas_piece *__crosswarp_blas_take_piece(size_t size, unsigned long long stream) {
  struct __crosswarp_blas_pool *pool = __crosswarp_blas_pool_of(__crosswarp_current_owner());
  size_t rounded = 4096;
  while (rounded < size && !__crosswarp_is_absurd(rounded)) rounded *= 2;
  __crosswarp_lock(&pool->lock);
  struct __crosswarp_blas_piece *piece = pool->pieces;
  while (piece && (piece->size != rounded || !__crosswarp_blas_is_idle(piece, stream))) piece = piece->next;
  if (!piece && (piece = (struct __crosswarp_blas_piece *)__builtin_calloc(1, sizeof *piece))) {
    enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
    const cudaError_t error = cudaMalloc(&piece->memory, rounded);
    __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
    if (error) {
      __crosswarp_free(piece);
      piece = NULL;
    } else {
      piece->size = rounded, piece->next = pool->pieces;
      pool->pieces = piece;
    }
  }
  if (piece && piece->released && !stream) {
    cudaEventDestroy(piece->released);
    piece->released = NULL;
  }
  if (piece) piece->is_taken = 1, piece->capture = 0, piece->stream = stream;
  __crosswarp_unlock(&pool->lock);
  return piece;
}

__CROSSWARP_API void __crosswarp_blas_give_back(void *piece) {
  __atomic_store_n(&((struct __crosswarp_blas_piece *)piece)->is_taken, 0, __ATOMIC_RELEASE);
}

// Gives a piece back as of a stream's present work. If that can't be marked, it stays taken.
__CROSSWARP_COLD void __crosswarp_blas_give_back_after(struct __crosswarp_blas_piece *piece, cudaStream_t stream) {
  if (!piece->released && cudaEventCreateWithFlags(&piece->released, cudaEventDisableTiming)) return;
  piece->released_in = stream;
  if (!cudaEventRecord(piece->released, stream ? stream : cudaStreamLegacy)) __crosswarp_blas_give_back(piece);
}

// Frees a handle's piece and all that are not taken. HIP first waits for the work in them.
__CROSSWARP_COLD void __crosswarp_blas_trim_pool(struct __crosswarp_blas_pool *pool,
                                                 const struct __crosswarp_blas_piece *own) {
  struct __crosswarp_blas_piece *freed = NULL, *at;
  __crosswarp_lock(&pool->lock);
  for (struct __crosswarp_blas_piece **link = &pool->pieces; (at = *link);) {
    if (at != own && __atomic_load_n(&at->is_taken, __ATOMIC_ACQUIRE))
      link = &at->next;
    else
      *link = at->next, at->next = freed, freed = at;
  }
  __crosswarp_unlock(&pool->lock);
  while ((at = freed)) {
    freed = at->next;
    cudaFree(at->memory);
    if (at->released) cudaEventDestroy(at->released);
    __crosswarp_free(at);
  }
}

__CROSSWARP_COLD void *__crosswarp_blas_earlier_piece(unsigned long long capture, unsigned long long stream,
                                                      size_t size) {
  struct __crosswarp_blas_pool *pool = __crosswarp_blas_pool_of(__crosswarp_current_owner());
  __crosswarp_lock(&pool->lock);
  const struct __crosswarp_blas_piece *piece = pool->pieces;
  while (piece && (piece->capture != capture || piece->stream != stream || piece->size < size)) piece = piece->next;
  void *memory = piece ? piece->memory : NULL;
  __crosswarp_unlock(&pool->lock);
  return memory;
}

// Gives memory that lasts as long as the graph which a stream is capturing, and its copies, or null.
// A stream's calls follow each other, and so share it, unless the program has replaced the stream's dependencies.
__CROSSWARP_COLD void *__crosswarp_blas_graph_scratch(cudaStream_t stream, unsigned long long stream_id, size_t size) {
  struct __crosswarp_capture capture;
  cudaUserObject_t object = NULL;
  if (__crosswarp_get_capture(&capture, stream)) return NULL;
  const unsigned long long capture_id = capture.id + 1; // HIP's ids may start at zero.
  void *earlier = __crosswarp_blas_earlier_piece(capture_id, stream_id, size);
  if (earlier && !__crosswarp_find_capturer(stream).has_dropped_tips) return earlier;
  struct __crosswarp_blas_piece *piece = __crosswarp_blas_take_piece(size, 0);
  if (!piece) return NULL;
  if (cudaUserObjectCreate(&object, piece, __crosswarp_blas_give_back, 1, cudaUserObjectNoDestructorSync)) {
    __crosswarp_blas_give_back(piece);
    return NULL;
  }
  if (cudaGraphRetainUserObject(capture.graph, object, 1, cudaGraphUserObjectMove)) {
    cudaUserObjectRelease(object, 1);
    return NULL;
  }
  struct __crosswarp_blas_pool *pool = __crosswarp_blas_pool_of(__crosswarp_current_owner());
  __crosswarp_lock(&pool->lock);
  piece->capture = capture_id, piece->stream = stream_id;
  __crosswarp_unlock(&pool->lock);
  return piece->memory;
}
