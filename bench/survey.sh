#!/usr/bin/env bash
# Times the survey and the build of a generated workspace, once the plugin is built.
# usage: ./dev exec bench/survey.sh [TARGETS [BAZEL'S FLAGS]]     Fails unless the survey takes less time.
set -euo pipefail
# shellcheck source=bench/workspace.sh
source "$(dirname "$(realpath "$0")")/workspace.sh"
count=${1:-1000}
flags=("${@:2}")

for ((i = 0; i < count; i++)); do
  folder=kernels/p$((i / 10))
  mkdir -p "$folder"
  ((i % 10)) || echo 'load("@rules_cuda//cuda:defs.bzl", "cuda_library")' >"$folder/BUILD"
  echo "cuda_library(name = \"t$i\", srcs = [\"t$i.cu\"])" >>"$folder/BUILD"
  cat >"$folder/t$i.cu" <<END
__global__ void sum$i(const float *in, float *out) {
  float value = in[threadIdx.x] * $i;
  for (int distance = 16; distance; distance /= 2) value += __shfl_xor_sync(~0U, value, distance);
  *out = value;
}
void launch$i(const float *in, float *out) { sum$i<<<1, 32>>>(in, out); }
END
done

# Prints the seconds that Bazel takes.
timed() {
  SECONDS=0
  bazel "$@" >log 2>&1 || { cat log >&2 && return 1; }
  echo "$SECONDS"
}

timed run "${flags[@]}" @crosswarp//:survey -- "${flags[@]}" //kernels/p0:t0 >/dev/null
survey=$(timed run "${flags[@]}" @crosswarp//:survey -- "${flags[@]}" //kernels/...)
grep -q "^$count of $count CUDA files build" cuda_survey.md
build=$(timed build "${flags[@]}" //kernels/...)
echo "$count targets: the survey takes $survey s, and the build $build s"
((survey < build))
