// The functions of cufft.h.
#pragma once
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/fft/plan.h>
#include <crosswarp/runtime/cudart/unsupported.h>

__CROSSWARP_API cufftResult cufftCreate(cufftHandle *handle) {
  struct __crosswarp_fft_plan plan;
  if (!handle) return CUFFT_INVALID_VALUE;
  __CROSSWARP_CLEAR(plan);
  plan.allocates = 1;
  do *handle = (cufftHandle)(__crosswarp_new_id() & 0x7fffffff);
  while (!*handle || __crosswarp_fft_find(*handle));
  return __crosswarp_remember(__CROSSWARP_FFT_PLAN, (const void *)(size_t)*handle, __CROSSWARP_NO_DEVICE, &plan,
                              sizeof plan)
             ? CUFFT_SUCCESS
             : CUFFT_ALLOC_FAILED;
}

__CROSSWARP_API cufftResult cufftDestroy(cufftHandle handle) {
  struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);
  if (!plan) return CUFFT_INVALID_PLAN;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(NULL);
  __crosswarp_fft_drop_module(&plan->load), __crosswarp_fft_drop_module(&plan->store);
  __crosswarp_fft_unmake(plan);
  __crosswarp_leave_vendor(scope);
  __crosswarp_forget(__CROSSWARP_FFT_PLAN, (const void *)(size_t)handle);
  return CUFFT_SUCCESS;
}

// Makes the plan, or with none only finds the size of its work area.
__CROSSWARP_COLD cufftResult __crosswarp_fft_many(struct __crosswarp_fft_plan *plan, size_t *work_size, int rank,
                                                  const long long *lengths, const long long *in_embed,
                                                  long long in_stride, long long in_distance,
                                                  const long long *out_embed, long long out_stride,
                                                  long long out_distance, int type, long long batch) {
  const int is_double = type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D;
  const int real = is_double ? CUDA_R_64F : CUDA_R_32F, pair = is_double ? CUDA_C_64F : CUDA_C_32F;
  if (!is_double && type != CUFFT_C2C && type != CUFFT_R2C && type != CUFFT_C2R) return CUFFT_INVALID_TYPE;
  const struct __crosswarp_fft_shape shape = {
      rank,
      lengths,
      batch,
      {in_embed, in_stride, in_distance, type == CUFFT_R2C || type == CUFFT_D2Z ? real : pair},
      {out_embed, out_stride, out_distance, type == CUFFT_C2R || type == CUFFT_Z2D ? real : pair}};
  return plan ? __crosswarp_fft_make(plan, &shape, work_size) : __crosswarp_fft_measure(&shape, work_size);
}

__CROSSWARP_API const long long *__crosswarp_fft_widen(long long *wide, const int *narrow, int rank) {
  for (int i = 0; narrow && i < rank && i < 3; i++) wide[i] = narrow[i];
  return narrow ? wide : NULL;
}

// clang-format off
#define __CROSSWARP_FFT_MANY(Int) \
  (int, rank)(Int *, n)(Int *, inembed)(Int, istride)(Int, idist)(Int *, onembed)(Int, ostride)(Int, odist) \
  (cufftType, type)(Int, batch)
#define __CROSSWARP_FFT_1d (int, nx)(cufftType, type)(int, batch)
#define __CROSSWARP_FFT_2d (int, nx)(int, ny)(cufftType, type)
#define __CROSSWARP_FFT_3d (int, nx)(int, ny)(int, nz)(cufftType, type)
#define __CROSSWARP_FFT_Many __CROSSWARP_FFT_MANY(int)
#define __CROSSWARP_FFT_Many64 __CROSSWARP_FFT_MANY(long long)

// Each way to give a shape has a function that restates it. `lengths` has room for nine numbers.
#define __CROSSWARP_FFT_SHAPE(form, lengths, ...) \
  __CROSSWARP_COLD cufftResult __crosswarp_fft_##form(struct __crosswarp_fft_plan *plan, \
      size_t *work_size __CROSSWARP_EACH(PARAMETER, __CROSSWARP_FFT_##form)) { \
    long long wide[9] __attribute__((unused)) = {__CROSSWARP_LIST lengths}; \
    return __crosswarp_fft_many(plan, work_size, __VA_ARGS__); \
  } \
  __CROSSWARP_API cufftResult cufftMakePlan##form( \
      cufftHandle handle __CROSSWARP_EACH(PARAMETER, __CROSSWARP_FFT_##form), size_t *work_size) { \
    struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle); \
    return plan ? __crosswarp_fft_##form(plan, work_size __CROSSWARP_EACH(GIVEN, __CROSSWARP_FFT_##form)) \
                : CUFFT_INVALID_PLAN; \
  } \
  __CROSSWARP_API cufftResult cufftGetSize##form( \
      cufftHandle handle __CROSSWARP_EACH(PARAMETER, __CROSSWARP_FFT_##form), size_t *work_size) { \
    if (!__crosswarp_fft_find(handle)) return CUFFT_INVALID_PLAN; \
    return __crosswarp_fft_##form(NULL, work_size __CROSSWARP_EACH(GIVEN, __CROSSWARP_FFT_##form)); \
  }
