#!/bin/bash
# Each row of the table runs its own code and its generic target's, eight different GPUs at a time.
source tests/support/shell.sh
mapfile -t rows < <(awk -F '[(), ]+' '$1 == "GPU" && $2 !~ /generic/ { print $2, $5, $14 }' gpus/gpus.def)
((${#rows[@]})) || fail "gpus.def has no row that this test can read"
cd "$TEST_TMPDIR" || exit
source=$OLDPWD/tests/sim/every_gpu.cu

own=() generic=()
for gpu in $CROSSWARP_GPUS; do
  if [[ $gpu == *-generic ]]; then generic+=("--offload-arch=$gpu"); else own+=("--offload-arch=$gpu"); fi
done
cuda -O1 "${own[@]}" "$source" -o own
cuda -O1 "${generic[@]}" --offload-arch={gfx908,gfx90a} "$source" -o generic

for ((first = 0; first < ${#rows[@]}; first += 8)); do
  gpus=$(printf '%s\n' "${rows[@]:first:8}" | cut -d ' ' -f 1 | paste -s -d ,)
  crosswarp-sim --arch "$gpus" -- ./own >>own.log
  crosswarp-sim --arch "$gpus" -- ./generic >>generic.log
done
for row in "${rows[@]}"; do
  read -r gpu wave target <<<"$row"
  [[ $target != none ]] || target=$gpu
  expect_output "$gpu ran $gpu in waves of $wave" cat own.log
  expect_output "$gpu ran ${target//-/_} in waves of $wave" cat generic.log
done
expect_output "gfx1100 ran gfx11_generic" crosswarp-sim --arch gfx11-generic -- ./generic
(($(crosswarp-sim --arch gfx908,gfx1201 --devices 3 -- ./own | grep -c 'gfx1201 ran') == 2)) || fail "--devices did not fill up"
