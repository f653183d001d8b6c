# Keeps the results in $work, and writes them as the report. Sourced by report.sh.
# shellcheck shell=bash
: "${work:?}" "${out:?}" "${gpu:?}" "${simulated:?}" "${checkout?}" "${root:?}"
touch "$work"/{facts,tests,bench,failures}

as_pattern() { sed 's/[][\\.*^$+?(){}|/]/\\&/g' <<<"$1"; }

# Prints a sed script that takes out whatever names the user, the machine or their folders.
privacy_rules() {
  local place path word edge='[^[:alnum:]]'
  for place in "work=$work" "crosswarp=$CROSSWARP_PREFIX" "checkout=$root" "checkout=$CROSSWARP_RECIPE_ROOT" \
    "tools=${CONDA_PREFIX:-}" "cache=${CROSSWARP_CACHE:-}" "checkout=$checkout" "tmp=${TMPDIR:-}" "home=${HOME:-}"; do
    [[ ${place#*=} == /?* ]] || continue
    for path in "${place#*=}" "$(realpath -m -- "${place#*=}")"; do
      printf 's/%s(%s|$)/<%s>\\1/g\n' "$(as_pattern "${path%/}")" "$edge" "${place%%=*}"
    done
  done
  echo 's/\/(home|Users)\/[^/ ]+/<home>/g'
  word=$(uname -n)
  for word in "$word" "${word%%.*}" "$(id -u -n 2>/dev/null)" "${USER:-}" "${SUDO_USER:-}"; do
    # Twice, since two names in a row share an edge.
    for _ in 1 2; do
      [[ -z $word ]] || printf 's/(^|%s)%s(%s|$)/\\1<name>\\2/gI\n' "$edge" "$(as_pattern "$word")" "$edge"
    done
  done
}
privacy_rules >"$work/privacy.sed"

anonymous() { LC_ALL=C tr -d '\000-\010\013-\037' | LC_ALL=C sed -E -f "$work/privacy.sed"; }

add_facts() { anonymous | sed 's/^/- /' >>"$work/facts"; }

# usage: add_row TABLE PROGRAM VARIANT RESULT [MICROSECONDS]
add_row() {
  echo "| $2 | $3 | $4 |${5:+ $5 |}" >>"$work/$1"
  echo "$2 $3: $4${5:+ $5}" >&2
}

# usage: add_output TITLE     The start and the end of the last step's output.
add_output() {
  printf '\n### %s\n\n' "$1"
  anonymous <"$work/output" | awk '
    { $0 = "    " substr($0, 1, 400) }
    NR <= 60 { print; next }
    { last[NR % 20] = $0 }
    END {
      if (!NR) print "    (no output)"
      if (NR > 80) print "    (" NR - 80 " lines left out)"
      for (i = NR > 80 ? NR - 19 : 61; i <= NR; i++) print last[i % 20]
    }'
} >>"$work/failures"

count_rows() { cat "$work"/{tests,bench} | grep -c -E "^\|[^|]*\|[^|]*\| $1" || true; }

summary() { echo "$(count_rows pass) passed, $(count_rows FAIL) failed, $(count_rows skipped) skipped"; }

print_page() {
  if [[ $simulated == true ]]; then
    printf '# crosswarp report: SIMULATED %s\n\nNo GPU ran these programs, and nothing was timed.\n' "$gpu"
  elif [[ $gpu == sm_* ]]; then
    printf "# crosswarp report: %s\n\nThis is a reference run with NVIDIA's nvcc and runtime.\n" "$gpu"
  else
    printf '# crosswarp report: %s\n' "$gpu"
  fi
  printf '\n%s: %s.\n\n' "$1" "$(summary)"
  cat "$work/facts"
  [[ ! -s $work/tests ]] || printf '\n## Tests\n\n| program | level | result |\n|---|---|---|\n'
  cat "$work/tests"
  [[ ! -s $work/bench ]] || printf '\n## Benchmark\n\n| kernel | built with | result | microseconds a launch |\n|---|---|---|---|\n'
  cat "$work/bench"
  [[ ! -s $work/failures ]] || printf '\n## Output of failures\n'
  cat "$work/failures"
}

# usage: write_page STATE     The file is whole and on the disk at all times, since a GPU can take the machine down.
write_page() {
  print_page "$1" >"$out.partial"
  sync "$out.partial"
  mv "$out.partial" "$out"
  sync "${out%/*}/"
}
