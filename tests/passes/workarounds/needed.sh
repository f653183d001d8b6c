#!/usr/bin/env bash
# Each work-around's reproducer passes with it, and fails without it on just the versions of LLVM that its file lists.
source tests/support/shell.sh
release=$(clang -dumpversion | cut -d. -f1) status=0

# usage: reproduce SOURCE [GPU FLAGS...]     With no GPU, it runs the RUN lines.
reproduce() {
  if [[ $# -eq 1 ]]; then
    bash -euo pipefail tests/support/run_lines.sh "$1"
  elif grep -q '^// RUN:' "$1"; then
    cuda --offload-arch="$2" "${@:3}" --cuda-device-only -S "$1" -o - | FileCheck "$1"
  else
    cuda --offload-arch="$2" "${@:3}" "$1" -o "$TEST_TMPDIR/program" &&
      timeout 60 crosswarp-sim --arch "$2" -- "$TEST_TMPDIR/program"
  fi
} >"$TEST_TMPDIR/log" 2>&1

for file in plugin/workarounds/*.c; do
  pass=$(sed -n -E 's/^bool (\w+)\(Unit.*/crosswarp-\1/p' "$file" | tr _ -)
  read -r -a reproducer <<<"$(sed -n 's|^// Reproducer: ||p' "$file")"
  versions=$(sed -n 's|^// Needed with LLVM: ||p' "$file")
  [[ $pass && $versions && ${#reproducer[@]} -gt 0 ]] || fail "$file lacks its versions or its reproducer"
  reproduce "${reproducer[@]}" || fail "${reproducer[*]} fails with $pass: $(<"$TEST_TMPDIR/log")"
  needed=no listed=no
  CCC_OVERRIDE_OPTIONS="# +-Xclang +-mllvm +-Xclang +-crosswarp-skip=$pass" reproduce "${reproducer[@]}" || needed=yes
  [[ " $versions " != *" $release "* ]] || listed=yes
  echo "$file with LLVM $release: needed $needed, listed $listed"
  [[ $needed == "$listed" ]] || status=1
done
exit "$status"
