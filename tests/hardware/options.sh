# Reads the options of `./dev report`, and chooses the GPU. It needs no tool of the environment.
# shellcheck shell=bash disable=SC2034 # report.sh reads the variables.
: "${root:?}"
# shellcheck source=toolchains/private/launch.sh
source "$root/toolchains/private/launch.sh"

report_usage() {
  cat <<'END'
usage: ./dev report [OPTIONS] [NAMES]

Runs the test programs and the benchmark on this machine's GPU, and writes one file to attach to a bug.

  NAMES              programs such as device/atomics, or folders such as conformance or bench; all by default
  --arch GPU         such as gfx1100, or sm_89 for nvcc; by default this machine's, AMD's before NVIDIA's
  --simulate         use the simulator, and label the report so; by default as gfx942
  --out FILE         by default crosswarp-report-GPU.md
  --timeout SECONDS  for each run; by default 300
  --list             print the names, and run nothing
END
}

refuse() {
  echo "report: $*" >&2
  exit 2
}

# Prints a field of each NVIDIA GPU. nvidia-smi prints its errors as output.
nvidia_gpus() {
  local lines
  ! lines=$(timeout 60 nvidia-smi "--query-gpu=$1" --format=csv,noheader 2>/dev/null) || echo "$lines"
}

find_nvcc() {
  type -P "${CUDA_PATH:+$CUDA_PATH/bin/}nvcc" || { [[ -z ${CUDA_PATH:-} ]] && type -P /usr/local/cuda/bin/nvcc; }
}

explain_no_gpu() {
  local installed device=${CROSSWARP_DRIVER_ROOT:-}/dev/kfd
  installed=$(installed_gpus | xargs)
  if [[ -n $installed ]]; then
    echo "this machine has $installed, and crosswarp knows only ${known_gpus//,/, }."
  elif [[ -e $device && ! (-r $device && -w $device) ]]; then
    echo "no GPU can be used: you may not open /dev/kfd. Join the group that owns it, usually render."
  else
    echo "no $1GPU was found."
  fi
  echo "Nothing was run. To run in the simulator instead, pass --simulate."
}

choose_gpu() {
  local capability
  if [[ $simulated == true ]]; then
    gpu=${gpu:-${CROSSWARP_SIMULATE:-gfx942}}
  elif [[ -z $gpu ]]; then
    gpu=$(usable_gpu "$known_gpus")
    [[ -n $gpu ]] || capability=$(nvidia_gpus compute_cap | sed -n -E '1s/^([0-9]+)\.([0-9])$/sm_\1\2/p')
    gpu=${gpu:-$capability}
    [[ -n $gpu ]] || refuse "$(explain_no_gpu 'AMD or NVIDIA ')"
  fi
  if [[ $gpu =~ ^sm_[1-9][0-9]+$ ]]; then
    vendor=nvidia
    [[ $simulated == false ]] || refuse "the simulator has no NVIDIA GPUs"
    [[ -n $(nvidia_gpus name) ]] || refuse "nvidia-smi finds no NVIDIA GPU"
    [[ ${gpu#sm_} -ge 80 ]] || refuse "the programs need sm_80 or later, and this is $gpu"
    nvcc=$(find_nvcc) || refuse "an NVIDIA GPU needs nvcc: put it on PATH, or set CUDA_PATH to the toolkit's folder"
    nvcc=$(realpath --no-symlinks -- "$nvcc")
  else
    vendor=amd
    [[ ,$known_gpus, == *,"$gpu",* ]] || refuse "unknown GPU '$gpu'; the known ones are ${known_gpus//,/, } and sm_NN"
    [[ $simulated == true || -n $(installed_gpus) ]] || refuse "$(explain_no_gpu 'AMD ')"
  fi
}

read_options() {
  gpu='' out='' run_limit=300 simulated=false list=false wanted=()
  known_gpus=$(sed -n -E 's/^GPU\((\w+),.*/\1/p' "$root/gpus/gpus.def" | paste -s -d ,)
  [[ -z ${CROSSWARP_SIMULATE:-} ]] || simulated=true
  while [[ $# -gt 0 ]]; do
    case $1 in
    -h | --help) report_usage && exit ;;
    --simulate) simulated=true ;;
    --list) list=true ;;
    --arch=* | --out=* | --timeout=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --arch | --out | --timeout)
      [[ -n ${2:-} ]] || refuse "$1 needs a value"
      case $1 in
      --arch) gpu=$2 ;;
      --out) out=$2 ;;
      --timeout) run_limit=$2 ;;
      esac
      shift
      ;;
    -*) refuse "unknown option '$1'; see --help" ;;
    *) wanted+=("${1%/}") ;;
    esac
    shift
  done
  [[ $run_limit =~ ^[1-9][0-9]{0,5}$ ]] || refuse "--timeout takes a whole number of seconds, not '$run_limit'"
  [[ $list == false ]] || return 0
  choose_gpu
  [[ $simulated == false ]] || out=${out:-crosswarp-report-simulated-$gpu.md}
  out=$(realpath -m -- "${out:-crosswarp-report-$gpu.md}")
  # The page is renamed into place, which would replace a device such as /dev/null.
  [[ -d ${out%/*}/ && -w ${out%/*}/ && (! -e $out || -f $out) ]] || refuse "can't write the file $out"
}
