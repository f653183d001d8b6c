#!/usr/bin/env bash
# Each supported function is called by a test, and at least 85% of the runtime API is supported.
source tests/support/shell.sh
source tests/runtime/functions.sh

cat tests/runtime/*.{c,cu,h} tests/loadable/*.c tests/support/check.h | grep -oE '\bcu(da)?[A-Z]\w+\(' | tr -d '(' | LC_ALL=C sort -u >"$TEST_TMPDIR/called"
for prefix in cuda cu; do
  uncalled=$(supported_functions $prefix | LC_ALL=C comm -23 - "$TEST_TMPDIR/called")
  [[ -z $uncalled ]] || fail "no test calls:" "$uncalled"
done
yes=$(supported_functions cuda | wc -l) no=$(unsupported_functions cuda | grep -vc ^cudaGraphics)
((100 * yes >= 85 * (yes + no))) || fail "only $yes of $((yes + no)) runtime functions are supported"
