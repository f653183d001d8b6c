#!/usr/bin/env bash
# PTX costs no more than the same operation in C: no kernel of cost.cu has more instructions than its twin.
set -euo pipefail
for gpu in gfx942 gfx1100; do
  clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg" --offload-arch=$gpu --cuda-device-only -O2 -S \
    tests/ptx/cost.cu -o - | awk -v gpu=$gpu '
      /^[a-z0-9_]+_(ptx|c):/ { kernel = substr($1, 1, length($1) - 1) }
      /^\t(s|v|ds|flat|global|scratch|buffer)_/ && !/s_(nop|waitcnt|delay_alu|clause)/ { count[kernel]++ }
      END {
        for (kernel in count) {
          twin = kernel
          if (!sub(/_ptx$/, "_c", twin)) continue
          pairs++
          if (count[kernel] <= count[twin]) continue
          print gpu ": " kernel " has " count[kernel] " instructions, and " twin " has " count[twin]
          longer++
        }
        print gpu ": " pairs " pairs"
        exit longer || pairs < 30
      }'
done
