#!/usr/bin/env bash
# The same workspace builds for NVIDIA, with nothing of ours in the program.
source tests/toolchains/workspace.sh
[[ -n $NVCC ]] || fail "this test needs NVIDIA's toolkit"
enter_example monorepo options

bazel build //app:app_amd //app:app_nvidia
needed() { llvm-readelf --needed-libs "bazel-bin/app/app_$1"; }
expect_output libamdhip64 needed amd
expect_output libcudart needed nvidia
symbols=$(llvm-nm bazel-bin/app/app_nvidia)
! grep -i -E 'crosswarp|_hip' <<<"$symbols" || fail "the NVIDIA program has code of ours"
expect_output "--cuda-gpu-arch=sm_86" compile_line //options:common --vendor=nvidia --@rules_cuda//cuda:compiler=clang
bazel build --nobuild --vendor=nvidia @cuda//:{cufft_static,nppi,nvml,nvptxcompiler,ptxas,nvvm_all_files}
bazel shutdown

enter_example xla_style crosstool daily
bazel build --vendor=nvidia //python:gpu_math.so //crosstool:flags_test.bin //daily:sign
expect_output libcudart llvm-readelf --needed-libs bazel-bin/python/gpu_math.so
# shellcheck disable=SC1003,SC2016 # It is the text of a macro.
expect_output 'a, b $c;\' llvm-strings bazel-bin/crosstool/flags_test.bin
bazel build --vendor=nvidia --@rules_cuda//cuda:compiler=clang //kernels:softmax_kernel
