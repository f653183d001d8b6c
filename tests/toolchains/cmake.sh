#!/usr/bin/env bash
# A project written for nvcc builds with only the toolchain file added.
source tests/support/shell.sh
project=$PWD/tests/toolchains/cmake
cd "$TEST_TMPDIR" || exit
ln -s "$CROSSWARP_PREFIX" "a prefix"
export CROSSWARP_SIMULATE=gfx1100
configure() { cmake -G Ninja --toolchain "$PWD/a prefix/share/crosswarp/toolchain.cmake" "$@"; }

configure -S "$project" -B build -DCROSSWARP_GPUS=gfx1100 -DCMAKE_CUDA_FLAGS="--use_fast_math -Xcompiler -ffast-math" \
  -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build build
expect_output "arch 860, options 1, version 1" ctest --test-dir build --verbose
expect_output "-DCROSSWARP_USE_FAST_MATH -Xarch_host -ffast-math" grep kernel.cu build/compile_commands.json
expect_failure "unknown GPU 'gfx9999'" configure -S "$project" -B unknown -DCROSSWARP_GPUS="gfx942;gfx9999"
expect_failure "was built for clang" configure -S "$project" -B mismatch -DCROSSWARP_CLANG="$(type -P gcc)"

# A project with no other language, a shared library, checks at configure time, a system folder and options in each spelling.
mkdir only && cp "$project/../program.cu" "$project/kernels/device.cu" only
cat >only/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.19)
project(only CUDA)
include(CheckSourceCompiles)
check_source_compiles(CUDA "__global__ void kernel() {} int main() { kernel<<<1, 1>>>(); }" HAS_KERNELS)
if(NOT HAS_KERNELS)
  message(FATAL_ERROR "try_compile failed")
endif()
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -gencode arch=compute_75,code=sm_75 --default-stream per-thread")
find_package(OpenMP REQUIRED)
set(CMAKE_CUDA_ARCHITECTURES "")
add_library(shared SHARED device.cu)
file(WRITE ${CMAKE_BINARY_DIR}/own/gtest/gtest.h "#define OWN_COPY")
file(WRITE ${CMAKE_BINARY_DIR}/own.cu "#include <gtest/gtest.h>\n#ifndef OWN_COPY\n#error\n#endif\n")
target_sources(shared PRIVATE ${CMAKE_BINARY_DIR}/own.cu)
target_include_directories(shared SYSTEM PRIVATE /usr/include ${CMAKE_BINARY_DIR}/own)
target_link_libraries(shared PRIVATE OpenMP::OpenMP_CUDA)
add_executable(program program.cu)
find_library(CURAND curand HINTS /usr/local/cuda/lib64 REQUIRED)
find_path(NVIDIA_HEADERS nvPTXCompiler.h HINTS /usr/local/cuda PATH_SUFFIXES include NO_DEFAULT_PATH)
if(NVIDIA_HEADERS OR NOT CURAND MATCHES "crosswarp/stubs")
  message(FATAL_ERROR "NVIDIA's toolkit was found")
endif()
target_link_libraries(program shared cudart cublas -lcublasLt ${CURAND})
set_source_files_properties(program.cu PROPERTIES COMPILE_OPTIONS "--fmad=false;-Werror;-G;${EXTRA}")
END
configure -S only -B only/build -DCROSSWARP_GPUS=gfx1100 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build only/build
expect_output "sum 496" crosswarp-sim --arch gfx1100 -- only/build/program
for flag in -DCROSSWARP_CUDA_ARCH=750 -DCUDA_API_PER_THREAD_DEFAULT_STREAM "-ffp-contract=off -Werror -Xarch_device -O0"; do
  expect_output "$flag" grep program.cu only/build/compile_commands.json
done
configure -S only -B only/build -DEXTRA=--no-such-option
expect_failure "'--no-such-option'" cmake --build only/build

# A program in plain C++, linked by the host's compiler, that reaches CUDA only through a shared library.
cp -r "$project/../shared_library" .
configure -S shared_library -B shared_library/build -DCROSSWARP_GPUS=gfx1100 -DCMAKE_CXX_COMPILER=g++
cmake --build shared_library/build
expect_output "answer 42" crosswarp-sim --arch gfx1100 -- shared_library/build/program

# A chosen release with its CCCL, the system's folders passed back, a flag that fixes the data layout, and the old module.
mkdir release && cp "$project/../release.cu" release
cat >release/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.24)
project(release CXX CUDA)
find_package(CUDAToolkit 12.4 EXACT REQUIRED)
find_package(CCCL 2 REQUIRED CONFIG)
find_path(THRUST thrust/version.h HINTS ${CUDAToolkit_INCLUDE_DIRS} REQUIRED)
message("Thrust is in ${THRUST}")
set(CMAKE_CUDA_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_CUDA_IMPLICIT_INCLUDE_DIRECTORIES})
add_library(release OBJECT release.cu)
target_compile_options(release PRIVATE -Xcompiler=-m64 -DEXPECTED=12040)
if(CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA OR CMAKE_CUDA_COMPILER_ID STREQUAL Clang)
endif()
END
configure -S release -B release/build -DCROSSWARP_GPUS=gfx1100 -DCROSSWARP_CUDA_VERSION=12.4 >log 2>&1 || fail "$(<log)"
expect_output "Thrust is in $PWD/a prefix/lib/crosswarp/cccl-2/include" cat log
[[ $(grep -c 'CMake Warning' log) == 1 ]] || fail "the test of the compiler's ID did not draw one warning: $(<log)"
cmake --build release/build
expect_failure "CROSSWARP_CUDA_VERSION is '11.8'" configure -S release -B release/old -DCROSSWARP_CUDA_VERSION=11.8

configure -S "$project/../old_module" -B old -DCROSSWARP_GPUS=gfx1100 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build old
expect_output "sum 496" crosswarp-sim --arch gfx1100 -- old/program
expect_output -DCROSSWARP_CUDA_ARCH=750 cat old/compile_commands.json
