#!/usr/bin/env bash
# Runs a program on an AMD GPU that it was built for or in the simulator, and says which.
# usage: launch.sh SIMULATOR GPU[,GPU...] PROGRAM [ARGS...]
# $CROSSWARP_RUN_ON is gpu, simulator or any. With any, it takes a GPU unless $CROSSWARP_SIMULATE names one to simulate.

# Prints the GPUs in the kernel driver's properties, which number gfx90a as 90010.
gpu_names() {
  local key version
  while read -r key version; do
    [[ $key != gfx_target_version || $version == 0 ]] ||
      printf 'gfx%d%x%x\n' $((version / 10000)) $((version / 100 % 100)) $((version % 100))
  done
}

# Tests set $CROSSWARP_DRIVER_ROOT to a folder with a driver's files of their own.
installed_gpus() {
  local top=${CROSSWARP_DRIVER_ROOT:-}
  [[ -r $top/dev/kfd && -w $top/dev/kfd ]] || return 0
  { cat "$top"/sys/class/kfd/kfd/topology/nodes/*/properties 2>/dev/null || true; } | gpu_names
}

# Prints the first installed GPU that is in a list.
usable_gpu() {
  local gpu
  for gpu in $(installed_gpus); do
    if [[ ,$1, == *,$gpu,* ]]; then echo "$gpu" && return; fi
  done
}

launch() {
  local simulator=$1 gpus=$2 place=${CROSSWARP_RUN_ON:-any} gpu
  shift 2
  gpu=$(usable_gpu "$gpus")
  if [[ $place == gpu && -z $gpu ]]; then
    echo "crosswarp: this must run on a GPU, but /dev/kfd gives none of $gpus; check the amdgpu driver and your access" >&2
    return 1
  elif [[ $place == gpu || ($place == any && -n $gpu && -z ${CROSSWARP_SIMULATE:-}) ]]; then
    echo "crosswarp: running on this machine's $gpu" >&2
    "$@"
  else
    gpu=${CROSSWARP_SIMULATE:-${gpus%%,*}}
    echo "crosswarp: running on a simulated $gpu" >&2
    "$simulator" --arch "$gpu" -- "$@"
  fi
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then launch "$@"; fi
