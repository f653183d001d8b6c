# Builds and runs one program, as its recipe's variables say, with a time limit on each step. Sourced by report.sh.
# shellcheck shell=bash disable=SC2034,SC2154 # The recipe sets variables, and report.sh reads others.
build_limit=1800 child='' doing='setting up' problem=''

# usage: step WHAT SECONDS COMMAND...     Leaves the output in $work/output, and on failure the cause in $problem.
step() {
  local limit=$2 start status=0
  doing=$1
  write_page "INCOMPLETE, stopped while $doing"
  start=$SECONDS
  # In the background, so that a signal to this shell is handled at once.
  timeout --kill-after=5 "$limit" "${@:3}" >"$work/output" 2>&1 </dev/null &
  child=$!
  wait "$child" 2>/dev/null || status=$?
  child='' problem="exit status $status"
  if [[ ($status -eq 124 || $status -eq 137) && $((SECONDS - start)) -ge $limit ]]; then
    problem="no end after $limit s"
  elif [[ $status -gt 128 && $status -le 192 ]]; then
    problem="signal $(kill -l "$status")"
  fi
  return "$status"
}

# nvcc's -O is for the host alone, and it knows neither -Wl nor a library with a version in its name.
nvcc_command() {
  local word
  command=("$nvcc" "-arch=$gpu" -std=c++17 -O2 -w -I.)
  for word in "${nvcc_flags[@]}"; do [[ $word == -arch=* ]] || command+=("$word"); done
  command+=("${sources[@]}" "${archives[@]}" -Xlinker --no-as-needed)
  for word in "${link_flags[@]}"; do command+=(-Xlinker "${word#-Wl,}"); done
}

# cuda.cfg reads every input as CUDA, so libraries go straight to the linker.
crosswarp_command() {
  local word
  command=(clang++ "--config=$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg" "--offload-arch=$gpu" "$1" -w -I. "${copts[@]}" "${sources[@]}")
  for word in "${archives[@]}" "${link_flags[@]}"; do command+=("-Wl,${word#-Wl,}"); done
}

build_hip_port() {
  local flags
  choose_flags hip "$gpu"
  step "$1" "$build_limit" clang++ "${flags[@]}" -c "${sources[@]}" -o "$work/program.o" &&
    step "$1" "$build_limit" clang++ "--config=$CROSSWARP_PREFIX/share/crosswarp/link.cfg" "$work/program.o" -o "$work/program"
}

# usage: build VARIANT     A level such as -O2, or nvcc, or crosswarp or HIP for the benchmark.
build() {
  local command what="building $name $1"
  rm -f "$work/program"
  case $1 in
  HIP)
    build_hip_port "$what"
    return
    ;;
  nvcc) nvcc_command ;;
  crosswarp) crosswarp_command -O3 ;;
  *) crosswarp_command "$1" ;;
  esac
  step "$what" "$build_limit" "${command[@]}" -o "$work/program"
}

# Output goes out by lines, so that a program that hangs or crashes leaves what it printed.
run() {
  local simulator=()
  [[ $simulated == false ]] || simulator=(crosswarp-sim --arch "$gpu" "${sim_flags[@]}" --)
  step "running $name $1" "$run_limit" env "${environment[@]}" stdbuf -oL "${simulator[@]}" "$work/program" "${arguments[@]}"
}
