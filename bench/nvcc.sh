#!/usr/bin/env bash
# Measures what the toolkit folder's nvcc adds to a compile, with a clang that does nothing.
# usage: bench/nvcc.sh PREFIX     Fails unless that is under 10 ms.
set -euo pipefail
nvcc=$(realpath "$1/toolkit/bin/nvcc") work=$(mktemp -d) rounds=500
trap 'rm -r "$work"' EXIT
mkdir "$work/bin" && ln -s "$(type -P true)" "$work/bin/clang++"
export CROSSWARP_LLVM_PATH=$work

options=(-std=c++17 -O3 -gencode "arch=compute_80,code=sm_80" -Xcompiler "-fPIC,-Wall" -MD -MF a.d -c a.cu -o a.o)
for ((i = 0; i < 100; i++)); do options+=("-I/project/include/$i" "-DOPTION_$i=1"); done

# Prints the microseconds of one run.
timed() {
  local start=${EPOCHREALTIME/[.,]/}
  for ((i = 0; i < rounds; i++)); do "$1" "${options[@]}"; done
  echo $(((${EPOCHREALTIME/[.,]/} - start) / rounds))
}

added=$(($(timed "$nvcc") - $(timed "$work/bin/clang++")))
echo "nvcc adds $added microseconds to a compile with ${#options[@]} arguments"
((added < 10000))
