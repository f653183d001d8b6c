#!/bin/bash
# usage: oracles.sh COMPARE DEVICE_LIBRARIES
# Links oracles.c with ROCm's device libraries, using stock clang alone, and checks it on every GPU.
compare=$1 libraries=$(dirname "${2%% *}")

for gpu in $CROSSWARP_GPUS; do
  flags=(-I. -w -ffp-contract=off -fno-math-errno -DTARGET="$gpu" tests/sim/generated/oracles.c)
  clang -shared -fPIC --rtlib=compiler-rt "${flags[@]}" -lm -o "$TEST_TMPDIR/host.so"
  for library in ockl ocml; do flags+=(-Xclang -mlink-builtin-bitcode -Xclang "$libraries/$library.bc"); done
  clang --no-default-config --target=amdgcn-amd-amdhsa -mcpu="$gpu" -nogpulib -O2 "${flags[@]}" \
    -mllvm -amdgpu-atomic-optimizer-strategy=DPP -o "$TEST_TMPDIR/$gpu"
  "$compare" "$TEST_TMPDIR/host.so" "$TEST_TMPDIR/$gpu"
done
