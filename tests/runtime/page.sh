#!/usr/bin/env bash
# Prints docs/runtime-functions.md.
source tests/runtime/functions.sh

section() {
  local supported unsupported yes all graphics
  supported=$(supported_functions "$2") unsupported=$(unsupported_functions "$2")
  yes=$(wc -l <<<"$supported") graphics=$(grep -c "^$2Graphics" <<<"$unsupported")
  all=$((yes + $(wc -l <<<"$unsupported") - graphics))
  printf '\n## %s\n\n%d of %d functions (%d%%) are supported, leaving aside the %d for graphics interop.\n\n' \
    "$1" "$yes" "$all" $((100 * yes / all)) "$graphics"
  printf '| function | supported |\n|---|---|\n'
  printf '%s\n' "${supported//$'\n'/$'\tyes\n'}"$'\tyes' "${unsupported//$'\t'/$'\tno: '}" | LC_ALL=C sort |
    sed -E $'s/(.*)\t(.*)/| `\\1` | \\2 |/'
}

cat <<'TEXT'
# Runtime and driver functions

Every function of CUDA 12.9's runtime and driver APIs. A call to one that is not supported draws a warning with the reason below, and fails if it runs. [runtime.md](runtime.md) says where a supported one differs from CUDA.

`./dev docs` generates this page from the headers.
TEXT
section "Runtime API" cuda
section "Driver API" cu
