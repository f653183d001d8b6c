# `./dev report` in the simulator, then with stand-ins for AMD's driver and for NVIDIA's tools.
# shellcheck shell=bash
source tests/support/shell.sh
scratch=$TEST_TMPDIR page=$TEST_TMPDIR/page.md
mkdir -p "$scratch"/{bin,driver/dev,homes/alice}
export CROSSWARP_RECIPE_ROOT=$PWD CROSSWARP_DRIVER_ROOT=$scratch/driver CROSSWARP_HIP_HEADERS=$scratch CUDA_PATH=$scratch
export PATH=$scratch/bin:$PATH HOME=$scratch/homes/alice USER=alice CROSSWARP_RECIPES
CROSSWARP_RECIPES=$(tr ' ' '\n' <<<"$*" | grep '\.recipe$')
script=(python3 -B -m tools.report --out "$page")
report() { "${script[@]}" "$@"; }
page_has() { for text; do expect_output "$text" cat "$page"; done; }
page_lacks() { ! grep -F "${@/#/-e}" "$page" || fail "the page has one of: $*"; }
stand_in() { { echo '#!/usr/bin/env bash' && cat; } >"$scratch/bin/$1" && chmod +x "$scratch/bin/$1"; }
add_amd_gpu() {
  local node=$scratch/driver/sys/class/kfd/kfd/topology/nodes/$1
  mkdir -p "$node" && echo "gfx_target_version $2" >"$node/properties" && touch "$scratch/driver/dev/kfd"
}

# No GPU, and bad options.
stand_in nvidia-smi <<<'echo "No devices were found"; exit 6'
expect_failure $'no AMD or NVIDIA GPU was found.\nNothing was run' report
expect_failure 'no AMD GPU was found' report --arch gfx942
expect_failure 'finds no NVIDIA GPU' report --arch sm_90
expect_failure "unknown GPU 'gfx9'" report --simulate --arch gfx9
expect_failure 'has no NVIDIA GPUs' report --simulate --arch sm_90
expect_failure "not 'soon'" report --simulate --timeout=soon
expect_failure "can't write the file" report --simulate --out "$scratch"
expect_failure "no program or folder 'conform'" report --simulate conform
expect_output $'conformance/device_numbers\nbench/attention' report --list
add_amd_gpu 0 0 && add_amd_gpu 1 80003
expect_failure 'this machine has gfx803, and crosswarp knows only gfx900, ' report
[[ ! -e $page ]] || fail "a refused run wrote a report"

expect_output '3 passed, 0 failed, 1 skipped' report --simulate --arch gfx1030 conformance bench/{compaction,mma_gemm}
page_has 'SIMULATED gfx1030' 'Complete: ' 'clang version' 'libamdhip64.so.' '| conformance/device_numbers | -O0 | pass |' \
  '| bench/compaction | crosswarp | pass | - |' 'skipped: not for gfx1030'

# The paths for AMD's hardware, where the simulator plays the GPU that the driver lists.
add_amd_gpu 2 90402
on_gpu() { BENCH_REPEATS=1 crosswarp-sim --arch gfx942 -- "$@"; }
expect_output '1 passed, 0 failed' on_gpu "${script[@]}" bench/compaction
page_has '# crosswarp report: gfx942' 'AMD GPUs: gfx803 gfx942'
grep -q -E '^\| bench/compaction \| crosswarp \| pass \| [0-9]+\.[0-9]+ \|$' "$page" || fail "no time in the report"
CROSSWARP_HIP_HEADERS='' expect_output 'microseconds |' \
  on_gpu python3 -B -m tools.bench --out "$scratch/bench" --arch gfx942 compaction
rm "$scratch/driver/dev/kfd"

