#!/usr/bin/env bash
# Runs the test programs and the benchmark on a GPU, and writes one report. `./dev report` starts it.
# $CROSSWARP_RECIPES has a file on each line, as tests/support/recipe.bzl writes them. Paths are from $CROSSWARP_RECIPE_ROOT.
root=$PWD checkout=${BUILD_WORKSPACE_DIRECTORY:-} hip_headers=${CROSSWARP_HIP_HEADERS:-/opt/rocm/include}
: "${CROSSWARP_RECIPE_ROOT:?use ./dev report}"
# shellcheck source=tests/hardware/options.sh
source tests/hardware/options.sh
# shellcheck source=bench/kernels/support/measure.sh
source bench/kernels/support/measure.sh

# Sets the variables of a recipe, from its file or for a lone source.
load() {
  # shellcheck disable=SC2034 # steps.sh reads them.
  sources=("$1") archives=() arguments=() copts=() environment=() levels=(2) link_flags=() nvcc_flags=() sim_flags=()
  name=bench/${1##*/} name=${name%.cu} vendors=(amd nvidia)
  # shellcheck source=/dev/null
  [[ $1 == *.cu ]] || source "$1"
}

is_named() { [[ $name == "$1" || $name == "$1"/* ]]; }

choose_programs() {
  local program word programs
  local -A found=()
  mapfile -t programs <<<"$CROSSWARP_RECIPES"
  chosen=()
  for program in "${programs[@]}" "$root"/bench/kernels/*.cu; do
    load "$program"
    local is_chosen=$((${#wanted[@]} == 0))
    for word in "${wanted[@]}"; do
      if is_named "$word"; then found[$word]=1 is_chosen=1; fi
    done
    [[ $is_chosen -eq 0 ]] || chosen+=("$program")
  done
  for word in "${wanted[@]}"; do
    [[ -n $word && -n ${found[$word]:-} ]] || refuse "no program or folder '$word'; see --list"
  done
}

# Prints why the loaded program is not for this GPU, if so.
reason_to_skip() {
  local oldest only
  oldest=$(printf '%s\n' "${nvcc_flags[@]}" | sed -n 's/^-arch=sm_//p')
  only=$(sed -n 's|^// gpus: ||p' "${sources[0]}")
  if [[ $simulated == false && ${#vendors[@]} -eq 0 ]]; then
    echo "needs the simulator"
  elif [[ $simulated == false && " ${vendors[*]} " != *" $vendor "* ]]; then
    echo "not for this vendor"
  elif [[ $vendor == nvidia && ${oldest:-0} -gt ${gpu#sm_} ]]; then
    echo "needs sm_$oldest"
  elif [[ $vendor == amd && -n $only && " $only " != *" $gpu "* ]]; then
    echo "not for $gpu"
  fi
}

# usage: check TABLE VARIANT
check() {
  local table=$1 variant=$2 result=pass time=''
  if ! build "$variant"; then
    result="FAIL to build: $problem"
  elif ! run "$variant"; then
    result="FAIL: $problem"
  elif [[ $table == bench && $simulated == false ]]; then
    time=$(sed -n -E 's/^microseconds ([0-9.]+)$/\1/p' "$work/output")
    [[ -n $time ]] || result="FAIL: printed no time"
  fi
  [[ $table != bench ]] || time=${time:--}
  [[ $result == pass ]] || add_output "$name $variant"
  add_row "$table" "$name" "$variant" "$result" "$time"
}

check_program() {
  local table=tests variants reason variant blank=''
  load "$1"
  variants=("${levels[@]/#/-O}")
  if is_named bench; then
    table=bench variants=(crosswarp) blank=-
    [[ ! -f $hip_headers/hip/hip_runtime.h ]] || variants+=(HIP)
    [[ $simulated == true ]] || environment=(BENCH_TIMED=1)
  fi
  [[ $vendor == amd ]] || variants=(nvcc)
  reason=$(reason_to_skip)
  if [[ -n $reason ]]; then
    add_row "$table" "$name" - "skipped: $reason" "$blank"
  else
    for variant in "${variants[@]}"; do check "$table" "$variant"; done
  fi
}

# The first GPU may be another than the one that the code is for, such as a CPU's own. A user's choice stands.
find_device() {
  local variable=HIP_VISIBLE_DEVICES count index
  count=$(installed_gpus | wc -l)
  [[ $vendor == amd ]] || variable=CUDA_VISIBLE_DEVICES count=$(nvidia_gpus name | wc -l)
  run "$1" && return
  [[ $simulated == false && $count -gt 1 && -z ${HIP_VISIBLE_DEVICES:-}${CUDA_VISIBLE_DEVICES:-} ]] || return 1
  for ((index = 0; index < count; index++)); do
    export "$variable=$index"
    run "$1" && return
  done
  return 1
}

# If no kernel runs, every other program would only fail in the same way, or hang.
probe() {
  local variant=-O2 what="no program builds"
  [[ $vendor == amd ]] || variant=nvcc
  load "$root/tests/hardware/probe.cu"
  name=probe
  if build "$variant"; then
    what="no kernel runs"
    [[ $vendor != amd ]] || fact "AMD libraries" amd_libraries "$work/program" | add_facts
    find_device "$variant" && fact Device grep multiprocessors "$work/output" | add_facts && return
  fi
  add_output "$name $variant"
  add_row tests "$name" "$variant" "FAIL: $problem"
  finish "STOPPED, as $what" 1
}

# usage: finish STATE STATUS
finish() {
  trap '' INT TERM HUP
  write_page "$1"
  echo "report: $1: $(summary). Wrote $out" >&2
  exit "$2"
}

# shellcheck disable=SC2329 # The traps call it.
interrupt() {
  trap '' INT TERM HUP
  if [[ -n $child ]]; then
    kill "$child" 2>/dev/null || true
    wait "$child" 2>/dev/null || true
    add_output "Interrupted while $doing"
  fi
  finish "INCOMPLETE, interrupted while $doing" "$1"
}

cd "${CROSSWARP_CALLER_FOLDER:-$root}" || exit
read_options "$@"
hip_headers=$(realpath -m -- "$hip_headers")
cd "$CROSSWARP_RECIPE_ROOT" || exit
choose_programs
if [[ $list == true ]]; then
  for program in "${chosen[@]}"; do load "$program" && echo "$name"; done
  exit
fi

work=$(mktemp -d)
trap 'rm -rf "$work" "$out.partial"' EXIT
# shellcheck source=tests/hardware/page.sh
source "$root/tests/hardware/page.sh"
# shellcheck source=tests/hardware/steps.sh
source "$root/tests/hardware/steps.sh"
# shellcheck source=tests/hardware/describe.sh
source "$root/tests/hardware/describe.sh"
trap 'interrupt 129' HUP
trap 'interrupt 130' INT
trap 'interrupt 143' TERM
ulimit -c 0
unset BENCH_TIMED

if [[ $simulated == true ]]; then place="a SIMULATED"; else place="this machine's"; fi
echo "report: running ${#chosen[@]} programs on $place $gpu; $out is kept up to date" >&2
describe_tools | add_facts
probe
for program in "${chosen[@]}"; do check_program "$program"; done
finish Complete $(($(count_rows FAIL) > 0))
