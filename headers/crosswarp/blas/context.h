// What a handle holds, and the handles of AMD's that stand behind it.
//
// cuBLAS lets one handle work in many streams at once. A handle of AMD's has one piece of scratch memory, which such
// kernels would share. So each stream gets its own, here called an engine.
#pragma once
#include <crosswarp/blas/values.h>
#include <crosswarp/runtime/stream.h>

struct __crosswarp_blas_engine {
  struct __crosswarp_blas_engine *next;
  void *hip;
  int device;
  int is_taken; // The first engine is made with the handle, and waits for the first stream that computes.
  cudaStream_t owner;
  // What hipBLAS was last told, if `is_set`.
  int is_set, pointer_mode, atomics_mode;
  cudaStream_t stream;
};

struct __crosswarp_blas_backend {
  int was_sought;
  void *library;
  struct __crosswarp_blas_engine *engines;
  char complaint[512];
};

// Serves cuBLASLt too, which takes a cuBLAS handle in place of its own.
struct cublasContext {
  cudaStream_t stream;
  cublasPointerMode_t pointer_mode;
  cublasAtomicsMode_t atomics_mode;
  cublasMath_t math_mode;
  int sm_count_target;
  int lock; // Guards `backends`, since threads may compute with one handle.
  struct __crosswarp_blas_backend backends[__CROSSWARP_BLAS_LIBRARIES];
};

__CROSSWARP_API void *__crosswarp_blas_library_of(cublasHandle_t handle, enum __crosswarp_blas_library library) {
  struct __crosswarp_blas_backend *backend = &handle->backends[library];
  if (!backend->was_sought)
    backend->library = __crosswarp_blas_load(library, backend->complaint, sizeof backend->complaint);
  backend->was_sought = 1;
  return backend->library;
}

__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_add_engine(cublasHandle_t handle,
                                                            enum __crosswarp_blas_library library) {
  struct __crosswarp_blas_backend *backend = &handle->backends[library];
  __crosswarp_blas_function create;
  cublasStatus_t status = __crosswarp_blas_require(
      &create, backend->library, library == __CROSSWARP_HIPBLAS ? "hipblasCreate" : "hipblasLtCreate");
  if (status) return status;
  struct __crosswarp_blas_engine *engine = (struct __crosswarp_blas_engine *)__builtin_calloc(1, sizeof *engine);
  if (!engine) return CUBLAS_STATUS_ALLOC_FAILED;
  status = __crosswarp_blas_status(((int (*)(void **))create)(&engine->hip));
  if (status) {
    __crosswarp_free(engine);
    return status;
  }
  engine->device = __crosswarp_current_device();
  engine->next = backend->engines;
  backend->engines = engine;
  return CUBLAS_STATUS_SUCCESS;
}

// Gives an engine of the current device: the one for *stream, or any if `stream` is null. The handle must be locked.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_engine_for(struct __crosswarp_blas_engine **found,
                                                           cublasHandle_t handle, enum __crosswarp_blas_library library,
                                                           const cudaStream_t *stream) {
  struct __crosswarp_blas_backend *backend = &handle->backends[library];
  if (!__crosswarp_blas_library_of(handle, library)) {
    __crosswarp_say_once(__crosswarp_blas_absence(library), backend->complaint);
    return CUBLAS_STATUS_NOT_INITIALIZED;
  }
  if (!__crosswarp_usable()) return CUBLAS_STATUS_EXECUTION_FAILED;
  const int device = __crosswarp_current_device();
  struct __crosswarp_blas_engine *engine = backend->engines, *another = NULL;
  for (; engine; engine = engine->next) {
    if (engine->device != device) continue;
    if (!stream || !engine->is_taken || engine->owner == *stream) break;
    another = engine;
  }
  // Making an engine allocates and clears memory, which would end every capture.
  if (!engine && another && __crosswarp_any_capture()) {
    *found = another;
    return CUBLAS_STATUS_SUCCESS;
  }
  if (!engine) {
    cublasStatus_t status = __crosswarp_blas_add_engine(handle, library);
    if (status) return status;
    engine = backend->engines;
  }
  if (stream) {
    engine->is_taken = 1;
    engine->owner = *stream;
  }
  *found = engine;
  return CUBLAS_STATUS_SUCCESS;
}

// NVIDIA's libraries are compiled already, so to them a null stream is the legacy one, whatever the caller's default.
__CROSSWARP_API cudaStream_t __crosswarp_blas_stream(cudaStream_t stream) {
  return stream == cudaStreamLegacy ? NULL : stream;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_create(cublasHandle_t *made, enum __crosswarp_blas_library library) {
  if (!made) return CUBLAS_STATUS_INVALID_VALUE;
  *made = NULL;
  if (!__crosswarp_usable()) return CUBLAS_STATUS_NOT_INITIALIZED;
  cublasHandle_t handle = (cublasHandle_t)__builtin_calloc(1, sizeof *handle);
  if (!handle) return CUBLAS_STATUS_ALLOC_FAILED;
  const cublasStatus_t status = __crosswarp_blas_library_of(handle, library)
                                    ? __crosswarp_blas_add_engine(handle, library)
                                    : CUBLAS_STATUS_SUCCESS;
  if (status)
    __crosswarp_free(handle);
  else
    *made = handle;
  return status;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_destroy_engines(struct __crosswarp_blas_backend *backend,
                                                                const char *destructor) {
  cublasStatus_t first_failure = CUBLAS_STATUS_SUCCESS;
  while (backend->engines) {
    struct __crosswarp_blas_engine *engine = backend->engines;
    __crosswarp_blas_function destroy;
    cublasStatus_t status = __crosswarp_blas_require(&destroy, backend->library, destructor);
    if (!status) status = __crosswarp_blas_status(((int (*)(void *))destroy)(engine->hip));
    if (!first_failure) first_failure = status;
    backend->engines = engine->next;
    __crosswarp_free(engine);
  }
  return first_failure;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_destroy(cublasHandle_t handle) {
  const cublasStatus_t plain =
      __crosswarp_blas_destroy_engines(&handle->backends[__CROSSWARP_HIPBLAS], "hipblasDestroy");
  const cublasStatus_t light =
      __crosswarp_blas_destroy_engines(&handle->backends[__CROSSWARP_HIPBLASLT], "hipblasLtDestroy");
  __crosswarp_free(handle);
  return plain ? plain : light;
}
