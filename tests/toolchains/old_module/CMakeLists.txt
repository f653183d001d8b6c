# A project from before CMake had the language CUDA.
cmake_minimum_required(VERSION 3.10...3.26)
project(old CXX)
find_package(CUDA 10.0 REQUIRED)
list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_75,code=sm_75 --use_fast_math)
cuda_add_executable(program ../program.cu OPTIONS -DUNUSED=1)
