# The benchmark runs one kernel with no peer, refuses bad arguments, and computes ratios from figures.
# shellcheck shell=bash
source tests/support/shell.sh
out=$TEST_TMPDIR/results
bench() { bash -euo pipefail bench/kernels/run.sh --out "$out" "$@"; }

expect_output '| scan ' bench --arch gfx942 scan
grep -q -E '^gfx942 scan warp crosswarp instructions [1-9]' "$out/figures.txt" || fail "no instructions were counted"
grep -q -E '^gfx942 scan warp crosswarp plugin_seconds 0\.0*[1-9]' "$out/figures.txt" || fail "the plugin was not timed"
grep -q s_endpgm "$out/gfx942/scan/crosswarp/code.s" || fail "no assembly"
grep -q 'scan (warp)' "$out/chart.svg" || fail "no chart"

expect_failure "no kernel or group 'scna'" bench scna
expect_failure "unknown GPU 'gfx9'" bench --arch gfx9 scan
expect_failure 'has no hip/hip_runtime.h' bench --hip "$out" scan
expect_failure 'scan FAILED on gfx942' bench --arch gfx942 scan -- --no-such-flag

summary=$(awk -f bench/kernels/support/figures.awk -f bench/kernels/support/report.awk <<'END' | tr -s ' '
gfx942 a warp crosswarp instructions 10
gfx942 a warp hip instructions 80
gfx942 b other crosswarp instructions 20
gfx942 b other hip instructions 10
gfx942 a warp crosswarp cycles_per_instruction 1
gfx942 a warp hip cycles_per_instruction 1
gfx942 b other crosswarp cycles_per_instruction 1
gfx942 b other hip cycles_per_instruction 1
gfx942 b other crosswarp occupancy 4
gfx942 b other hip occupancy 8
END
)
for row in 'primitives | 0.70 | 0.125' 'whole set | 0.85 | 0.500' '2.000 (b)' 'lower occupancy | none | b |'; do
  expect_output "$row" echo "$summary"
done