# This nvcc's "programs" are scripts. Only the second GPU runs anything.
stand_in nvidia-smi <<'END'
case $1 in
*compute_cap) printf '8.9\n8.9\n' ;;
*) printf 'Model %s, 580.1\n' A B ;;
esac
END
expect_failure 'needs nvcc' report
stand_in nvcc <<'END'
[[ $1 != --version ]] || { echo "Cuda compilation tools, release 13.0" && exit; }
echo "$*" >>"$TEST_TMPDIR/nvcc.log"
source=$(printf '%s\n' "$@" | grep '\.cu$')
case $source in
*broken.cu) echo "$HOME/x.h: error" && exit 1 ;;
*probe.cu) echo '[[ $CUDA_VISIBLE_DEVICES == 1 ]] && echo "Model B, 34 multiprocessors"' ;;
*rope.cu) echo '[[ $BENCH_TIMED ]] && echo microseconds 12.50' ;;
*scan.cu) echo true ;;
*) cat "$source" ;;
esac | sed '1i #!/usr/bin/env bash' >"${*: -1}"
[[ ${PIPESTATUS[0]} -eq 0 ]] || { cat "${*: -1}" && exit 1; }
chmod +x "${*: -1}"
END
add_program() {
  echo "$2" >"$scratch/$1.cu"
  echo "{\"name\": \"own/$1\", \"sources\": [\"$scratch/$1.cu\"]${3:+, $3}}" >"$scratch/$1.recipe"
  CROSSWARP_RECIPES+=$'\n'$scratch/$1.recipe
}
# shellcheck disable=SC2016 # The programs expand these.
{
  add_program broken ''
  add_program wrong 'echo "$USER,$USER@$(uname -n) $HOME/a /home/bob/b $0 malice"; seq 200; exit 3'
  add_program crash 'kill -SEGV $$'
  add_program hang 'echo so far; echo $$ >"$TEST_TMPDIR/hung"; exec sleep 1000'
  add_program good '[[ $1 == "two words" ]]' '"arguments": ["two words"], "nvcc_flags": ["-arch=sm_86", "-DFLAG"]'
}
add_program newer '' '"nvcc_flags": ["-arch=sm_90"]'
add_program amd '' '"vendors": ["amd"]'
add_program simulator '' '"vendors": []'

expect_failure '2 passed, 4 failed, 3 skipped' report own/{broken,wrong,crash,good,newer,amd,simulator} bench/{rope,scan}
page_has "report: sm_89" 'release 13.0' 'Model A, 580.1' 'Device: Model B, 34' 'FAIL to build: exit status 1' '<home>/x.h: error' \
  '| own/wrong | nvcc | FAIL: exit status 3 |' '<name>,<name>@<name> <home>/a <home>/b <work>/program malice' \
  $'    59\n    (121 lines left out)\n    181' 'FAIL: signal SEGV' '| own/good | nvcc | pass |' 'skipped: needs sm_90' \
  'skipped: not for this vendor' 'skipped: needs the simulator' '| bench/rope | nvcc | pass | 12.50 |' 'FAIL: printed no time'
page_lacks "$scratch" bob
expect_output '-arch=sm_89 -std=c++17 -O2 -w -I. -DFLAG ' cat "$scratch/nvcc.log"

expect_failure '1 passed, 1 failed' report --timeout 3 own/hang own/good
page_has 'FAIL: no end after 3 s' 'so far'
CUDA_VISIBLE_DEVICES=0 expect_failure 'STOPPED, as no kernel runs' report own/good

# While a program hangs, the file already holds the earlier results. An interrupt ends that program.
rm "$scratch/hung"
"${script[@]}" own/wrong own/hang own/good &
until [[ -s $scratch/hung ]]; do
  kill -0 $! || fail "the report ended early"
  sleep 0.1
done
page_has 'INCOMPLETE, stopped while running own/hang nvcc: 0 passed, 1 failed'
kill $!
! wait $! || fail "an interrupted report succeeded"
page_has 'INCOMPLETE, interrupted while running own/hang nvcc' 'exit status 3' 'so far'
! kill -0 "$(<"$scratch/hung")" 2>/dev/null || fail "the program outlived the report"
