// The functions of cufftXt.h: plans of any precision, and callbacks.
#pragma once
#include <crosswarp/libraries/fft/functions.h>

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX,
  CUFFT_CB_LD_COMPLEX_DOUBLE,
  CUFFT_CB_LD_REAL,
  CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX,
  CUFFT_CB_ST_COMPLEX_DOUBLE,
  CUFFT_CB_ST_REAL,
  CUFFT_CB_ST_REAL_DOUBLE,
  CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

typedef enum cufftXtWorkAreaPolicy_t {
  CUFFT_WORKAREA_MINIMAL,
  CUFFT_WORKAREA_USER,
  CUFFT_WORKAREA_PERFORMANCE
} cufftXtWorkAreaPolicy;

#define __CROSSWARP_CALLBACK_TYPES(letter, T)                                                                          \
  typedef T (*cufftCallbackLoad##letter)(void *, size_t, void *, void *);                                              \
  typedef void (*cufftCallbackStore##letter)(void *, size_t, T, void *, void *);                                       \
  typedef T (*cufftJITCallbackLoad##letter)(void *, unsigned long long, void *, void *);                               \
  typedef void (*cufftJITCallbackStore##letter)(void *, unsigned long long, T, void *, void *);
__CROSSWARP_CALLBACK_TYPES(C, cufftComplex)
__CROSSWARP_CALLBACK_TYPES(Z, cufftDoubleComplex)
__CROSSWARP_CALLBACK_TYPES(R, cufftReal)
__CROSSWARP_CALLBACK_TYPES(D, cufftDoubleReal)
#undef __CROSSWARP_CALLBACK_TYPES

// Each side is the complex type of the computation, or at most one is its real type.
__CROSSWARP_COLD cufftResult __crosswarp_fft_check_types(int in, int out, int execution) {
  if (execution == CUDA_C_16BF) return __crosswarp_fft_refuse("a transform in bfloat16");
  const int real = execution == CUDA_C_16F ? CUDA_R_16F : execution == CUDA_C_32F ? CUDA_R_32F : CUDA_R_64F;
  const int fits = (in == execution && (out == execution || out == real)) || (in == real && out == execution);
  return fits && __crosswarp_is_complex(execution) ? CUFFT_SUCCESS : CUFFT_INVALID_TYPE;
}

#define __CROSSWARP_FFT_TYPED(name, action)                                                                            \
  __CROSSWARP_API cufftResult name(cufftHandle handle, int rank, long long *n, long long *inembed, long long istride,  \
                                   long long idist, cudaDataType in_type, long long *onembed, long long ostride,       \
                                   long long odist, cudaDataType out_type, long long batch, size_t *work_size,         \
                                   cudaDataType execution_type) {                                                      \
    const struct __crosswarp_fft_shape shape = {                                                                       \
        rank, n, batch, {inembed, istride, idist, in_type}, {onembed, ostride, odist, out_type}};                      \
    struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);                                                  \
    const cufftResult result =                                                                                         \
        plan ? __crosswarp_fft_check_types(in_type, out_type, execution_type) : CUFFT_INVALID_PLAN;                    \
    return result ? result : (action);                                                                                 \
  }
__CROSSWARP_FFT_TYPED(cufftXtMakePlanMany, __crosswarp_fft_make(plan, &shape, work_size))
__CROSSWARP_FFT_TYPED(cufftXtGetSizeMany, __crosswarp_fft_measure(&shape, work_size))
#undef __CROSSWARP_FFT_TYPED

__CROSSWARP_API cufftResult cufftXtExec(cufftHandle handle, void *in, void *out, int direction) {
  return __crosswarp_fft_execute(__crosswarp_fft_find(handle), in, out, direction);
}

__CROSSWARP_API cufftResult cufftXtSetWorkArea(cufftHandle handle, void **areas) {
  return areas ? cufftSetWorkArea(handle, *areas) : CUFFT_INVALID_VALUE;
}

__CROSSWARP_API int __crosswarp_fft_element_of(cufftXtCallbackType kind) {
  static const int types[] = {CUDA_C_32F, CUDA_C_64F, CUDA_R_32F, CUDA_R_64F};
  return types[kind % 4];
}

// With no function it clears the callback.
__CROSSWARP_COLD cufftResult __crosswarp_fft_set_callback(cufftHandle handle, cufftXtCallbackType kind, void *function,
                                                          void *data) {
  struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);
  if (!plan || !plan->info) return CUFFT_INVALID_PLAN;
  const int is_store = kind >= CUFFT_CB_ST_COMPLEX, type = is_store ? plan->out_type : plan->in_type;
  if ((unsigned)kind >= CUFFT_CB_UNDEFINED || __crosswarp_fft_element_of(kind) != type) return CUFFT_INVALID_TYPE;
  struct __crosswarp_fft_callback *callback = is_store ? &plan->store : &plan->load;
  callback->function = function, callback->data = data;
  return __crosswarp_fft_attach(plan, callback);
}

// This one comes before the plan is made.
__CROSSWARP_API cufftResult cufftXtSetJITCallback(cufftHandle handle, const char *name, const void *image, size_t size,
                                                  cufftXtCallbackType kind, void **data) {
  static const char *const stored_types[] = {"", "", "", "", "float2, ", "double2, ", "float, ", "double, "};
  struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);
  if (!plan || plan->info) return CUFFT_INVALID_PLAN;
  if ((unsigned)kind >= CUFFT_CB_UNDEFINED) return CUFFT_INVALID_TYPE;
  if (!name || !image || !size) return CUFFT_INVALID_VALUE;
  struct __crosswarp_fft_callback *kept = kind >= CUFFT_CB_ST_COMPLEX ? &plan->store : &plan->load;
  struct __crosswarp_fft_callback made = {NULL, data ? *data : NULL, __crosswarp_fft_element_of(kind), NULL, NULL};
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(NULL);
  const cufftResult result = __crosswarp_fft_load_module(&made, name, image, stored_types[kind]);
  if (!result) __crosswarp_fft_drop_module(kept), *kept = made;
  __crosswarp_leave_vendor(scope);
  return result;
}

__CROSSWARP_API cufftResult cufftXtSetCallback(cufftHandle handle, void **functions, cufftXtCallbackType kind,
                                               void **data) {
  if (!functions || !*functions) return CUFFT_INVALID_VALUE;
  return __crosswarp_fft_set_callback(handle, kind, *functions, data ? *data : NULL);
}

__CROSSWARP_API cufftResult cufftXtClearCallback(cufftHandle handle, cufftXtCallbackType kind) {
  return __crosswarp_fft_set_callback(handle, kind, NULL, NULL);
}

#define __CROSSWARP_ONE_GPU "a plan works on one GPU; make one for each"
__CROSSWARP_FFT_LACKS(XtSetCallbackSharedSize, "rocFFT gives a callback no shared memory")
__CROSSWARP_FFT_LACKS(XtSetWorkAreaPolicy, "rocFFT has one size of work area; leave the call out")
__CROSSWARP_FFT_LACKS(XtSetGPUs, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtMalloc, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtMemcpy, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtFree, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtQueryPlan, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtExecDescriptor, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtExecDescriptorC2C, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtExecDescriptorR2C, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtExecDescriptorC2R, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtExecDescriptorZ2Z, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtExecDescriptorD2Z, __CROSSWARP_ONE_GPU)
__CROSSWARP_FFT_LACKS(XtExecDescriptorZ2D, __CROSSWARP_ONE_GPU)

// So that a program with a path for several GPUs still builds.
typedef struct cudaLibXtDesc_t cudaLibXtDesc;
typedef enum cufftXtSubFormat_t {
  CUFFT_XT_FORMAT_INPUT,
  CUFFT_XT_FORMAT_OUTPUT,
  CUFFT_XT_FORMAT_INPLACE,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED,
  CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
  CUFFT_XT_FORMAT_DISTRIBUTED_INPUT,
  CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT,
  CUFFT_FORMAT_UNDEFINED
} cufftXtSubFormat;
typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE,
  CUFFT_COPY_DEVICE_TO_HOST,
  CUFFT_COPY_DEVICE_TO_DEVICE,
  CUFFT_COPY_UNDEFINED
} cufftXtCopyType;
