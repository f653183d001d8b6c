# A project written for nvcc, with the habits of real ones. Nothing here names crosswarp.
cmake_minimum_required(VERSION 3.18)
project(habits LANGUAGES C CXX CUDA)
set(CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/modules")
find_package(CUDAToolkit 11.0 REQUIRED)

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_ARCHITECTURES 75-real 86 90)
string(APPEND CMAKE_CUDA_FLAGS " --expt-relaxed-constexpr -Xcompiler -DFROM_FLAGS,-Wall -Wno-deprecated-gpu-targets")
add_subdirectory(kernels)

add_executable(app main.cpp version.c)
target_compile_definitions(app PRIVATE TOOLKIT_MAJOR=${CUDAToolkit_VERSION_MAJOR} TOOLKIT_MINOR=${CUDAToolkit_VERSION_MINOR})
target_link_libraries(app PRIVATE kernels CUDA::cudart CUDA::cublas CUDA::cublasLt_static CUDA::curand
  CUDA::cufft CUDA::cusolver CUDA::cusparse_static)

enable_testing()
add_test(NAME app COMMAND app)
