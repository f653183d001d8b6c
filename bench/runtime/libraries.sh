#!/usr/bin/env bash
# Measures what our headers add to the calls of AMD's math libraries, on ROCm 7.2 in the simulator.
# usage: ./dev exec bench/runtime/libraries.sh PREFIX
set -euo pipefail
prefix=$(realpath "$1") here=$(dirname "$0") work=$(mktemp -d) packages=()
trap 'rm -r "$work"' EXIT

for name in hipblas hipblaslt hipfft hipsolver hipsparse rocrand; do packages+=(--with "lib$name-dev"); done
clang++ -O2 -isystem "$prefix/include" -c "$here/libraries.cpp" -o "$work/libraries.o"
clang++ --config="$prefix/share/crosswarp/link.cfg" -Wl,--enable-new-dtags "$work/libraries.o" -o "$work/libraries"
"$here/../../dev" rocm 7.2 "${packages[@]}" "$prefix/bin/crosswarp-sim" --arch gfx90a --threads 1 --spin-limit 600 -- "$work/libraries"
