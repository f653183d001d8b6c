// cuSOLVER's refactorisation, which hipSOLVER has under the same names. It works in the legacy stream.
#pragma once
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/solver/hipsolver.h>
#include <stdlib.h>

// clang-format off
typedef enum { CUSOLVERRF_RESET_VALUES_FAST_MODE_OFF, CUSOLVERRF_RESET_VALUES_FAST_MODE_ON } cusolverRfResetValuesFastMode_t;
typedef enum { CUSOLVERRF_MATRIX_FORMAT_CSR, CUSOLVERRF_MATRIX_FORMAT_CSC } cusolverRfMatrixFormat_t;
typedef enum { CUSOLVERRF_NUMERIC_BOOST_NOT_USED, CUSOLVERRF_NUMERIC_BOOST_USED } cusolverRfNumericBoostReport_t;
typedef enum { CUSOLVERRF_FACTORIZATION_ALG0, CUSOLVERRF_FACTORIZATION_ALG1, CUSOLVERRF_FACTORIZATION_ALG2 } cusolverRfFactorization_t;
typedef enum {
  CUSOLVERRF_TRIANGULAR_SOLVE_ALG1 = 1, CUSOLVERRF_TRIANGULAR_SOLVE_ALG2, CUSOLVERRF_TRIANGULAR_SOLVE_ALG3
} cusolverRfTriangularSolve_t;
typedef enum {
  CUSOLVERRF_UNIT_DIAGONAL_STORED_L, CUSOLVERRF_UNIT_DIAGONAL_STORED_U, CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L,
  CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_U
} cusolverRfUnitDiagonal_t;
// clang-format on

// The choices of algorithm tune NVIDIA's library, and are only kept.
typedef struct cusolverRfCommon {
  unsigned long long mark;
  void *amd;
  cusolverRfFactorization_t factorisation;
  cusolverRfTriangularSolve_t solve;
  cusolverRfResetValuesFastMode_t mode;
  cusolverRfUnitDiagonal_t diagonal;
} *cusolverRfHandle_t;

__CROSSWARP_API cusolverStatus_t cusolverRfCreate(cusolverRfHandle_t *made) {
  const cusolverStatus_t status = __crosswarp_solver_create((void *)made, sizeof **made);
  if (!status) (*made)->mark = __CROSSWARP_OWN_HANDLE, (*made)->solve = CUSOLVERRF_TRIANGULAR_SOLVE_ALG1;
  return status;
}

__CROSSWARP_API cusolverStatus_t cusolverRfDestroy(cusolverRfHandle_t handle) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  if (__crosswarp_is_foreign(handle)) return __CROSSWARP_HIPSOLVER(RfDestroy, handle);
  const cusolverStatus_t status = handle->amd ? __CROSSWARP_HIPSOLVER(RfDestroy, handle->amd) : CUSOLVER_STATUS_SUCCESS;
  __crosswarp_unmark(handle), __crosswarp_free(handle);
  return status;
}

__CROSSWARP_API cusolverStatus_t cusolverRfSetMatrixFormat(cusolverRfHandle_t handle, cusolverRfMatrixFormat_t format,
                                                           cusolverRfUnitDiagonal_t diagonal) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  if (format || (diagonal && diagonal != CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L))
    return __crosswarp_solver_refuse("factors other than in CSR with the diagonal of ones in L");
  if (__crosswarp_is_foreign(handle))
    return diagonal ? __crosswarp_solver_refuse("CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L with a handle of hipSOLVER")
                    : CUSOLVER_STATUS_SUCCESS;
  handle->diagonal = diagonal;
  return CUSOLVER_STATUS_SUCCESS;
}

__CROSSWARP_API cusolverStatus_t cusolverRfSetNumericProperties(cusolverRfHandle_t handle, double zero, double boost) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  if (__crosswarp_is_foreign(handle)) return __CROSSWARP_HIPSOLVER(RfSetNumericProperties, handle, zero, boost);
  return zero != 0 || boost != 0 ? __crosswarp_solver_refuse("a boost of small pivots in a refactorisation")
                                 : CUSOLVER_STATUS_SUCCESS;
}

