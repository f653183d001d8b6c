#!/usr/bin/env bash
# What NVIDIA's compiler makes of features.cu runs as our build of it does.
source tests/loadable/support.sh

for flags in -O3 -G -lineinfo -rdc=true; do
  "$NVCC" -arch=compute_80 -include stdio.h $flags -ptx "$here/features.cu" -o features.ptx
  for gpu in gfx942 gfx1100; do expect_output "$features" load module features.ptx; done
done
