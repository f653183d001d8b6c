// Which of AMD's libraries stand behind cuBLAS and cuBLASLt. Without hipBLASLt, hipBLAS serves both.
#pragma once
#include <crosswarp/libraries/blas/types.h>
#include <crosswarp/libraries/common/vendor.h>

enum __crosswarp_blas_library { __CROSSWARP_HIPBLAS, __CROSSWARP_HIPBLASLT, __CROSSWARP_BLAS_LIBRARIES };

__CROSSWARP_API const struct __crosswarp_vendor_library *
__crosswarp_blas_vendor(enum __crosswarp_blas_library library) {
  static const struct __crosswarp_vendor_library libraries[] = {
      {"CROSSWARP_HIPBLAS", "libhipblas.so.2", "libhipblas.so.3",
       "cuBLAS needs AMD's hipBLAS (the package hipblas, or Debian's libhipblas-dev), which could not be loaded"},
      {"CROSSWARP_HIPBLASLT", "libhipblaslt.so.0", "libhipblaslt.so.1",
       "a handle of AMD's hipBLASLt needs that library, which could not be loaded"}};
  return &libraries[library];
}

__CROSSWARP_API const struct __crosswarp_vendor_library *__crosswarp_rocsolver(void) {
  static const struct __crosswarp_vendor_library library = {
      "CROSSWARP_ROCSOLVER", "librocsolver.so.0", "librocsolver.so.0",
      "cuSOLVER needs AMD's rocSOLVER and hipBLAS (the package hipblas, or Debian's libhipblas-dev), which could not "
      "be loaded"};
  return &library;
}

__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_refuse(const char *what) {
  __crosswarp_say_once(what, "not supported with AMD's BLAS libraries");
  return CUBLAS_STATUS_NOT_SUPPORTED;
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_require(__crosswarp_any_function *function, void *library,
                                                        const char *name) {
  *function = __crosswarp_required_function(library, name);
  return *function ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}
