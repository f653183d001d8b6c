# The benchmark runs one kernel with no peer, refuses bad arguments, and computes ratios from figures.
# shellcheck shell=bash
source tests/support/shell.sh
out=$TEST_TMPDIR/results
bench() { python3 -B -m tools.bench --out "$out" "$@"; }

expect_output '| scan ' bench --arch gfx942 scan
grep -q -E '^gfx942 scan warp crosswarp instructions [1-9]' "$out/figures.txt" || fail "no instructions were counted"
grep -q -E '^gfx942 scan warp crosswarp plugin_seconds 0\.0*[1-9]' "$out/figures.txt" || fail "the plugin was not timed"
grep -q s_endpgm "$out/gfx942/scan/crosswarp/code.s" || fail "no assembly"
grep -q 'scan (warp)' "$out/chart.svg" || fail "no chart"

expect_failure "no kernel or group 'scna'" bench scna
expect_failure "unknown GPU 'gfx9'" bench --arch gfx9 scan
expect_failure 'has no hip/hip_runtime.h' bench --hip "$out" scan
expect_failure 'scan FAILED on gfx942' bench --arch gfx942 scan -- --no-such-flag

summary=$(python3 -B <<'END' | tr -s ' '
from tools.bench.figures import Pair
from tools.bench.tables import write_tables
print(write_tables([
    Pair("gfx942", "a", "warp", {"instructions": 10}, {"instructions": 80}),
    Pair("gfx942", "b", "other", {"instructions": 20, "occupancy": 4}, {"instructions": 10, "occupancy": 8}),
]))
END
)
for row in 'primitives | 0.70 | 0.125' 'whole set | 0.85 | 0.500' '2.000 (b)' 'lower occupancy | none | b |'; do
  expect_output "$row" echo "$summary"
done
