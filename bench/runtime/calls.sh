#!/usr/bin/env bash
# Measures what our headers add to HIP's calls, in the simulator or, with --gpu, on this machine's AMD GPU.
# usage: ./dev exec bench/runtime/calls.sh PREFIX [GPU | --gpu]
set -euo pipefail
prefix=$1 here=$(dirname "$0") work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

arch=${2:-gfx942}
run=("$prefix/bin/crosswarp-sim" --arch "$arch" --threads 1 --)
if [[ $arch == --gpu ]]; then arch=native run=(); fi
clang -O2 -isystem "$prefix/include" -c "$here/hip_launch.c" -o "$work/hip_launch.o"
clang++ -nogpuinc -nogpulib --offload-arch="$arch" -O2 -c "$here/hip_symbols.hip" -o "$work/hip_symbols.o"
clang++ --config="$prefix/share/crosswarp/cuda.cfg" --offload-arch="$arch" -O2 -c "$here/calls.cu" -o "$work/calls.o"
clang++ --config="$prefix/share/crosswarp/link.cfg" "$work"/*.o -o "$work/calls"
"${run[@]}" "$work/calls"
