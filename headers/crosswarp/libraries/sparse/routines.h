// Makes each row of routines.def a function that calls hipSPARSE, and has the descriptors that these take.
#pragma once
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/sparse/descriptors.h>
#include <cuComplex.h>

// hipSPARSE numbers its choices as cuSPARSE does, and throws an exception for any other number.
__CROSSWARP_API int __crosswarp_one_of_two(cusparseStatus_t *status, int choice) {
  __crosswarp_sparse_need(status, (unsigned)choice < 2);
  return choice;
}

__CROSSWARP_API int __crosswarp_one_of_three(cusparseStatus_t *status, int choice) {
  __crosswarp_sparse_need(status, (unsigned)choice < 3);
  return choice;
}

// Except here: it passes the number on to rocSPARSE, whose methods start at one.
__CROSSWARP_API int __crosswarp_gtsv_method(cusparseStatus_t *status, int method) {
  return __crosswarp_one_of_three(status, method) + 1;
}

__CROSSWARP_API cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *made) {
  return __crosswarp_sparse_create((void *)made, sizeof **made, NULL, 0, 1);
}

__CROSSWARP_API cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t descriptor) {
  if (descriptor) __CROSSWARP_SPARSE_DROP("hipsparseDestroyMatDescr", descriptor->amd);
  __crosswarp_free(descriptor);
  return CUSPARSE_STATUS_SUCCESS;
}

#define __CROSSWARP_PROPERTY(name, Type, field, count)                                                                 \
  __CROSSWARP_API cusparseStatus_t cusparseSetMat##name(cusparseMatDescr_t descriptor, Type value) {                   \
    if (!descriptor || (unsigned)value >= (count)) return CUSPARSE_STATUS_INVALID_VALUE;                               \
    descriptor->field = (int)value;                                                                                    \
    __CROSSWARP_SPARSE_DROP("hipsparseDestroyMatDescr", descriptor->amd);                                              \
    return CUSPARSE_STATUS_SUCCESS;                                                                                    \
  }                                                                                                                    \
  __CROSSWARP_API Type cusparseGetMat##name(cusparseMatDescr_t descriptor) {                                           \
    return (Type)(descriptor ? descriptor->field : 0);                                                                 \
  }
__CROSSWARP_PROPERTY(Type, cusparseMatrixType_t, type, 4)
__CROSSWARP_PROPERTY(FillMode, cusparseFillMode_t, fill, 2)
__CROSSWARP_PROPERTY(DiagType, cusparseDiagType_t, diagonal, 2)
__CROSSWARP_PROPERTY(IndexBase, cusparseIndexBase_t, base, 2)
#undef __CROSSWARP_PROPERTY

__CROSSWARP_API void *__crosswarp_amd_descriptor(cusparseStatus_t *status, cusparseMatDescr_t ours) {
  if (!__crosswarp_sparse_need(status, ours != NULL)) return NULL;
  void *kept = __atomic_load_n(&ours->amd, __ATOMIC_ACQUIRE), *made = NULL;
  if (kept) return kept;
  __CROSSWARP_HIPSPARSE(status, CreateMatDescr, &made);
  __CROSSWARP_HIPSPARSE(status, SetMatType, made, ours->type);
  __CROSSWARP_HIPSPARSE(status, SetMatFillMode, made, ours->fill);
  __CROSSWARP_HIPSPARSE(status, SetMatDiagType, made, ours->diagonal);
  __CROSSWARP_HIPSPARSE(status, SetMatIndexBase, made, ours->base);
  if (!*status && __atomic_compare_exchange_n(&ours->amd, &kept, made, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return made;
  __CROSSWARP_SPARSE_DROP("hipsparseDestroyMatDescr", made);
  return kept;
}

// rocSPARSE keeps the addresses of a boost's numbers, so those on the host are copied into the analysis.
#define __CROSSWARP_ANALYSIS(kind, Kind)                                                                               \
  typedef struct kind##Info {                                                                                          \
    void *amd;                                                                                                         \
    double tolerance, boost[2];                                                                                        \
  } *kind##Info_t;                                                                                                     \
  __CROSSWARP_API cusparseStatus_t cusparseCreate##Kind##Info(kind##Info_t *made) {                                    \
    return __crosswarp_sparse_create((void *)made, sizeof **made, NULL, 0, 1);                                         \
  }                                                                                                                    \
  __CROSSWARP_API cusparseStatus_t cusparseDestroy##Kind##Info(kind##Info_t info) {                                    \
    if (info) __CROSSWARP_SPARSE_DROP("hipsparseDestroy" #Kind "Info", info->amd);                                     \
    __crosswarp_free(info);                                                                                            \
    return CUSPARSE_STATUS_SUCCESS;                                                                                    \
  }                                                                                                                    \
  __CROSSWARP_API void *__crosswarp_amd_##kind(cusparseStatus_t *status, kind##Info_t info) {                          \
    if (!__crosswarp_sparse_need(status, info != NULL)) return NULL;                                                   \
    if (!info->amd) __CROSSWARP_HIPSPARSE(status, Create##Kind##Info, &info->amd);                                     \
    return info->amd;                                                                                                  \
  }
