#!/bin/bash
# usage: findings.sh GPU PROGRAM
# Each fault of faults.cu must be reported with its kernel, line and words, and the correct twins must pass.
source tests/support/shell.sh
simulate=(crosswarp-sim --arch "$1" --check --spin-limit 1) program=$2

expect_output PASS "${simulate[@]}" -- "$program"
expect_output PASS "${simulate[@]}" --seed 1 -- "$program"

checked=0
while IFS=: read -r line name words; do
  status=0
  report=$("${simulate[@]}" -- "$program" "$name" 2>&1) || status=$?
  ((status == 86)) || fail "$name exited with $status:"$'\n'"$report"
  IFS='|' read -ra wanted <<<"$words|in kernel $name(|faults.cu:$line:"
  for text in "${wanted[@]}"; do
    [[ $report == *"$text"* ]] || fail "the report of $name lacks '$text':"$'\n'"$report"
  done
  checked=$((checked + 1))
done < <(grep -n '// finding ' tests/sim/faults.cu | sed -E 's|:.*// finding (\w+): |:\1:|')
((checked == $(grep -c '^__global__' tests/sim/faults.cu))) || fail "only $checked faults were checked"
