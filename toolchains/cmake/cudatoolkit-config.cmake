# Answers find_package(CUDAToolkit) with crosswarp's runtime. Libraries such as CUDA::cublas do not exist.
set(CUDAToolkit_INCLUDE_DIRS "${CROSSWARP_PREFIX}/include")
set(CUDAToolkit_BIN_DIR "${CROSSWARP_PREFIX}/bin")
set(CUDAToolkit_LIBRARY_DIR "${CROSSWARP_PREFIX}/lib")
set(CUDAToolkit_LIBRARY_ROOT "${CROSSWARP_PREFIX}")
set(CUDAToolkit_TARGET_DIR "${CROSSWARP_PREFIX}")
_crosswarp_add_runtime(CUDA::cuda_driver CUDA::cudart CUDA::cudart_static CUDA::nvToolsExt CUDA::nvtx3 CUDA::toolkit)
