#!/usr/bin/env bash
# What NVIDIA's compiler makes of features.cu runs as our build of it does.
source tests/loadable/support.sh

for flags in -O3 -G -lineinfo -rdc=true; do
  "$NVCC" -arch=compute_80 -include stdio.h $flags -ptx "$here/features.cu" -o features.ptx
  for gpu in gfx942 gfx1100; do expect_output "$features" load module features.ptx; done
done

cat >grid.cu <<'END'
#include <cooperative_groups.h>
extern "C" __global__ void run(int *out) {
  const auto grid = cooperative_groups::this_grid();
  out[7] = grid.is_valid();
  for (int round = 0; round < 3 && grid.is_valid(); round++) {
    atomicAdd(&out[round], round ? out[round - 1] : 1);
    grid.sync();
  }
}
END
"$NVCC" -arch=compute_80 -ptx grid.cu -o grid.ptx
for gpu in gfx942 gfx1100; do expect_output "out: 128 16384 2097152 0 0 0 0 1" load cooperative grid.ptx; done
expect_output "out: 0 0 0 0 0 0 0 0" load module grid.ptx
