#!/usr/bin/env bash
# The C adapters and CMake give the answers of option_cases.bzl. Each puts flags for the host in a place of its own.
# usage: same_translations.sh CASES PRINT_TRANSLATION
source tests/support/shell.sh
sorted() { xargs -n 1 <<<"$1" | sort | xargs; }

check() {
  [[ $expected != error:* ]] || { expect_failure "${expected#error: }" "$@" && return; }
  [[ $(sorted "$("$@" 2>&1)") == "$(sorted "$expected")" ]] || fail "'$*' gives '$("$@" 2>&1)', not '$expected'"
}

while IFS=$'\t' read -r options expected; do
  read -r -a words <<<"$options"
  check "$2" "${words[@]}"
  check cmake "-DOPTIONS=$options" -P tests/toolchains/print_translation.cmake
done <"$1"
