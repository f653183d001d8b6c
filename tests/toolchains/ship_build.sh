#!/usr/bin/env bash
# Builds the programs of ship.sh into $TEST_TMPDIR/shipped, with the ROCm that the environment chooses.
source tests/toolchains/workspace.sh
sources=$PWD/tests/toolchains prefix=$TEST_TMPDIR/prefix shipped=$TEST_TMPDIR/shipped
make_release "$TEST_TMPDIR/crosswarp.tar.gz"
enter_workspace "$TEST_TMPDIR/monorepo" http_archive "url = \"file://$TEST_TMPDIR/crosswarp.tar.gz\", strip_prefix = \"crosswarp\""
bazel run @crosswarp//toolchains/release:install -- "$prefix"
# The workspace's own C compiler, which is gcc, has renamed the driver's functions.
expect_output cuMemAlloc_v2 llvm-nm -D --defined-only "$prefix/toolkit/lib64/libcuda.so.1"
mkdir -p "$shipped/lib/crosswarp"
cp -r "$prefix/bin" "$shipped" && cp -r "$prefix/lib/crosswarp/sim" "$shipped/lib/crosswarp"

bazel build --gpus=gfx942 --compilation_mode=opt --@crosswarp//:release //app
cp bazel-bin/app/app "$shipped/by_bazel"

clang++ --no-default-config --config="$prefix/share/crosswarp/release/cuda.cfg" --offload-arch=gfx942 -O2 \
  "$sources/program.cu" -o "$shipped/by_config"

mkdir cmake && cp "$sources/program.cu" cmake
printf '%s\n' 'cmake_minimum_required(VERSION 3.24)' 'project(shipped CUDA)' 'add_executable(by_cmake program.cu)' \
  'install(TARGETS by_cmake DESTINATION .)' >cmake/CMakeLists.txt
cmake -G Ninja -S cmake -B cmake/build --toolchain "$prefix/share/crosswarp/toolchain.cmake" -DCROSSWARP_GPUS=gfx942 -DCROSSWARP_RELEASE=ON
cmake --build cmake/build
cmake --install cmake/build --prefix "$shipped"

# A program for this machine loads the chosen ROCm, though clang's folder has another, unless LD_LIBRARY_PATH has one.
clang++ --config="$prefix/share/crosswarp/cuda.cfg" --offload-arch=gfx942 -O2 "$sources/program.cu" -o local
loaded() { ldd local | sed -n -E 's/.*libamdhip64\S* => (.*) \(0x.*/\1/p'; }
hip=$(loaded)
[[ $(realpath "$hip") == "$(realpath "${CROSSWARP_ROCM_PATH:-$tools}")"/* ]] || fail "the program loads $hip"
mkdir other && ln -s "$hip" other
LD_LIBRARY_PATH=$PWD/other expect_output "$PWD/other/" loaded
