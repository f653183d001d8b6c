#!/usr/bin/env bash
# Checks that sources are ordinary CUDA. A cubin takes half the time of an object; ptxas still reads the inline PTX.
# usage: nvcc.sh SOURCES -- FLAGS
sources=()
while [[ $1 != -- ]]; do sources+=("$1") && shift; done
shift
for source in "${sources[@]}"; do
  "$NVCC" -cubin -arch=sm_80 -Xptxas -O0 -w -I. "$@" "$source" -o "$TEST_TMPDIR/out.cubin"
done
