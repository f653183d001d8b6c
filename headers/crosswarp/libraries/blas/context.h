// What a handle holds, and the handles of AMD's that stand behind it.
//
// cuBLAS lets one handle work in many streams and graphs at once. A handle of AMD's, here called an engine, has scratch
// memory and counters that such kernels would share. Making another for each would wait for the device and end every
// capture. So one stream at a time holds an engine's memory, and the others get theirs elsewhere or do without.
#pragma once
#include <crosswarp/libraries/blas/scratch.h>
#include <crosswarp/libraries/blas/values.h>
#include <crosswarp/libraries/common/foreign.h>

// hipBLASLt's descriptors of a recent problem, which cost a third of a call to make.
struct __crosswarp_lt_description {
  void *known; // What tells the problem, or null.
  void *matmul, *layouts[4];
};
enum { __CROSSWARP_LT_DESCRIPTIONS = 61, __CROSSWARP_BLAS_ANSWERS = 61 };

struct __crosswarp_blas_engine {
  struct __crosswarp_blas_engine *next;
  void *hip;
  int owner;
  unsigned long long life;              // The id of that context.
  int has_counters;                     // Whether it is, or holds, a handle of hipBLASLt.
  unsigned long long pool;              // The id of the device's pool, which tells of a reset.
  struct __crosswarp_blas_piece *piece; // rocBLAS's scratch memory.
  unsigned long long holder;            // The id of the stream that last used the memory, or zero.
  cudaStream_t held_by;                 // That stream, if it can be asked whether it is idle.
  int is_marked;                        // Otherwise `released` marks the end of the use.
  cudaEvent_t released;
  int uses; // By that stream, while they are marked.
  // What hipBLAS was last told, if `is_set`.
  int is_set, pointer_mode, atomics_mode;
  cudaStream_t stream;
  void *scratch; // And rocBLAS.
  size_t scratch_size;
  struct {
    uint64_t shape;
    size_t size;
  } answers[__CROSSWARP_BLAS_ANSWERS]; // How much memory recent calls have needed.
  struct __crosswarp_lt_description descriptions[__CROSSWARP_LT_DESCRIPTIONS];
};

struct __crosswarp_blas_backend {
  struct __crosswarp_loaded_library loaded;
  struct __crosswarp_blas_engine *engines;
  const void *functions;
};

// hipBLAS's handle is that of rocBLAS, which it links.
struct __crosswarp_rocblas {
  int (*get_device_memory_size)(void *, size_t *);
  int (*set_workspace)(void *, void *, size_t);
  int (*start_device_memory_size_query)(void *);
  int (*stop_device_memory_size_query)(void *, size_t *);
};

// Serves cuBLASLt too, which takes a cuBLAS handle in place of its own.
struct cublasContext {
  unsigned long long mark;
  cudaStream_t stream;
  cublasPointerMode_t pointer_mode;
  cublasAtomicsMode_t atomics_mode;
  cublasMath_t math_mode;
  cublasEmulationStrategy_t emulation;
  cudaEmulationSpecialValuesSupport special_values;
  cudaEmulationMantissaControl mantissa_control;
  int mantissa_bits, mantissa_offset, sm_count_target;
  int has_workspace, has_workspace_config; // Either asks for results that do not depend on other streams.
  int may_vary;                            // Speed comes before that.
  int lock;                                // Held for each whole call, since threads may compute with one handle.
  struct __crosswarp_rocblas rocblas;
  struct __crosswarp_blas_backend backends[__CROSSWARP_BLAS_LIBRARIES];
};

__CROSSWARP_API void *__crosswarp_blas_library_of(cublasHandle_t handle, enum __crosswarp_blas_library library) {
  return __crosswarp_open_vendor_library(&handle->backends[library].loaded, __crosswarp_blas_vendor(library));
}

// Gives whether the library stands on rocBLAS.
__CROSSWARP_COLD int __crosswarp_find_rocblas(struct __crosswarp_rocblas *rocblas, void *library) {
#define __CROSSWARP_FIND(name) __CROSSWARP_BIND(rocblas->name, library, "rocblas_" #name)
  return __CROSSWARP_FIND(get_device_memory_size) && __CROSSWARP_FIND(set_workspace) &&
         __CROSSWARP_FIND(start_device_memory_size_query) && __CROSSWARP_FIND(stop_device_memory_size_query);
#undef __CROSSWARP_FIND
}

