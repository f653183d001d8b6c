#!/usr/bin/env bash
# Our library defines every function of libdevice.txt with that signature, or NVIDIA's defines no other.
# usage: libdevice.sh BITCODE|--toolkit
source tests/support/shell.sh

signatures() {
  llvm-dis "$1" -o - | sed -n -E '/^define .*@__nv_/ {
    s/ (range|captures|initializes|nofpclass)\(([^()]|\([^()]*\))*\)//g
    s/ (noundef|zeroext|signext|readonly|readnone|writeonly|nocapture|returned|%[[:alnum:]_.]+)//g
    s/.* (\w+) @(\w+)(\([^)]*\)).*/\2\3 \1/p
  }' | LC_ALL=C sort
}

if [[ $1 == --toolkit ]]; then
  missing=$(signatures "${NVCC%/*}/../nvvm/libdevice/libdevice.10.bc" | grep . | LC_ALL=C comm -13 tests/device/math/libdevice.txt -)
  [[ -z $missing ]] || fail "in the toolkit but not in libdevice.txt:"$'\n'"$missing"
else
  missing=$(signatures "$1" | LC_ALL=C comm -23 tests/device/math/libdevice.txt -)
  [[ -z $missing ]] || fail "not defined, or with another signature:"$'\n'"$missing"
fi
