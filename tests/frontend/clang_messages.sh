#!/usr/bin/env bash
# This clang still has each diagnostic that plugin/frontend looks for.
source tests/support/shell.sh
release=$(clang -dumpversion | cut -d. -f1) folder=$(dirname "$(clang -print-resource-dir)")/..
cat "$folder"/libclang-cpp.so."$release"* | tr '\0' '\n' | LC_ALL=C grep -a '^[ -~]\{5,\}$' >"$TEST_TMPDIR/formats"

clang -E -P -x c '-DFROM(first)=first 999' '-DUNTIL(last)=0 last' '-DALWAYS=0 999' '-DHINT(releases,text,...)=releases text@' \
  -DRECOVERED=HINT -DJUDGED=HINT plugin/frontend/clang_messages.def |
  tr '@' '\n' | sed -n -E 's/^ *([0-9]+ [0-9]+) "(.*)"$/\1 \2/p' >"$TEST_TMPDIR/rows"
[[ $(wc -l <"$TEST_TMPDIR/rows") == $(grep -c '^[A-Z]' plugin/frontend/clang_messages.def) ]] || fail "a row was not read"

# What the rows that clang puts together from parts look like when printed.
cat >"$TEST_TMPDIR/case.hip" <<'END'
#include <hip/hip_runtime.h>
END
cat >"$TEST_TMPDIR/calls.hip" <<'END'
void host();
int hipConfigureCall(int, int, int = 0, int = 0), __hipPushCallConfiguration(int, int, int = 0, int = 0);
__attribute__((global)) void kernel();
__attribute__((host, device)) void both() { host(); void (*taken)() = kernel; kernel<<<1, 1>>>(); }
__attribute__((device)) void device() { both(); }
void takes_address() { void (*taken)() = device; }
__attribute__((device)) void calls_host() { host(); }
namespace space {}
void space::undeclared() {}
END
for case in case calls; do
  for side in device host; do
    ! clang++ -x hip -nogpulib -nogpuinc -nostdinc "--cuda-$side-only" --offload-arch=gfx942 -fsyntax-only \
      "$TEST_TMPDIR/$case.hip" 2>>"$TEST_TMPDIR/formats" || fail "$case.hip compiled"
  done
done

while read -r first last text; do
  ((release < first || release > last)) || grep -a -q -F -- "$text" "$TEST_TMPDIR/formats" || fail "clang $release has no diagnostic '$text'"
done <"$TEST_TMPDIR/rows"
