// Making a cuBLAS handle and setting its state, which need no hipBLAS; and the names of statuses, and versions.
#pragma once
#include <crosswarp/libraries/blas/foreign.h>

__CROSSWARP_API cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  return __crosswarp_blas_create(handle, __CROSSWARP_HIPBLAS);
}

__CROSSWARP_API cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  if (__crosswarp_is_foreign(handle)) return __CROSSWARP_HIPBLAS_CALL("hipblasDestroy", handle);
  return handle ? __crosswarp_blas_destroy(handle) : CUBLAS_STATUS_NOT_INITIALIZED;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_check(cublasHandle_t handle, int is_valid) {
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  return is_valid ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

// Each mode allows or forbids a shortcut. We take none: AMD's TF32 is less exact than programs expect.
__CROSSWARP_API int __crosswarp_blas_is_math_mode(int mode) {
  const int flags = (int)CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
  return (unsigned)(mode & ~flags) <= CUBLAS_FP32_EMULATED_BF16X9_MATH;
}

#define __CROSSWARP_SETTING(name, Type, field, is_valid)                                                               \
  __CROSSWARP_API cublasStatus_t cublasSet##name(cublasHandle_t handle, Type value) {                                  \
    cublasHandle_t own = __crosswarp_blas_own(handle);                                                                 \
    const cublasStatus_t status = __crosswarp_blas_check(own, is_valid);                                               \
    if (!status) own->field = value;                                                                                   \
    return status || own == handle ? status : __crosswarp_blas_pass_back(handle, own, (const void *)&own->field);      \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t cublasGet##name(cublasHandle_t handle, __typeof__(Type) *value) {                     \
    handle = __crosswarp_blas_own(handle);                                                                             \
    const cublasStatus_t status = __crosswarp_blas_check(handle, value != NULL);                                       \
    if (!status) *value = handle->field;                                                                               \
    return status;                                                                                                     \
  }
__CROSSWARP_SETTING(Stream_v2, cudaStream_t, stream, 1)
__CROSSWARP_SETTING(PointerMode_v2, cublasPointerMode_t, pointer_mode, (unsigned)value <= CUBLAS_POINTER_MODE_DEVICE)
__CROSSWARP_SETTING(AtomicsMode, cublasAtomicsMode_t, atomics_mode, (unsigned)value <= CUBLAS_ATOMICS_ALLOWED)
__CROSSWARP_SETTING(MathMode, cublasMath_t, math_mode, __crosswarp_blas_is_math_mode(value))
__CROSSWARP_SETTING(SmCountTarget, int, sm_count_target, value >= 0)
// Nothing is emulated, so these are only kept.
__CROSSWARP_SETTING(EmulationStrategy, cublasEmulationStrategy_t, emulation,
                    (unsigned)value <= CUBLAS_EMULATION_STRATEGY_EAGER)
__CROSSWARP_SETTING(EmulationSpecialValuesSupport, cudaEmulationSpecialValuesSupport, special_values, 1)
__CROSSWARP_SETTING(FixedPointEmulationMantissaControl, cudaEmulationMantissaControl, mantissa_control,
                    (unsigned)value < 2)
__CROSSWARP_SETTING(FixedPointEmulationMaxMantissaBitCount, int, mantissa_bits, value >= 0)
__CROSSWARP_SETTING(FixedPointEmulationMantissaBitOffset, int, mantissa_offset, 1)
#undef __CROSSWARP_SETTING

#ifdef __cplusplus
// The strategies that all the libraries share have the same values.
__CROSSWARP_API cublasStatus_t cublasSetEmulationStrategy(cublasHandle_t handle, cudaEmulationStrategy value) {
  return cublasSetEmulationStrategy(handle, (cublasEmulationStrategy_t)value);
}

__CROSSWARP_API cublasStatus_t cublasGetEmulationStrategy(cublasHandle_t handle, cudaEmulationStrategy *value) {
  cublasEmulationStrategy_t own = CUBLAS_EMULATION_STRATEGY_DEFAULT;
  const cublasStatus_t status = cublasGetEmulationStrategy(handle, value ? &own : NULL);
  if (!status && value) *value = (cudaEmulationStrategy)own;
  return status;
}
#endif

// The memory is not used. Each call gets scratch memory of its own, and hipBLAS may need more than suits cuBLAS.
// But a program that gives one is promised the same bits each time, whatever other streams do.
__CROSSWARP_API cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t size) {
  (void)size;
  const cublasStatus_t status = __crosswarp_blas_check(handle, (size_t)workspace % 256 == 0);
  if (!status && !__crosswarp_is_foreign(handle)) handle->has_workspace = 1;
  return status;
}

__CROSSWARP_API cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version) {
  (void)handle;
  if (!version) return CUBLAS_STATUS_INVALID_VALUE;
  *version = CUBLAS_VERSION;
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
  static const int parts[] = {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH};
  if (!value || (unsigned)type > PATCH_LEVEL) return CUBLAS_STATUS_INVALID_VALUE;
  *value = parts[type];
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API size_t cublasGetCudartVersion(void) { return CROSSWARP_CUDA_VERSION; }

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetPointerMode cublasGetPointerMode_v2
#define cublasGetStream cublasGetStream_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasSetStream cublasSetStream_v2
#define cublasSetWorkspace cublasSetWorkspace_v2

__CROSSWARP_API const char *cublasGetStatusName(cublasStatus_t status) {
  switch (status) {
#define __CROSSWARP_STATUS(name, number, description)                                                                  \
  case name: return #name;
    __CROSSWARP_BLAS_STATUSES(__CROSSWARP_STATUS)
#undef __CROSSWARP_STATUS
  default: return "unrecognized status";
  }
}

__CROSSWARP_API const char *cublasGetStatusString(cublasStatus_t status) {
  const char *absence = __crosswarp_blas_vendor(__CROSSWARP_HIPBLAS)->absence;
  if (status == CUBLAS_STATUS_NOT_INITIALIZED && __crosswarp_was_said(absence)) return absence;
  switch (status) {
#define __CROSSWARP_STATUS(name, number, description)                                                                  \
  case name: return description;
    __CROSSWARP_BLAS_STATUSES(__CROSSWARP_STATUS)
#undef __CROSSWARP_STATUS
  default: return "unrecognized status";
  }
}
