#!/usr/bin/env bash
# On the host, the small float types give what NVIDIA's give.
source tests/support/shell.sh
out=$TEST_TMPDIR

# usage: results NAME INCLUDE_FOLDER
results() {
  clang++ -O1 -w -fno-strict-aliasing -I"$2" tests/device/math/host_types.cpp -o "$out/$1"
  "$out/$1" >"$out/$1.txt"
  [[ -s $out/$1.txt ]] || fail "$1 printed nothing"
}

results ours "$CROSSWARP_PREFIX/include"
results theirs "${NVCC%/*}/../include"
diff "$out/ours.txt" "$out/theirs.txt"
