#!/usr/bin/env bash
# The tools that other tests stand on fail when they should.
source tests/support/shell.sh
scratch=$TEST_TMPDIR/case.cu
support() { bash -euo pipefail "tests/support/$1.sh" "${@:2}"; }

printf '// RUN: echo 5%%%% \\\n// RUN: %%s\n' >"$scratch"
expect_output "5% $scratch" support run_lines "$scratch"
printf '// RUN: true\n// RUN: false | cat\n' >"$scratch"
expect_failure "RUN: false" support run_lines "$scratch"
: >"$scratch"
expect_failure "has no RUN line" support run_lines "$scratch"

expects() { printf '%s
' "$@" >"$scratch" && support expect_errors "$scratch" gfx942; }
expects 'int x = missing; // error: missing' '// error below: absent' 'int y = absent;'
expect_failure "no error on line 1" expects '// error: missing' 'int x = missing;'
expect_failure "names 'another'" expects 'int x = missing; // error: another'
expect_failure "not marked" expects 'int x = missing; // error: missing' 'int y = absent;'
expect_failure "not marked" expects 'int x = missing; int y = absent; // error: missing'

echo old >"$TEST_TMPDIR/page.md"
expect_failure "out of date" support page "$TEST_TMPDIR/page.md" echo new
support page page.md echo new --rewrite "$TEST_TMPDIR"
support page "$TEST_TMPDIR/page.md" echo new

expect_failure "6 FAILED TESTS" tests/toolchains/shim_test --gtest_also_run_disabled_tests

# A real GPU is used only if the program was built for it.
source toolchains/private/launch.sh
installed_gpus() { printf 'gfx_target_version %s\n' 0 90010 110001 120001 | gpu_names; }
expect_output $'gfx90a\ngfx1101\ngfx1201' installed_gpus
expect_output $'this machine\'s gfx1201\nprogram' launch false gfx942,gfx1201 echo program
expect_output "--arch gfx1100 -- program" launch echo gfx1100,gfx942 program
CROSSWARP_SIMULATE=gfx942 expect_output "simulated gfx942" launch echo gfx90a,gfx942 program
CROSSWARP_RUN_ON=simulator expect_output "simulated gfx90a" launch echo gfx90a program
CROSSWARP_RUN_ON=gpu expect_failure "must run on a GPU" launch echo gfx942 program
CROSSWARP_RUN_ON=gpu CROSSWARP_SIMULATE=gfx942 expect_output "this machine's gfx90a" launch false gfx90a,gfx942 echo program
