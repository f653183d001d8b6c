#!/usr/bin/env bash
# Runs clang, then lists the headers that no pass opened, so that Bazel does not rebuild when one of them changes.
# A depfile would not do: each pass writes over the last, and the host's misses what only device code includes.
# usage: compile.sh UNUSED_LIST HEADER_LIST CLANG ARGS...
set -eu
unused=$1 headers=$2
shift 2
trap 'rm -f "$unused.opened"' EXIT
: >"$unused.opened"
"$@" -Xclang -sys-header-deps -Xclang -header-include-file -Xclang "$unused.opened"
sort -u "$unused.opened" | xargs -r -d '\n' realpath -m -s --relative-to=. -- |
  { grep -v -x -F -f - "$headers" || [[ $? -eq 1 ]]; } >"$unused"