// Replaces the memory that rocBLAS has taken with as much of ours, now, because freeing it waits for the device.
__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_take_over_scratch(cublasHandle_t handle,
                                                                   struct __crosswarp_blas_engine *engine) {
  struct __crosswarp_rocblas *rocblas = &handle->rocblas;
  size_t size = 0;
  if (!__crosswarp_find_rocblas(rocblas, handle->backends[__CROSSWARP_HIPBLAS].loaded.library))
    return CUBLAS_STATUS_SUCCESS;
  if (rocblas->get_device_memory_size(engine->hip, &size) || rocblas->set_workspace(engine->hip, NULL, 0))
    return CUBLAS_STATUS_INTERNAL_ERROR;
  engine->piece = __crosswarp_blas_take_piece(size, 0);
  return engine->piece ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

__CROSSWARP_COLD void __crosswarp_lt_forget(struct __crosswarp_lt_description *description, void *library) {
  if (description->matmul)
    ((int (*)(void *))__crosswarp_function_in(library, "hipblasLtMatmulDescDestroy"))(description->matmul);
  for (int i = 0; i < 4 && description->layouts[i]; i++)
    ((int (*)(void *))__crosswarp_function_in(library, "hipblasLtMatrixLayoutDestroy"))(description->layouts[i]);
  __crosswarp_free(description->known);
  __CROSSWARP_CLEAR(*description);
}

__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_destroy_engine(struct __crosswarp_blas_engine *engine,
                                                                cublasHandle_t handle,
                                                                enum __crosswarp_blas_library library) {
  struct __crosswarp_blas_pool *pool = __crosswarp_blas_pool_of(engine->owner);
  __crosswarp_any_function destroy = NULL;
  cublasStatus_t status =
      __crosswarp_blas_require(&destroy, handle->backends[library].loaded.library,
                               library == __CROSSWARP_HIPBLAS ? "hipblasDestroy" : "hipblasLtDestroy");
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  for (int i = 0; i < __CROSSWARP_LT_DESCRIPTIONS; i++)
    __crosswarp_lt_forget(&engine->descriptions[i], handle->backends[library].loaded.library);
  if (!status && engine->hip) status = __crosswarp_blas_status(((int (*)(void *))destroy)(engine->hip));
  if (pool->id == engine->pool) {
    if (engine->released) cudaEventDestroy(engine->released);
    __crosswarp_blas_trim_pool(pool, engine->piece);
  }
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  __crosswarp_free(engine);
  return status;
}

// rocBLAS sends products to hipBLASLt on some GPUs, if it was built with it.
__CROSSWARP_COLD int __crosswarp_blas_has_counters(cublasHandle_t handle, enum __crosswarp_blas_library library) {
  const struct __crosswarp_gpu *gpu = NULL;
  const char *choice = __crosswarp_secure_getenv("ROCBLAS_USE_HIPBLASLT");
  if (!__crosswarp_function_in(handle->backends[library].loaded.library, "hipblasLtCreate")) return 0;
  if (library == __CROSSWARP_HIPBLASLT || __crosswarp_get_gpu(&gpu, __crosswarp_current_device())) return 1;
  if (choice) return *choice == '1';
  static const char *const always[] = {"gfx12", "gfx95", "gfx117"};
  for (size_t i = 0; i < sizeof always / sizeof *always; i++)
    if (!__builtin_strncmp(gpu->architecture, always[i], __builtin_strlen(always[i]))) return 1;
  return __crosswarp_has_hip_7() && !__builtin_strncmp(gpu->architecture, "gfx94", 5);
}

// hipBLASLt clears its counters in the legacy stream, and other streams must see that.
__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_add_engine(cublasHandle_t handle,
                                                            enum __crosswarp_blas_library library, int has_counters) {
  struct __crosswarp_blas_backend *backend = &handle->backends[library];
  __crosswarp_any_function create;
  cublasStatus_t status = __crosswarp_blas_require(
      &create, backend->loaded.library, library == __CROSSWARP_HIPBLAS ? "hipblasCreate" : "hipblasLtCreate");
  if (status) return status;
  struct __crosswarp_blas_engine *engine = (struct __crosswarp_blas_engine *)__builtin_calloc(1, sizeof *engine);
  if (!engine) return CUBLAS_STATUS_ALLOC_FAILED;
  engine->owner = __crosswarp_current_owner(), engine->life = __crosswarp_context_at(engine->owner)->id;
  engine->has_counters = has_counters;
  engine->pool = __crosswarp_blas_pool_of(engine->owner)->id;
  status = __crosswarp_blas_status(__crosswarp_vendor_outcome(((int (*)(void **))create)(&engine->hip)));
  if (status) engine->hip = NULL;
  if (!status && library == __CROSSWARP_HIPBLAS) status = __crosswarp_blas_take_over_scratch(handle, engine);
  if (!status && (cudaEventCreateWithFlags(&engine->released, cudaEventDisableTiming) ||
                  (has_counters && cudaStreamSynchronize(cudaStreamLegacy))))
    status = CUBLAS_STATUS_NOT_INITIALIZED;
  if (status) {
    __crosswarp_blas_destroy_engine(engine, handle, library);
    return status;
  }
  engine->next = backend->engines;
  backend->engines = engine;
  return CUBLAS_STATUS_SUCCESS;
}

// hipBLASLt would end the process, since HIP refuses its clearing during any capture.
__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_start_engine(cublasHandle_t handle,
                                                              enum __crosswarp_blas_library library) {
  const int has_counters = __crosswarp_blas_has_counters(handle, library);
  if (has_counters && __crosswarp_any_capture()) {
    __crosswarp_say_once("AMD's hipBLASLt cannot set up a handle while any stream is being captured",
                         "make the handle, and a first call with it, before the capture");
    return CUBLAS_STATUS_NOT_INITIALIZED;
  }
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const cublasStatus_t status = __crosswarp_blas_add_engine(handle, library, has_counters);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return status;
}

// Gives the current device's engine. The handle must be locked.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_engine_for(struct __crosswarp_blas_engine **found,
                                                           cublasHandle_t handle,
                                                           enum __crosswarp_blas_library library) {
  struct __crosswarp_blas_backend *backend = &handle->backends[library];
  if (!__crosswarp_blas_library_of(handle, library)) {
    __crosswarp_say_once(__crosswarp_blas_vendor(library)->absence, backend->loaded.complaint);
    return CUBLAS_STATUS_NOT_INITIALIZED;
  }
  if (!__crosswarp_usable()) return CUBLAS_STATUS_EXECUTION_FAILED;
  const int owner = __crosswarp_current_owner();
  struct __crosswarp_blas_engine **link = &backend->engines;
  while (*link && (*link)->owner != owner) link = &(*link)->next;
  if ((*found = *link)) {
    if ((*found)->life == __crosswarp_context_at(owner)->id) return CUBLAS_STATUS_SUCCESS;
    *link = (*found)->next; // A reset has taken its memory.
    __crosswarp_blas_destroy_engine(*found, handle, library);
  }
  const cublasStatus_t status = __crosswarp_blas_start_engine(handle, library);
  *found = backend->engines;
  return status;
}

