#!/usr/bin/env bash
# Measures the first of the page's samples. No error may exceed its bound, or the figure that the page shows.
# usage: within_bounds.sh PROGRAM GPU
source tests/support/shell.sh

crosswarp-sim --arch "$2" -- "$1" 2000 >"$TEST_TMPDIR/now"
grep '^| `' docs/math-accuracy.md | paste -d '' "$TEST_TMPDIR/now" - | awk -F '|' -v gpu="$2" '
  $2 $3 $4 $5 != $9 $10 $11 $12 || (gpu == "gfx942" && ($6 + 0 > $13 + 0 || $7 + 0 > $14 + 0)) { print; stale = 1 }
  END { exit stale }' || fail "docs/math-accuracy.md is out of date: run ./dev docs //tests/math/accuracy:page"
