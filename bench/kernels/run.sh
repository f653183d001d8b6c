#!/usr/bin/env bash
# Measures each kernel of this folder as CUDA through crosswarp, and as its port to HIP.
# To add a kernel, add NAME.cu. It may carry the lines `// group: GROUP` and `// gpus: GPU GPU...`.
root=$PWD
# shellcheck source=toolchains/private/launch.sh
source toolchains/private/launch.sh
# shellcheck source=bench/kernels/support/measure.sh
source bench/kernels/support/measure.sh
cd "${CROSSWARP_CALLER_FOLDER:-$root}" || exit

usage() {
  cat <<'END'
usage: ./dev bench [OPTIONS] [KERNELS] [-- FLAGS]

  KERNELS            names of files in bench/kernels, or of groups; all by default
  FLAGS              more compiler flags for crosswarp's side
  --arch GPU,GPU     by default gfx942, gfx1100 and this machine's GPU
  --hip FOLDER       the folder that holds AMD's hip/hip_runtime.h; by default $CROSSWARP_HIP_HEADERS or /opt/rocm/include
  --out FOLDER       for the report, the chart and each side's assembly; by default bench-results
  --reuse            keep HIP's figures from an earlier run into that folder, where its inputs are unchanged
END
}

refuse() {
  echo "bench: $*" >&2
  exit 2
}

tag_of() { sed -n "s|^// $2: ||p" "$root/bench/kernels/$1.cu"; }

read_arguments() {
  while [[ $# -gt 0 ]]; do
    case $1 in
    --) our_flags=("${@:2}") && return ;;
    -h | --help) usage && exit ;;
    --reuse) reuse=true ;;
    --arch=* | --hip=* | --out=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --arch | --hip | --out)
      [[ -n ${2:-} ]] || refuse "$1 needs a value"
      case $1 in
      --arch) gpus=${2//,/ } ;;
      --hip) hip_headers=$2 ;;
      --out) out=$2 ;;
      esac
      shift
      ;;
    -*) refuse "unknown option '$1'; see --help" ;;
    *) wanted+=("$1") ;;
    esac
    shift
  done
}

choose_kernels() {
  local all kernel word found
  all=$(basename -s .cu "$root"/bench/kernels/*.cu)
  [[ ${#wanted[@]} -gt 0 ]] || kernels=$all
  for word in "${wanted[@]}"; do
    found=$(for kernel in $all; do [[ $word != "$kernel" && $word != "$(tag_of "$kernel" group)" ]] || echo "$kernel"; done)
    [[ -n $found ]] || refuse "no kernel or group '$word'; the kernels are ${all//$'\n'/, }"
    kernels=$(printf '%s\n' "$kernels" "$found" | sort -u)
  done
}

choose_sides() {
  if [[ -n $hip_headers ]]; then
    [[ -f $hip_headers/hip/hip_runtime.h ]] || refuse "$hip_headers has no hip/hip_runtime.h"
  elif [[ -f /opt/rocm/include/hip/hip_runtime.h ]]; then
    hip_headers=/opt/rocm/include
  else
    echo "bench: AMD's HIP headers were not found, so this is crosswarp's side alone; see --hip" >&2
    return
  fi
  hip_headers=$(realpath "$hip_headers")
  sides+=(hip)
}

# Adds a side's figures to figures.txt, as lines of `GPU KERNEL GROUP SIDE NAME VALUE`.
record() {
  local gpu=$1 kernel=$2 side=$3 folder=$out/$1/$2/$3 source=$root/bench/kernels/$2.cu digest='' group
  mkdir -p "$folder"
  [[ $side != hip ]] || digest=$(peer_digest "$gpu" "$source")
  if ! [[ $reuse == true && -n $digest && -f $folder/digest && $(<"$folder/digest") == "$digest" ]]; then
    rm -f "$folder/digest"
    measure "$side" "$gpu" "$source" "$folder" >"$folder/figures" || return
    echo "$digest" >"$folder/digest"
  fi
  group=$(tag_of "$kernel" group)
  sed "s/^/$gpu $kernel ${group:-other} $side /" "$folder/figures" >>"$out/figures.txt"
}

print_scaling() {
  local gpu=${gpus%% *} folder=$out/scaling usual
  usual=$(plugin_time "$gpu" "$folder" 4 4)
  echo "$usual $(plugin_time "$gpu" "$folder" 40 4) $(plugin_time "$gpu" "$folder" 4 40)" | awk -v gpu="$gpu" '{
    printf "\nThe plugin at ten times the code (%s, linear is 10 or less): %.1f times as long for more kernels, ", gpu, $2 / $1
    printf "%.1f for longer ones.\n", $3 / $1 }'
}

gpus=$(printf '%s\n' gfx942 gfx1100 "$(usable_gpu "${CROSSWARP_GPUS// /,}")" | awk 'NF && !seen[$0]++' | xargs)
hip_headers=${CROSSWARP_HIP_HEADERS:-} out=bench-results reuse=false kernels='' status=0
wanted=() our_flags=() sides=(crosswarp)
read_arguments "$@"
for gpu in $gpus; do
  [[ " $CROSSWARP_GPUS " == *" $gpu "* ]] || refuse "unknown GPU '$gpu'; the known ones are ${CROSSWARP_GPUS// /, }"
done
choose_kernels
choose_sides
mkdir -p "$out" && out=$(realpath "$out") && : >"$out/figures.txt"

for gpu in $gpus; do
  for kernel in $kernels; do
    only=$(tag_of "$kernel" gpus)
    [[ -z $only || " $only " == *" $gpu "* ]] || continue
    for side in "${sides[@]}"; do
      record "$gpu" "$kernel" "$side" || { echo "bench: $kernel FAILED on $gpu ($side)" >&2 && status=1; }
    done
  done
done

{
  awk -f "$support/figures.awk" -f "$support/report.awk" "$out/figures.txt"
  [[ ${#wanted[@]} -gt 0 ]] || print_scaling
} | tee "$out/report.md"
awk -f "$support/figures.awk" -f "$support/chart.awk" "$out/figures.txt" >"$out/chart.svg"
echo "bench: wrote report.md, chart.svg, figures.txt and GPU/KERNEL/SIDE/code.s in $out" >&2
exit "$status"
