#!/bin/bash
# usage: run.sh WORKLOADS
# Prints the simulator's speed and memory. Times are CPU seconds, summed over all threads.
for gpu in gfx942 gfx1100; do
  for workload in start "sgemm 400" "sgemm 864" "saxpy 10" "saxpy 100" "launches 10000"; do
    read -ra arguments <<<"$workload"
    figures=$(crosswarp-sim --arch "$gpu" -- "$1" "${arguments[@]}")
    printf '%-8s %-15s %s\n' "$gpu" "$workload" "$figures"
  done
done
