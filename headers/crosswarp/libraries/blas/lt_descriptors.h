// cuBLASLt's handle and descriptors, which need no hipBLASLt. As in cuBLASLt, values are checked when they are used.
#pragma once
#include <crosswarp/libraries/blas/handle.h>
#include <crosswarp/libraries/blas/lt_types.h>
#include <crosswarp/libraries/common/wrappers.h>

__CROSSWARP_API cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
  if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
  cublasHandle_t made = NULL;
  const cublasStatus_t status = __crosswarp_blas_create(&made, __CROSSWARP_HIPBLASLT);
  *handle = (cublasLtHandle_t)made;
  return status;
}

__CROSSWARP_API cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  if (__crosswarp_is_foreign(handle))
    return __crosswarp_blas_outcome(
        __CROSSWARP_INVOKE(__crosswarp_blas_vendor(__CROSSWARP_HIPBLASLT), "hipblasLtDestroy", handle));
  return handle ? __crosswarp_blas_destroy((cublasHandle_t)handle) : CUBLAS_STATUS_INVALID_VALUE;
}

__CROSSWARP_API const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
__CROSSWARP_API const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }
__CROSSWARP_API size_t cublasLtGetVersion(void) { return CUBLAS_VERSION; }
__CROSSWARP_API size_t cublasLtGetCudartVersion(void) { return CROSSWARP_CUDA_VERSION; }

__CROSSWARP_API cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int *value) {
  return cublasGetProperty(type, value);
}

struct __crosswarp_lt_field {
  void *address;
  size_t size;
};

__CROSSWARP_API cublasStatus_t __crosswarp_lt_set(struct __crosswarp_lt_field field, const void *value, size_t size) {
  if (!field.address || !value || size != field.size) return CUBLAS_STATUS_INVALID_VALUE;
  __builtin_memcpy(field.address, value, size);
  return CUBLAS_STATUS_SUCCESS;
}

// A size of zero asks for the size.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_get(struct __crosswarp_lt_field field, void *value, size_t size,
                                                  size_t *written) {
  if (!field.address || (size ? !value || size != field.size : !written)) return CUBLAS_STATUS_INVALID_VALUE;
  if (size) __builtin_memcpy(value, field.address, size);
  if (written) *written = field.size;
  return CUBLAS_STATUS_SUCCESS;
}

#define __CROSSWARP_LT_FIND_FIELD(name, number, Type, member)                                                          \
  if (descriptor && attribute == (name)) field.address = (void *)&descriptor->member, field.size = sizeof(Type);
