#!/usr/bin/env bash
# Times Bazel's loading and analysis of generated workspaces with 100 and 1,000 CUDA targets.
# usage: ./dev exec bench/analysis.sh        Fails if the second takes more than 12 times as long as the first.
set -euo pipefail
# shellcheck source=bench/workspace.sh
source "$(dirname "$(realpath "$0")")/workspace.sh"

# Ten targets to a package. Each depends on the one before it and on one far back, so the graph is as deep as it is
# large: work that flattens a target's dependencies would grow with the square.
generate() {
  local count=$1 i folder deps
  label() { echo "\"//size$count/p$(($1 / 10)):t$1\""; }
  for ((i = 0; i < count; i++)); do
    folder=size$count/p$((i / 10)) deps=''
    mkdir -p "$folder" && touch "$folder/t$i."{cu,h}
    ((i % 10)) || echo 'load("@rules_cuda//cuda:defs.bzl", "cuda_library")' >"$folder/BUILD"
    ((i < 1)) || deps=$(label $((i - 1)))
    ((i < 3)) || deps+=", $(label $((i / 2)))"
    echo "cuda_library(name = \"t$i\", srcs = [\"t$i.cu\"], hdrs = [\"t$i.h\"], defines = [\"T$i\"], rdc = True," \
      "copts = [\"-lineinfo\", \"--use_fast_math\"], deps = [$deps], visibility = [\"//visibility:public\"])" >>"$folder/BUILD"
  done
}

analyse() { bazel build --nobuild --keep_going "$@" >log 2>&1 || { cat log >&2 && return 1; }; }

# Prints the median milliseconds of five runs. A change to every target makes Bazel start over on
# the generated targets, while the toolchain stays analysed, so that its fixed cost does not flatter the ratio.
measure() {
  local run start
  for run in 1 2 3 4 5; do
    find "size$1" -name BUILD -exec sed -i -E "s/\"T([0-9]+)[_0-9]*\"/\"T\1_$2$run\"/" {} +
    start=$(date +%s%N)
    analyse "//size$1/..."
    echo $((($(date +%s%N) - start) / 1000000))
  done | sort -n | sed -n 3p
}

generate 100
generate 1000
analyse //...
measure 1000 0 >/dev/null # Warms the JVM.
small=$(measure 100 1)
large=$(measure 1000 1)
echo "100 targets: $small ms; 1,000 targets: $large ms; ratio $((large / small)).$((large * 10 / small % 10))"
((large <= 12 * small))