// Takes zeroed memory.
__CROSSWARP_API void __crosswarp_blas_set_defaults(cublasHandle_t handle) {
  const char *fastest = __crosswarp_secure_getenv("CROSSWARP_BLAS_FASTEST");
  handle->mark = __CROSSWARP_OWN_HANDLE;
  handle->special_values = CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT;
  handle->may_vary = fastest && *fastest == '1';
  handle->has_workspace_config = __crosswarp_secure_getenv("CUBLAS_WORKSPACE_CONFIG") != NULL;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_create(cublasHandle_t *made, enum __crosswarp_blas_library library) {
  if (!made) return CUBLAS_STATUS_INVALID_VALUE;
  *made = NULL;
  if (!__crosswarp_usable()) return CUBLAS_STATUS_NOT_INITIALIZED;
  cublasHandle_t handle = (cublasHandle_t)__builtin_calloc(1, sizeof *handle);
  if (!handle) return CUBLAS_STATUS_ALLOC_FAILED;
  __crosswarp_blas_set_defaults(handle);
  const cublasStatus_t status = __crosswarp_blas_library_of(handle, library)
                                    ? __crosswarp_blas_start_engine(handle, library)
                                    : CUBLAS_STATUS_SUCCESS;
  if (status)
    __crosswarp_unmark(handle), __crosswarp_free(handle);
  else
    *made = handle;
  return status;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_destroy(cublasHandle_t handle) {
  cublasStatus_t first_failure = CUBLAS_STATUS_SUCCESS;
  for (int library = 0; library < __CROSSWARP_BLAS_LIBRARIES; library++) {
    for (struct __crosswarp_blas_engine *engine = handle->backends[library].engines, *next; engine; engine = next) {
      next = engine->next;
      const cublasStatus_t status =
          __crosswarp_blas_destroy_engine(engine, handle, (enum __crosswarp_blas_library)library);
      if (!first_failure) first_failure = status;
    }
  }
  __crosswarp_unmark(handle), __crosswarp_free(handle);
  return first_failure;
}