#define __CROSSWARP_DESCRIPTOR(name, Attribute, attributes)                                                            \
  __CROSSWARP_API struct __crosswarp_lt_field __crosswarp_field_of_##name(name##_t descriptor, int attribute) {        \
    struct __crosswarp_lt_field field = {NULL, 0};                                                                     \
    attributes(__CROSSWARP_LT_FIND_FIELD) return field;                                                                \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t name##SetAttribute(name##_t descriptor, Attribute attribute, const void *value,       \
                                                    size_t size) {                                                     \
    return __crosswarp_lt_set(__crosswarp_field_of_##name(descriptor, attribute), value, size);                        \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t name##GetAttribute(name##_t descriptor, Attribute attribute, void *value,             \
                                                    size_t size, size_t *written) {                                    \
    return __crosswarp_lt_get(__crosswarp_field_of_##name(descriptor, attribute), value, size, written);               \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t name##Destroy(name##_t descriptor) {                                                  \
    __crosswarp_free(descriptor);                                                                                      \
    return CUBLAS_STATUS_SUCCESS;                                                                                      \
  }
__CROSSWARP_LT_DESCRIPTORS(__CROSSWARP_DESCRIPTOR)
#undef __CROSSWARP_DESCRIPTOR

enum { __CROSSWARP_LT_DEFAULT_TYPE = -1 };

__CROSSWARP_API cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t layout, cudaDataType type, uint64_t rows,
                                                        uint64_t columns, int64_t step) {
  if (!layout) return CUBLAS_STATUS_INVALID_VALUE;
  __CROSSWARP_CLEAR(*layout);
  layout->type = (int32_t)type;
  layout->rows = rows;
  layout->columns = columns;
  layout->step = step;
  layout->batch_count = 1;
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasLtGroupedMatrixLayoutInit(cublasLtMatrixLayout_t layout, cudaDataType type,
                                                               int count, const void *rows, const void *columns,
                                                               const void *steps) {
  if (cublasLtMatrixLayoutInit(layout, type, 0, 0, 0)) return CUBLAS_STATUS_INVALID_VALUE;
  layout->batch_mode = CUBLASLT_BATCH_MODE_GROUPED, layout->batch_count = count;
  layout->row_list = rows, layout->column_list = columns, layout->step_list = steps;
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t matmul, cublasComputeType_t compute_type,
                                                      cudaDataType scale_type) {
  if (!matmul) return CUBLAS_STATUS_INVALID_VALUE;
  __CROSSWARP_CLEAR(*matmul);
  matmul->compute_type = (int32_t)compute_type;
  matmul->scale_type = (int32_t)scale_type;
  matmul->fill_mode = CUBLAS_FILL_MODE_FULL;
  matmul->epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  matmul->aux_type = matmul->bias_type = __CROSSWARP_LT_DEFAULT_TYPE;
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t preference) {
  if (!preference) return CUBLAS_STATUS_INVALID_VALUE;
  __CROSSWARP_CLEAR(*preference);
  preference->reductions = CUBLASLT_REDUCTION_SCHEME_MASK;
  preference->a_alignment = preference->b_alignment = preference->c_alignment = preference->d_alignment = 256;
  preference->implementations = ~(uint64_t)0;
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasLtEmulationDescInit(cublasLtEmulationDesc_t emulation) {
  if (!emulation) return CUBLAS_STATUS_INVALID_VALUE;
  __CROSSWARP_CLEAR(*emulation);
  emulation->special_values = CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT;
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasLtMatrixTransformDescInit(cublasLtMatrixTransformDesc_t transform,
                                                               cudaDataType scale_type) {
  if (!transform) return CUBLAS_STATUS_INVALID_VALUE;
  __CROSSWARP_CLEAR(*transform);
  transform->scale_type = (int32_t)scale_type;
  return CUBLAS_STATUS_SUCCESS;
}

#define __CROSSWARP_CREATE(name, signature)                                                                            \
  __CROSSWARP_API cublasStatus_t name##Create(name##_t *made __CROSSWARP_EACH(PARAMETER, signature)) {                 \
    if (!made) return CUBLAS_STATUS_INVALID_VALUE;                                                                     \
    *made = (name##_t)__builtin_malloc(sizeof **made);                                                                 \
    return *made ? name##Init(*made __CROSSWARP_EACH(GIVEN, signature)) : CUBLAS_STATUS_ALLOC_FAILED;                  \
  }
__CROSSWARP_CREATE(cublasLtMatrixLayout, (cudaDataType, type)(uint64_t, rows)(uint64_t, columns)(int64_t, step))
__CROSSWARP_CREATE(cublasLtMatmulDesc, (cublasComputeType_t, compute_type)(cudaDataType, scale_type))
__CROSSWARP_CREATE(cublasLtMatmulPreference, )
__CROSSWARP_CREATE(cublasLtEmulationDesc, )
__CROSSWARP_CREATE(cublasLtMatrixTransformDesc, (cudaDataType, scale_type))
#undef __CROSSWARP_CREATE

__CROSSWARP_API cublasStatus_t cublasLtGroupedMatrixLayoutCreate(cublasLtMatrixLayout_t *made, cudaDataType type,
                                                                 int count, const void *rows, const void *columns,
                                                                 const void *steps) {
  const cublasStatus_t status = cublasLtMatrixLayoutCreate(made, type, 0, 0, 0);
  return status ? status : cublasLtGroupedMatrixLayoutInit(*made, type, count, rows, columns, steps);
}
