#!/usr/bin/env bash
# The cache gives what a compile would, whatever has changed or gone wrong.
source tests/loadable/support.sh
folder=$CUDA_CACHE_PATH/crosswarp

# This clang counts its runs.
mkdir -p llvm/bin first second
printf '#!/bin/sh\necho >>"%s/runs"; exec "%s" "$@"\n' "$PWD" "$(command -v clang++)" >llvm/bin/clang++
chmod +x llvm/bin/clang++
export CROSSWARP_LLVM_PATH=$PWD/llvm
# usage: takes RUNS COMMAND...
takes() {
  : >runs && "${@:2}" >made
  (($(wc -l <runs) == $1)) || fail "line ${BASH_LINENO[0]}: clang ran $(wc -l <runs) times, not $1"
}
# A header as new as the compile is not trusted.
name_kernel() { echo "#define NAME $2" >"$1/name.h" && sleep 0.05; }
echo -e '#include <name.h>\nextern "C" __global__ void NAME(int *out) { *out = 5; }' >kernel.cu
# shellcheck disable=SC2120 # `takes` passes them.
build() { compile kernel.cu -Ifirst -Isecond "$@"; }

name_kernel second old
takes 1 build && cp made wanted
takes 0 build && cmp made wanted
[[ $(stat -c %a "$folder" "$folder"/*) == $'700\n600' ]] || fail "others can read the cache"
takes 1 build -DOTHER
CUDA_CACHE_DISABLE=1 takes 1 build
name_kernel second later && takes 1 build && expect_output ".entry later" cat made
name_kernel first run && takes 1 build && expect_output ".entry run" cat made

cp made kernel.ptx
takes 1 load module kernel.ptx
takes 0 load module kernel.ptx && expect_output "out: 5 " cat made
gpu=gfx1100 takes 1 load module kernel.ptx
CROSSWARP_OPTIONS=tuning=off takes 1 load module kernel.ptx
touch llvm/bin/clang++ && takes 1 load module kernel.ptx

rm -r "$folder" && takes 1 build
entry=$(echo "$folder"/*) size=$(stat -c %s "$entry")
for length in 0 3 $((size / 2)) $((size - 1)); do truncate -s "$length" "$entry" && takes 1 build && cmp made kernel.ptx; done
for place in 1 $((size / 2)) $((size - 100)); do
  printf '\xfe\xfd' | dd "of=$entry" bs=1 "seek=$place" conv=notrunc status=none
  takes 1 build && cmp made kernel.ptx
done

# The limit on a file's size kills the writer in the middle of the entry, which is its largest file.
rm "$entry" && (ulimit -f $((size / 1024 - 1)) && build >/dev/null 2>&1) && fail "the writer was not stopped"
compgen -G "$entry.*" >/dev/null || fail "the writer was stopped elsewhere"
takes 1 build && cmp made kernel.ptx

rm -r "$folder"
for i in 1 2 3 4 5 6; do build >"made.$i" & done
wait
for i in 1 2 3 4 5 6; do cmp "made.$i" kernel.ptx; done
takes 0 build

export CUDA_CACHE_MAXSIZE=$((size * 5 / 2))
for i in 1 2 3; do takes 1 build "-DNUMBER=$i" && takes 0 build && sleep 0.02; done
(($(cat "$folder"/* | wc -c) <= CUDA_CACHE_MAXSIZE)) || fail "the cache is over its limit"
takes 1 build -DNUMBER=1

chmod 777 "$folder" && takes 1 build -DNUMBER=1