__CROSSWARP_ANALYSIS(csric02, Csric02)
__CROSSWARP_ANALYSIS(bsric02, Bsric02)
__CROSSWARP_ANALYSIS(csrilu02, Csrilu02)
__CROSSWARP_ANALYSIS(bsrilu02, Bsrilu02)
__CROSSWARP_ANALYSIS(bsrsv2, Bsrsv2)
__CROSSWARP_ANALYSIS(csru2csr, Csru2csr)
#undef __CROSSWARP_ANALYSIS

#define __CROSSWARP_BOOST(letter, kind, T)                                                                             \
  __CROSSWARP_API cusparseStatus_t cusparse##letter##kind##_numericBoost(                                              \
      cusparseHandle_t handle, kind##Info_t info, int is_on, double *tolerance, __typeof__(T) *boost) {                \
    __CROSSWARP_SPARSE_OWN(handle, deputy);                                                                            \
    if (info && tolerance && boost && !handle->pointer_mode) {                                                         \
      tolerance = (double *)__builtin_memcpy(&info->tolerance, tolerance, sizeof *tolerance);                          \
      boost = (__typeof__(boost))__builtin_memcpy(info->boost, boost, sizeof *boost);                                  \
    }                                                                                                                  \
    __CROSSWARP_SPARSE_CALL(handle, info,                                                                              \
                            __CROSSWARP_HIPSPARSE(&status, letter##kind##_numericBoost, handle->amd,                   \
                                                  __crosswarp_amd_##kind(&status, info), is_on, tolerance, boost));    \
  }
#define __CROSSWARP_BOOSTS(kind)                                                                                       \
  __CROSSWARP_BOOST(S, kind, float)                                                                                    \
  __CROSSWARP_BOOST(D, kind, double)                                                                                   \
  __CROSSWARP_BOOST(C, kind, cuComplex) __CROSSWARP_BOOST(Z, kind, cuDoubleComplex)
__CROSSWARP_BOOSTS(csrilu02)
__CROSSWARP_BOOSTS(bsrilu02)
#undef __CROSSWARP_BOOSTS
#undef __CROSSWARP_BOOST

#define __CROSSWARP_SPARSE_ROUTINE(name, uses_buffer, signature)                                                       \
  __CROSSWARP_API cusparseStatus_t cusparse##name(cusparseHandle_t __handle __CROSSWARP_EACH(PARAMETER, signature)) {  \
    __CROSSWARP_SPARSE_OWN(__handle, __deputy);                                                                        \
    cusparseStatus_t __status = __crosswarp_sparse_begin(__handle);                                                    \
    __CROSSWARP_EACH(CHECK, signature)                                                                                 \
    if (uses_buffer) __crosswarp_sparse_claim_buffer(&__status, __handle);                                             \
    __CROSSWARP_HIPSPARSE(&__status, name, __handle->amd __CROSSWARP_EACH(ARGUMENT, signature));                       \
    return __crosswarp_sparse_end(__handle, __status);                                                                 \
  }
#include <crosswarp/libraries/sparse/routines.def>
#undef __CROSSWARP_SPARSE_ROUTINE
