# Builds and runs one side of one kernel, and prints its figures as `name value` lines. Sourced by run.sh.
# shellcheck shell=bash
: "${root:?}" "${hip_headers:=}" "${our_flags:=}"
support=$root/bench/kernels/support
configs=$CROSSWARP_PREFIX/share/crosswarp

# Sets `flags` to what compiles a kernel for SIDE and GPU.
choose_flags() {
  local side=$1 gpu=$2 rocm=${CROSSWARP_ROCM_PATH:-/opt/rocm} wave libraries
  flags=(-O3 -std=c++17 "--offload-arch=$gpu" "-I$root")
  if [[ $side == crosswarp ]]; then
    flags+=("--config=$configs/cuda.cfg" "${our_flags[@]}")
    return
  fi
  wave=$(awk -F '[(, ]+' -v gpu="$gpu" '$2 == gpu { print $5 }' "$root/gpus/gpus.def")
  libraries=$rocm/lib/amdgcn/bitcode
  [[ -d $libraries ]] || libraries=$rocm/amdgcn/bitcode
  flags+=(-x hip "--rocm-path=$rocm" --hip-version=6.3 "--rocm-device-lib-path=$libraries" -munsafe-fp-atomics
    -idirafter "$hip_headers" -DBENCH_HIP -D__HIP_PLATFORM_AMD__
    "-D__AMDGCN_WAVEFRONT_SIZE=$wave" -Wno-macro-redefined -Wno-deprecated-pragma)
}

# usage: timed_compile FOLDER FLAGS...     Leaves FOLDER/program.o. Both sides pay for the trace alike.
timed_compile() {
  local folder=$1 TIMEFORMAT='%3U %3S'
  shift
  mkdir -p "$folder"
  # The driver would trace the host's half alone.
  { time clang++ "$@" -Xclang -ftime-trace=- -c -o "$folder/program.o" >"$folder/trace" 2>&3; } 3>&2 2>"$folder/time" || return
  awk '{ print "compile_seconds", $1 + $2 }' "$folder/time"
  tr '{' '\n' <"$folder/trace" | awk -F '"dur":' '
    /"name":"Total ExecuteCompiler"/ { whole += $2 }
    /"name":"Total crosswarp-/ { plugin += $2 }
    END { print "traced_seconds", whole / 1e6; print "plugin_seconds", plugin / 1e6 }'
}

disassemble() {
  local folder=$1 gpu=$2
  llvm-objcopy --dump-section ".hip_fatbin=$folder/bundle" "$folder/program.o" &&
    clang-offload-bundler --unbundle --type=o "--targets=hipv4-amdgcn-amd-amdhsa--$gpu" "--input=$folder/bundle" \
      "--output=$folder/code.o" &&
    llvm-objdump -d -C --symbolize-operands --no-leading-addr --no-show-raw-insn "$folder/code.o" |
    awk '{ sub(/[ \t]*\/\/.*/, "") } /s_code_end/ || (ended && /s_nop/) { next } { ended = /s_endpgm|s_branch|s_setpc/; print }' >"$folder/code.s"
}

# llvm-mca reads the code as one straight line, so this is an average over the code, not over what was executed.
cycles_per_instruction() {
  grep -E '^\s+[a-z]' "$1/code.s" | grep -v -E 's_(endpgm|setpc|swappc)' |
    llvm-mca -mtriple=amdgcn-amd-amdhsa "-mcpu=$2" --iterations=1 --all-views=false --summary-view |
    awk '/^Instructions:/ { count = $2 } /^Total Cycles:/ { print "cycles_per_instruction", $3 / count }'
}

# Adds up the kernels of one program, and keeps the worst of their resources.
read_statistics() {
  awk -F '[ ":,{}]+' '
    $2 ~ /^(instructions|ds_bpermute)$/ { figure[$2] += $3 }
    $2 == "classes" { for (i = 3; i < NF; i += 2) figure[$i] += $(i + 1) }
    $2 ~ /^bytes_/ { for (i = 3; i < NF; i += 2) figure[$i "_traffic"] += $(i + 1) }
    $2 ~ /^(vgprs|sgprs|scratch_bytes)$/ && $3 >= figure[$2] { figure[$2] = $3 }
    $2 == "occupancy" && (!($2 in figure) || $3 < figure[$2]) { figure[$2] = $3 }
    END { for (name in figure) print name, figure[name] }' "$1"
}

# usage: checked_run FOLDER COMMAND...     The program must pass its own check.
checked_run() {
  local output=$1/output
  shift
  "$@" >"$output" 2>&1 && grep -q '^PASS$' "$output" && return
  cat "$output" >&2
  return 1
}

is_timed() { [[ -z ${CROSSWARP_SIMULATE:-} && -n $(usable_gpu "$1") ]]; }

# usage: measure SIDE GPU SOURCE FOLDER
measure() {
  local side=$1 gpu=$2 source=$3 folder=$4 flags
  choose_flags "$side" "$gpu"
  timed_compile "$folder" "${flags[@]}" "$source" || return
  disassemble "$folder" "$gpu" && cycles_per_instruction "$folder" "$gpu" || return
  clang++ "--config=$configs/link.cfg" "$folder/program.o" -o "$folder/program" || return
  checked_run "$folder" env -u BENCH_TIMED crosswarp-sim --arch "$gpu" --stats "$folder/stats.json" -- "$folder/program" || return
  read_statistics "$folder/stats.json"
  is_timed "$gpu" || return 0
  checked_run "$folder" timeout --verbose --kill-after=5 600 env BENCH_TIMED=1 "$folder/program" && grep '^microseconds' "$folder/output"
}

# Prints a digest of everything that the peer's figures depend on.
peer_digest() {
  local flags
  choose_flags hip "$1"
  {
    echo "${flags[*]}" && clang++ --version
    ! is_timed "$1" || echo "timed ${BENCH_REPEATS:-}"
    find "$hip_headers/hip/" -type f -printf '%p %s %T@\n' | sort
    cat "$2" "$support"/*.h "$support/measure.sh"
  } | sha256sum
}

# usage: plugin_time GPU FOLDER KERNELS STEPS     The least of three compiles.
plugin_time() {
  local flags
  choose_flags crosswarp "$1"
  for _ in 1 2 3; do
    timed_compile "$2" "${flags[@]}" "-DKERNELS=$3" "-DSTEPS=$4" "$support/scaling.cu" | sed -n 's/^plugin_seconds //p'
  done | sort -g | sed -n 1p
}