__CROSSWARP_FFT_SHAPE(1d, (__nx), 1, wide, NULL, 0, 0, NULL, 0, 0, __type, __batch)
__CROSSWARP_FFT_SHAPE(2d, (__nx, __ny), 2, wide, NULL, 0, 0, NULL, 0, 0, __type, 1)
__CROSSWARP_FFT_SHAPE(3d, (__nx, __ny, __nz), 3, wide, NULL, 0, 0, NULL, 0, 0, __type, 1)
__CROSSWARP_FFT_SHAPE(Many, (0), __rank, __crosswarp_fft_widen(wide, __n, __rank),
                      __crosswarp_fft_widen(wide + 3, __inembed, __rank), __istride, __idist,
                      __crosswarp_fft_widen(wide + 6, __onembed, __rank), __ostride, __odist, __type, __batch)
__CROSSWARP_FFT_SHAPE(Many64, (0), __rank, __n, __inembed, __istride, __idist, __onembed, __ostride, __odist, __type,
                      __batch)

#define __CROSSWARP_FFT_SHORTCUTS(form) \
  __CROSSWARP_API cufftResult cufftPlan##form(cufftHandle *handle __CROSSWARP_EACH(PARAMETER, __CROSSWARP_FFT_##form)) { \
    cufftResult result = cufftCreate(handle); \
    if (result) return result; \
    result = cufftMakePlan##form(*handle __CROSSWARP_EACH(GIVEN, __CROSSWARP_FFT_##form), NULL); \
    if (result) cufftDestroy(*handle); \
    return result; \
  } \
  __CROSSWARP_API cufftResult cufftEstimate##form(__CROSSWARP_PARAMETERS(__CROSSWARP_FFT_##form), size_t *work_size) { \
    return __crosswarp_fft_##form(NULL, work_size __CROSSWARP_EACH(GIVEN, __CROSSWARP_FFT_##form)); \
  }
__CROSSWARP_FFT_SHORTCUTS(1d)
__CROSSWARP_FFT_SHORTCUTS(2d)
__CROSSWARP_FFT_SHORTCUTS(3d)
__CROSSWARP_FFT_SHORTCUTS(Many)

#define __CROSSWARP_FFT_EXEC(name, in_tag, out_tag, direction, ...) \
  __CROSSWARP_API cufftResult cufftExec##name(cufftHandle handle, __VA_ARGS__) { \
    struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle); \
    if (plan && (plan->in_type != (in_tag) || plan->out_type != (out_tag))) return CUFFT_INVALID_PLAN; \
    return __crosswarp_fft_execute(plan, in, out, direction); \
  }
__CROSSWARP_FFT_EXEC(C2C, CUDA_C_32F, CUDA_C_32F, direction, cufftComplex *in, cufftComplex *out, int direction)
__CROSSWARP_FFT_EXEC(R2C, CUDA_R_32F, CUDA_C_32F, 0, cufftReal *in, cufftComplex *out)
__CROSSWARP_FFT_EXEC(C2R, CUDA_C_32F, CUDA_R_32F, 0, cufftComplex *in, cufftReal *out)
__CROSSWARP_FFT_EXEC(Z2Z, CUDA_C_64F, CUDA_C_64F, direction, cufftDoubleComplex *in, cufftDoubleComplex *out, int direction)
__CROSSWARP_FFT_EXEC(D2Z, CUDA_R_64F, CUDA_C_64F, 0, cufftDoubleReal *in, cufftDoubleComplex *out)
__CROSSWARP_FFT_EXEC(Z2D, CUDA_C_64F, CUDA_R_64F, 0, cufftDoubleComplex *in, cufftDoubleReal *out)
// clang-format on

__CROSSWARP_API cufftResult cufftGetSize(cufftHandle handle, size_t *work_size) {
  const struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);
  if (!plan || !plan->info) return CUFFT_INVALID_PLAN;
  if (!work_size) return CUFFT_INVALID_VALUE;
  *work_size = plan->work_size;
  return CUFFT_SUCCESS;
}

__CROSSWARP_API cufftResult cufftSetAutoAllocation(cufftHandle handle, int allocates) {
  struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);
  if (plan) plan->allocates = allocates;
  return plan ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

__CROSSWARP_API cufftResult cufftSetWorkArea(cufftHandle handle, void *work) {
  struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);
  if (!plan || !plan->info) return CUFFT_INVALID_PLAN;
  if (plan->own_work && (plan->life != __crosswarp_fft_life(plan->device) || cudaFree(plan->own_work)))
    return CUFFT_INTERNAL_ERROR;
  plan->own_work = NULL, plan->work = work;
  return CUFFT_SUCCESS;
}

__CROSSWARP_API cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  struct __crosswarp_fft_plan *plan = __crosswarp_fft_find(handle);
  if (plan) plan->stream = stream;
  return plan ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

__CROSSWARP_API cufftResult cufftGetVersion(int *version) {
  if (version) *version = CUFFT_VERSION;
  return version ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

__CROSSWARP_API cufftResult cufftGetProperty(libraryPropertyType type, int *value) {
  const int part = __crosswarp_version_part(type, CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH);
  if (!value || part < 0) return value ? CUFFT_INVALID_TYPE : CUFFT_INVALID_VALUE;
  *value = part;
  return CUFFT_SUCCESS;
}

#define __CROSSWARP_FFT_LACKS(name, advice) __CROSSWARP_REFUSE(cufftResult, cufft##name, advice, CUFFT_NOT_SUPPORTED)
__CROSSWARP_FFT_LACKS(SetPlanPropertyInt64, "it tunes only NVIDIA's library; leave the call out")
__CROSSWARP_FFT_LACKS(GetPlanPropertyInt64, "it tunes only NVIDIA's library; leave the call out")
__CROSSWARP_FFT_LACKS(ResetPlanProperty, "it tunes only NVIDIA's library; leave the call out")