__CROSSWARP_API void *__crosswarp_amd_refactoriser(cusolverStatus_t *status, cusolverRfHandle_t handle) {
  if (__crosswarp_is_foreign(handle)) return handle;
  if (!handle || !__crosswarp_usable())
    *status = CUSOLVER_STATUS_NOT_INITIALIZED;
  else if (!handle->amd)
    *status = __CROSSWARP_HIPSOLVER(RfCreate, &handle->amd);
  return handle ? handle->amd : NULL;
}

// For the functions that pass L as it is.
__CROSSWARP_API void *__crosswarp_amd_refactoriser_of_l(cusolverStatus_t *status, cusolverRfHandle_t handle) {
  if (!handle || __crosswarp_is_foreign(handle) || !handle->diagonal)
    return __crosswarp_amd_refactoriser(status, handle);
  *status = __crosswarp_solver_refuse(
      "CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L in cusolverRfSetupDevice or cusolverRfExtractSplitFactorsHost");
  return NULL;
}

// clang-format off
#define __CROSSWARP_RF_SETTING(name, is_valid, assignment, ...) \
  __CROSSWARP_HANDLE_SETTING(Rf##name, cusolverRfHandle_t, is_valid, assignment, __VA_ARGS__)
__CROSSWARP_RF_SETTING(GetMatrixFormat, format && diagonal,
  (*format = CUSOLVERRF_MATRIX_FORMAT_CSR, *diagonal = object->diagonal), cusolverRfMatrixFormat_t *format,
  cusolverRfUnitDiagonal_t *diagonal)
__CROSSWARP_RF_SETTING(GetNumericProperties, zero && boost, *zero = *boost = 0, double *zero, double *boost)
__CROSSWARP_RF_SETTING(GetNumericBoostReport, report, *report = CUSOLVERRF_NUMERIC_BOOST_NOT_USED, cusolverRfNumericBoostReport_t *report)
__CROSSWARP_RF_SETTING(SetAlgs, (unsigned)factorisation < 3 && (unsigned)solve - 1 < 3,
  (object->factorisation = factorisation, object->solve = solve), cusolverRfFactorization_t factorisation, cusolverRfTriangularSolve_t solve)
__CROSSWARP_RF_SETTING(GetAlgs, factorisation && solve, (*factorisation = object->factorisation, *solve = object->solve),
  cusolverRfFactorization_t *factorisation, cusolverRfTriangularSolve_t *solve)
__CROSSWARP_RF_SETTING(SetResetValuesFastMode, (unsigned)mode < 2, object->mode = mode, cusolverRfResetValuesFastMode_t mode)
__CROSSWARP_RF_SETTING(GetResetValuesFastMode, mode, *mode = object->mode, cusolverRfResetValuesFastMode_t *mode)

#define __CROSSWARP_RF(name, signature) \
  __CROSSWARP_API cusolverStatus_t cusolverRf##name(__CROSSWARP_PARAMETERS(signature)) { \
    cusolverStatus_t __status = CUSOLVER_STATUS_SUCCESS; \
    __CROSSWARP_EACH(CHECK, signature) \
    __crosswarp_note_default_stream(); \
    return __status ? __status : __CROSSWARP_HIPSOLVER(Rf##name, __CROSSWARP_ARGUMENTS(signature)); \
  }
#define __CROSSWARP_RF_HANDLE (cusolverRfHandle_t, handle, __crosswarp_amd_refactoriser)
#define __CROSSWARP_RF_MATRIX(x) (int, x##_nnz)(int *, x##_offsets)(int *, x##_indices)(double *, x##_values)
#define __CROSSWARP_RF_RESULT(x) (int *, x##_nnz)(int **, x##_offsets)(int **, x##_indices)(double **, x##_values)
#define __CROSSWARP_RF_ORDERS (int *, p)(int *, q)
#define __CROSSWARP_RF_L_HANDLE (cusolverRfHandle_t, handle, __crosswarp_amd_refactoriser_of_l)
#define __CROSSWARP_RF_SETUP (int, n) __CROSSWARP_RF_MATRIX(a) __CROSSWARP_RF_MATRIX(l) __CROSSWARP_RF_MATRIX(u) __CROSSWARP_RF_ORDERS
__CROSSWARP_RF(SetupDevice, __CROSSWARP_RF_SETUP __CROSSWARP_RF_L_HANDLE)
__CROSSWARP_RF(ResetValues, (int, n) __CROSSWARP_RF_MATRIX(a) __CROSSWARP_RF_ORDERS __CROSSWARP_RF_HANDLE)
__CROSSWARP_RF(Analyze, __CROSSWARP_RF_HANDLE)
__CROSSWARP_RF(Refactor, __CROSSWARP_RF_HANDLE)
__CROSSWARP_RF(AccessBundledFactorsDevice, __CROSSWARP_RF_HANDLE __CROSSWARP_RF_RESULT(m))
__CROSSWARP_RF(ExtractBundledFactorsHost, __CROSSWARP_RF_HANDLE __CROSSWARP_RF_RESULT(m))
__CROSSWARP_RF(ExtractSplitFactorsHost, __CROSSWARP_RF_L_HANDLE __CROSSWARP_RF_RESULT(l) __CROSSWARP_RF_RESULT(u))
__CROSSWARP_RF(Solve, __CROSSWARP_RF_HANDLE __CROSSWARP_RF_ORDERS (int, nrhs)(double *, work)(int, ldwork)(double *, x)(int, ldx))

// hipSOLVER wants L's diagonal stored.
__CROSSWARP_API cusolverStatus_t cusolverRfSetupHost(__CROSSWARP_PARAMETERS(__CROSSWARP_RF_SETUP), cusolverRfHandle_t handle) {
  cusolverStatus_t status = CUSOLVER_STATUS_SUCCESS;
  void *amd = __crosswarp_amd_refactoriser(&status, handle);
  double *values = NULL;
  if (status) return status;
  if (amd != handle && handle->diagonal) {
    if (__n < 1 || __l_nnz < 0 || !__l_offsets || (__l_nnz && (!__l_indices || !__l_values))) return CUSOLVER_STATUS_INVALID_VALUE;
    const size_t most = (size_t)__l_nnz + (size_t)__n;
    if (!(values = (double *)malloc(most * (sizeof(double) + sizeof(int)) + ((size_t)__n + 1) * sizeof(int)))) return CUSOLVER_STATUS_ALLOC_FAILED;
    int *indices = (int *)(values + most), *offsets = indices + most, count = 0;
    for (int row = 0, i = 0; row < __n; row++) {
      offsets[row] = count;
      for (; i < __l_offsets[row + 1] && i < __l_nnz; i++) indices[count] = __l_indices[i], values[count++] = __l_values[i];
      indices[count] = row, values[count++] = 1;
    }
    __l_nnz = offsets[__n] = count, __l_offsets = offsets, __l_indices = indices, __l_values = values;
  }
  __crosswarp_note_default_stream();
  status = __CROSSWARP_HIPSOLVER(RfSetupHost, __CROSSWARP_ARGUMENTS(__CROSSWARP_RF_SETUP), amd);
  free(values);
  return status;
}

#define __CROSSWARP_NO_RF_BATCH "hipSOLVER has no batches of refactorisations; use a handle for each matrix"
__CROSSWARP_SOLVER_LACKS(RfBatchSetupHost, __CROSSWARP_NO_RF_BATCH)
__CROSSWARP_SOLVER_LACKS(RfBatchResetValues, __CROSSWARP_NO_RF_BATCH)
__CROSSWARP_SOLVER_LACKS(RfBatchAnalyze, __CROSSWARP_NO_RF_BATCH)
__CROSSWARP_SOLVER_LACKS(RfBatchRefactor, __CROSSWARP_NO_RF_BATCH)
__CROSSWARP_SOLVER_LACKS(RfBatchSolve, __CROSSWARP_NO_RF_BATCH)
__CROSSWARP_SOLVER_LACKS(RfBatchZeroPivot, __CROSSWARP_NO_RF_BATCH)
// clang-format on
