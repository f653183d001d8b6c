# Helpers for shell tests.
# shellcheck shell=bash

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

# clang++ for CUDA sources, with the root of the checkout on the include path.
cuda() { clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg" -I"$TEST_SRCDIR/$TEST_WORKSPACE" "$@"; }

# usage: expect_output TEXT COMMAND...     The command must succeed and print the text.
expect_output() {
  local output
  output=$("${@:2}" 2>&1) || fail "'${*:2}' failed:"$'\n'"$output"
  [[ $output == *"$1"* ]] || fail "'${*:2}' did not print '$1':"$'\n'"$output"
}

# usage: expect_failure TEXT COMMAND...    The command must fail and print the text.
expect_failure() {
  local output
  if output=$("${@:2}" 2>&1); then fail "'${*:2}' succeeded:"$'\n'"$output"; fi
  [[ $output == *"$1"* ]] || fail "'${*:2}' did not print '$1':"$'\n'"$output"
}
