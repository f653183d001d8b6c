#!/usr/bin/env bash
# Each dialect_*.cu compiles, and passes if it is a program.
source tests/support/shell.sh
for source in tests/conformance/dialect_*.cu; do
  if grep -q 'int main' "$source"; then
    cuda --offload-arch=gfx942 -O1 "$source" -o "$TEST_TMPDIR/program"
    crosswarp-sim --arch gfx942 -- "$TEST_TMPDIR/program" || fail "$source did not pass"
  else
    cuda --offload-arch=gfx942 -O1 -c "$source" -o "$TEST_TMPDIR/object.o"
  fi
done
