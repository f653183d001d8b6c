#!/usr/bin/env bash
# Compares the CPU time to compile a file that includes cuda_runtime.h with one that includes HIP's hip_runtime.h.
# usage: ./dev exec bench/runtime/include_time.sh PREFIX ROCM_INCLUDE_FOLDER
set -euo pipefail
prefix=$1 rocm=$2 work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
echo '#include <cuda_runtime.h>' >"$work/ours"
echo '#include <hip/hip_runtime.h>' >"$work/hip"

# The least of five runs.
milliseconds() {
  local TIMEFORMAT='%3U %3S'
  for _ in 1 2 3 4 5; do { time "$@" -w -O2 -c -o "$work/out.o" 2>&3; } 3>&2 2>&1 || exit; done |
    awk '{ print ($1 + $2) * 1000 }' | sort -n | head -1
}

# ROCm 6 needs a macro that newer clang no longer defines.
hip=(-D__HIP_PLATFORM_AMD__ -D__AMDGCN_WAVEFRONT_SIZE=64 -isystem "$rocm" "$work/hip")
printf '| language | ours, ms | HIP, ms |\n|---|---|---|\n'
for language in c c++; do
  ours=$(milliseconds clang -x $language -isystem "$prefix/include" "$work/ours")
  theirs=$(milliseconds clang -x $language "${hip[@]}")
  echo "| ${language^^} | $ours | $theirs |"
done
ours=$(milliseconds clang++ --config="$prefix/share/crosswarp/cuda.cfg" --offload-arch=gfx942 "$work/ours")
theirs=$(milliseconds clang++ -x hip --offload-arch=gfx942 -nogpulib --rocm-path="$rocm/.." --hip-version=6.3 "${hip[@]}")
echo "| CUDA or HIP, one GPU | $ours | $theirs |"
