// The functions of cuSPARSE that are not mapped. A call fails, after a warning that gives the way out.
#pragma once
#include <crosswarp/libraries/sparse/types.h>
#include <crosswarp/runtime/cudart/unsupported.h>

typedef struct bsrsm2Info *bsrsm2Info_t;
typedef struct cusparseColorInfo *cusparseColorInfo_t;
typedef struct pruneInfo *pruneInfo_t;
typedef struct cusparseSpMMOpPlan *cusparseSpMMOpPlan_t;

// clang-format off
#define __CROSSWARP_LACKS(name, advice) __CROSSWARP_REFUSE(cusparseStatus_t, cusparse##name, advice, CUSPARSE_STATUS_NOT_SUPPORTED)
#define __CROSSWARP_LACKS_REAL(name, advice) __CROSSWARP_LACKS(S##name, advice) __CROSSWARP_LACKS(D##name, advice)
#define __CROSSWARP_LACKS_ALL(name, advice) \
  __CROSSWARP_LACKS_REAL(name, advice) __CROSSWARP_LACKS(C##name, advice) __CROSSWARP_LACKS(Z##name, advice)
#define __CROSSWARP_LACKS_PRUNE(from, how) \
  __CROSSWARP_LACKS_REAL(prune##from##2csr##how##_bufferSizeExt, __CROSSWARP_FILTER) \
  __CROSSWARP_LACKS_REAL(prune##from##2csrNnz##how, __CROSSWARP_FILTER) \
  __CROSSWARP_LACKS_REAL(prune##from##2csr##how, __CROSSWARP_FILTER)
#define __CROSSWARP_FILTER "CUDA has deprecated it; filter the entries in a kernel"
#define __CROSSWARP_SQUARE_BLOCKS "use square blocks, with csr2bsr and bsr2csr"
#define __CROSSWARP_SPARSE_LOG "set ROCSPARSE_LAYER=1 for AMD's log"
__CROSSWARP_LACKS(CreateBsrsm2Info, "call cusparseSpSM_solve")
__CROSSWARP_LACKS(DestroyBsrsm2Info, "call cusparseSpSM_solve")
__CROSSWARP_LACKS(Xbsrsm2_zeroPivot, "call cusparseSpSM_solve")
__CROSSWARP_LACKS_ALL(bsrsm2_bufferSize, "call cusparseSpSM_solve")
__CROSSWARP_LACKS_ALL(bsrsm2_analysis, "call cusparseSpSM_solve")
__CROSSWARP_LACKS_ALL(bsrsm2_solve, "call cusparseSpSM_solve")
__CROSSWARP_LACKS_ALL(bsrxmv, "call bsrmv")
__CROSSWARP_LACKS_ALL(gemvi, "call cusparseScatter and cuBLAS's gemv")
__CROSSWARP_LACKS_ALL(gemvi_bufferSize, "call cusparseScatter and cuBLAS's gemv")
__CROSSWARP_LACKS(CreateColorInfo, "CUDA has deprecated it")
__CROSSWARP_LACKS(DestroyColorInfo, "CUDA has deprecated it")
__CROSSWARP_LACKS_ALL(csrcolor, "CUDA has deprecated it")
__CROSSWARP_LACKS(CreatePruneInfo, __CROSSWARP_FILTER)
__CROSSWARP_LACKS(DestroyPruneInfo, __CROSSWARP_FILTER)
__CROSSWARP_LACKS_PRUNE(Dense, )
__CROSSWARP_LACKS_PRUNE(Dense, ByPercentage)
__CROSSWARP_LACKS_PRUNE(Csr, )
__CROSSWARP_LACKS_PRUNE(Csr, ByPercentage)
__CROSSWARP_LACKS_ALL(nnz_compress, __CROSSWARP_FILTER)
__CROSSWARP_LACKS_ALL(csr2csr_compress, __CROSSWARP_FILTER)
__CROSSWARP_LACKS(Xcsr2gebsrNnz, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS(Xgebsr2gebsrNnz, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS_ALL(csr2gebsr, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS_ALL(csr2gebsr_bufferSize, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS_ALL(gebsr2csr, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS_ALL(gebsr2gebsc, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS_ALL(gebsr2gebsc_bufferSize, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS_ALL(gebsr2gebsr, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS_ALL(gebsr2gebsr_bufferSize, __CROSSWARP_SQUARE_BLOCKS)
__CROSSWARP_LACKS(SpMMOp, "it takes NVIDIA's LTO-IR; call cusparseSpMM")
__CROSSWARP_LACKS(SpMMOp_createPlan, "it takes NVIDIA's LTO-IR; call cusparseSpMM")
__CROSSWARP_LACKS(SpMMOp_destroyPlan, "it takes NVIDIA's LTO-IR; call cusparseSpMM")
__CROSSWARP_LACKS(LoggerForceDisable, __CROSSWARP_SPARSE_LOG)
__CROSSWARP_LACKS(LoggerOpenFile, __CROSSWARP_SPARSE_LOG)
__CROSSWARP_LACKS(LoggerSetCallback, __CROSSWARP_SPARSE_LOG)
__CROSSWARP_LACKS(LoggerSetFile, __CROSSWARP_SPARSE_LOG)
__CROSSWARP_LACKS(LoggerSetLevel, __CROSSWARP_SPARSE_LOG)
__CROSSWARP_LACKS(LoggerSetMask, __CROSSWARP_SPARSE_LOG)
// clang-format on
#undef __CROSSWARP_LACKS
#undef __CROSSWARP_LACKS_REAL
#undef __CROSSWARP_LACKS_ALL
#undef __CROSSWARP_LACKS_PRUNE
