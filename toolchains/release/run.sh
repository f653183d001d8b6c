#!/usr/bin/env bash
# Compiles CUDA sources with the installed tree and runs the result.
# usage: run FILE.cu [--arch GPU] [FLAGS] [-- ARGS]
# shellcheck source=toolchains/private/launch.sh
source toolchains/private/launch.sh
cd "${CROSSWARP_CALLER_FOLDER:-$BUILD_WORKING_DIRECTORY}" || exit

gpu=$(usable_gpu "${CROSSWARP_GPUS// /,}")
gpu=${gpu:-gfx942}
flags=()
while [[ $# -gt 0 ]]; do
  word=$1
  shift
  case $word in
  --) break ;;
  --arch=*) gpu=${word#*=} ;;
  --arch) gpu=${1:-} && shift $(($# > 0)) ;;
  *) flags+=("$word") ;;
  esac
done
if [[ " $CROSSWARP_GPUS " != *" $gpu "* ]]; then
  echo "crosswarp: unknown GPU '$gpu'; the known ones are ${CROSSWARP_GPUS// /, }" >&2
  exit 2
fi

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg" --offload-arch="$gpu" -O2 "${flags[@]}" -o "$folder/program"
launch crosswarp-sim "$gpu" "$folder/program" "$@"
