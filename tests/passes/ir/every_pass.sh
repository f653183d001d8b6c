#!/usr/bin/env bash
# Each row of passes.def has a test here, which fails if its pass does not run.
source tests/support/shell.sh
passes=$(sed -n -E 's/^PASS\((\w+),.*/\1/p' plugin/passes.def)
[[ $passes ]] || fail "passes.def has no row that this test can read"
for pass in $passes; do
  test=tests/passes/ir/$pass.ll without=$TEST_TMPDIR/$pass.ll
  [[ -f $test ]] || fail "$test is missing"
  sed -E "/RUN:/s/crosswarp-${pass//_/-}(<O0>)?/verify/" "$test" >"$without"
  ! bash -euo pipefail tests/support/run_lines.sh "$without" >/dev/null 2>&1 || fail "$test passes without its pass"
done
