#!/usr/bin/env bash
# CMake takes a toolkit folder for NVIDIA's, and one setting picks a release on each route.
source tests/support/shell.sh
sources=$PWD/tests/toolchains prefix=$TEST_TMPDIR/prefix
CROSSWARP_CALLER_FOLDER=$TEST_TMPDIR bash -eu toolchains/release/install.sh prefix
cd "$TEST_TMPDIR" || exit
export CUDA_HOME=$prefix/toolkit PATH=$prefix/toolkit/bin:$PATH CROSSWARP_GPUS=gfx1100 CXX=g++ CC=gcc
unset LD_LIBRARY_PATH
run() { crosswarp-sim --arch gfx1100 -- "$@"; }

cmake -G Ninja -S "$sources/cmake" -B language | tee log
expect_output "The CUDA compiler identification is NVIDIA 12.6.0" cat log
cmake --build language
expect_output "arch 860, options 1, version 1" run language/app

cmake -G Ninja -S "$sources/old_module" -B old
cmake --build old
expect_output "sum 496" run old/program

mkdir search && cat >search/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.24)
project(search CXX)
find_package(CUDAToolkit REQUIRED)
find_package(Thrust REQUIRED CONFIG PATHS ${CUDAToolkit_LIBRARY_DIR}/cmake NO_DEFAULT_PATH)
message("CUDA ${CUDAToolkit_VERSION} with Thrust ${Thrust_VERSION_MAJOR}")
END
expect_output "CUDA 12.6.0 with Thrust 2" cmake -G Ninja -S search -B search/12
PATH=$prefix/toolkit-13.1/bin:$PATH expect_output "CUDA 13.1.0 with Thrust 3" cmake -G Ninja -S search -B search/13

for toolkit in toolkit toolkit-13.0; do
  "$prefix/$toolkit/bin/nvcc" -rdc=true "$sources/relocatable_cub.cu" 2>warnings
  [[ ! -s warnings ]] || fail "$(cat warnings)"
  expect_output "sorted 2 5, least 2 2 2" run ./a.out
done
nvcc -rdc=true -w -DAS_USERS_THRUST "$sources/relocatable_cub.cu"
expect_output "sorted 2 5, least 2 2 2" run ./a.out

check=(-fsyntax-only --cuda-host-only "$sources/release.cu")
"$prefix/toolkit-12.0/bin/nvcc" -DEXPECTED=12000 -std=c++14 "${check[@]}"
"$prefix/toolkit-13.0/bin/nvcc" -DEXPECTED=13000 "${check[@]}"
clang++ "--config=$prefix/share/crosswarp/cuda-12.4.cfg" -DEXPECTED=12040 "${check[@]}"
read -r -a flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkgconf --cflags crosswarp-13.2)"
clang++ "${flags[@]}" -DEXPECTED=13020 "${check[@]}"
expect_output "#define CUDA_VERSION 12080" cat "$prefix/toolkit-12.8/include/cuda.h"
expect_output 12080 gcc -E -P "-I$prefix/toolkit-12.8/include" -imacros cuda_runtime_api.h -x c - <<<CROSSWARP_CUDA_VERSION
