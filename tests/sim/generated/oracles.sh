#!/bin/bash
# usage: oracles.sh COMPARE DEVICE_LIBRARIES
# Links oracles.c with ROCm's device libraries, using stock clang alone, and checks it on every GPU.
compare=$1 libraries=$(dirname "${2%% *}")
flags=(-I. -w -O2 -ffp-contract=off -fno-math-errno tests/sim/generated/oracles.c)

for wave in 32 64; do
  clang -shared -fPIC --rtlib=compiler-rt -DWAVE="$wave" "${flags[@]}" -O0 -lm -o "$TEST_TMPDIR/host$wave.so"
done
for gpu in $CROSSWARP_GPUS; do
  wave=32 wide=off
  [[ $gpu != gfx9* ]] || wave=64 wide=on
  links=()
  for library in ockl ocml "oclc_isa_version_${gpu#gfx}" "oclc_wavefrontsize64_$wide" oclc_{daz_opt,finite_only,unsafe_math}_off oclc_correctly_rounded_sqrt_on; do
    links+=(-Xclang -mlink-builtin-bitcode -Xclang "$libraries/$library.bc")
  done
  clang --no-default-config --target=amdgcn-amd-amdhsa -mcpu="$gpu" -nogpulib -DWAVE="$wave" "${links[@]}" "${flags[@]}" \
    -mllvm -amdgpu-atomic-optimizer-strategy=DPP -o "$TEST_TMPDIR/$gpu"
  "$compare" "$TEST_TMPDIR/host$wave.so" "$TEST_TMPDIR/$gpu"
done
