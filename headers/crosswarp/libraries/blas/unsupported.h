// The functions of cuBLAS that hipBLAS lacks. A call to a routine fails, after a warning that gives the way out.
#pragma once
#include <crosswarp/libraries/blas/library.h>
#include <crosswarp/runtime/cudart/unsupported.h>

__CROSSWARP_API cublasStatus_t cublasLoggerConfigure(int is_on, int to_stdout, int to_stderr, const char *file) {
  (void)to_stdout, (void)to_stderr, (void)file;
  return is_on ? __crosswarp_blas_refuse("cuBLAS's log (set ROCBLAS_LAYER=1 for AMD's)") : CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasSetLoggerCallback(cublasLogCallback callback) {
  return cublasLoggerConfigure(callback != NULL, 0, 0, NULL);
}

__CROSSWARP_API cublasStatus_t cublasGetLoggerCallback(cublasLogCallback *callback) {
  if (!callback) return CUBLAS_STATUS_INVALID_VALUE;
  *callback = NULL;
  return CUBLAS_STATUS_SUCCESS;
}

// clang-format off
#define __CROSSWARP_LACKS(name, advice) __CROSSWARP_REFUSE(cublasStatus_t, cublas##name, "hipBLAS lacks it; " advice, CUBLAS_STATUS_NOT_SUPPORTED)
#define __CROSSWARP_LACKS_WIDE(name, advice) __CROSSWARP_LACKS(name, advice) __CROSSWARP_LACKS(name##_64, advice)
#define __CROSSWARP_LACKS_ALL(name, advice) \
  __CROSSWARP_LACKS(S##name, advice) __CROSSWARP_LACKS(D##name, advice) \
  __CROSSWARP_LACKS(C##name, advice) __CROSSWARP_LACKS(Z##name, advice)
__CROSSWARP_LACKS_WIDE(AsumEx, "call the routine for one type")
__CROSSWARP_LACKS_WIDE(CopyEx, "call the routine for one type")
__CROSSWARP_LACKS_WIDE(SwapEx, "call the routine for one type")
__CROSSWARP_LACKS_WIDE(IamaxEx, "call the routine for one type")
__CROSSWARP_LACKS_WIDE(IaminEx, "call the routine for one type")
__CROSSWARP_LACKS_WIDE(RotmEx, "call the routine for one type")
__CROSSWARP_LACKS(RotgEx, "call the routine for one type")
__CROSSWARP_LACKS(RotmgEx, "call the routine for one type")
__CROSSWARP_LACKS_WIDE(HSHgemvBatched, "call cublasGemmBatchedEx with one column")
__CROSSWARP_LACKS_WIDE(HSSgemvBatched, "call cublasGemmBatchedEx with one column")
__CROSSWARP_LACKS_WIDE(TSTgemvBatched, "call cublasGemmBatchedEx with one column")
__CROSSWARP_LACKS_WIDE(TSSgemvBatched, "call cublasGemmBatchedEx with one column")
__CROSSWARP_LACKS_WIDE(HSHgemvStridedBatched, "call cublasGemmStridedBatchedEx with one column")
__CROSSWARP_LACKS_WIDE(HSSgemvStridedBatched, "call cublasGemmStridedBatchedEx with one column")
__CROSSWARP_LACKS_WIDE(TSTgemvStridedBatched, "call cublasGemmStridedBatchedEx with one column")
__CROSSWARP_LACKS_WIDE(TSSgemvStridedBatched, "call cublasGemmStridedBatchedEx with one column")
__CROSSWARP_LACKS_ALL(matinvBatched, "call getrfBatched and getriBatched")
__CROSSWARP_LACKS(SetFixedPointEmulationMantissaBitCountPointer, "nothing is emulated, so leave the call out")
__CROSSWARP_LACKS(GetFixedPointEmulationMantissaBitCountPointer, "nothing is emulated, so leave the call out")
__CROSSWARP_LACKS(Uint8gemmBias, "call cublasGemmEx")
// clang-format on
#undef __CROSSWARP_LACKS
#undef __CROSSWARP_LACKS_WIDE
#undef __CROSSWARP_LACKS_ALL
