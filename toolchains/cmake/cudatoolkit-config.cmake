# Answers find_package(CUDAToolkit) with crosswarp's headers. Libraries that they lack, such as CUDA::nppc, do not exist.
set(CUDAToolkit_INCLUDE_DIRS ${_CROSSWARP_INCLUDES})
set(CUDAToolkit_NVCC_EXECUTABLE "${_CROSSWARP_TOOLKIT}/bin/nvcc")
set(CUDAToolkit_BIN_DIR "${CROSSWARP_PREFIX}/bin")
set(CUDAToolkit_LIBRARY_DIR "${CROSSWARP_PREFIX}/lib")
set(CUDAToolkit_LIBRARY_ROOT "${CROSSWARP_PREFIX}")
set(CUDAToolkit_TARGET_DIR "${CROSSWARP_PREFIX}")
list(TRANSFORM _CROSSWARP_STUBS PREPEND CUDA:: OUTPUT_VARIABLE _crosswarp_targets)
_crosswarp_add_runtime(${_crosswarp_targets} CUDA::cuda_driver CUDA::nvml CUDA::nvtx3 CUDA::toolkit)
