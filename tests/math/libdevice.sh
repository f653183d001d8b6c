#!/usr/bin/env bash
# The library defines every function of libdevice.txt with that signature, and the list is the toolkit's.
# usage: libdevice.sh BITCODE
source tests/support/shell.sh

signatures() {
  llvm-dis "$1" -o - | sed -n -E '/^define .*@__nv_/ {
    s/ (range|captures|initializes|nofpclass)\(([^()]|\([^()]*\))*\)//g
    s/ (noundef|zeroext|signext|readonly|readnone|writeonly|nocapture|returned|%[[:alnum:]_.]+)//g
    s/.* (\w+) @(\w+)(\([^)]*\)).*/\2\3 \1/p
  }' | LC_ALL=C sort
}

missing=$(LC_ALL=C comm -23 tests/math/libdevice.txt <(signatures "$1"))
[[ -z $missing ]] || fail "not defined, or with another signature:"$'\n'"$missing"
if [[ $NVCC ]]; then
  missing=$(LC_ALL=C comm -13 tests/math/libdevice.txt <(signatures "${NVCC%/*}/../nvvm/libdevice/libdevice.10.bc"))
  [[ -z $missing ]] || fail "in the toolkit but not in libdevice.txt:"$'\n'"$missing"
fi
