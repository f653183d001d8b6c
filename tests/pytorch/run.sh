#!/usr/bin/env bash
# Builds and runs extensions on a stand-in for ROCm's PyTorch, under ROCm 7.2 and in the simulator.
# usage: ./dev exec tests/pytorch/run.sh PREFIX [overlay|pip|report|bazel|nvidia]...
set -euo pipefail
[[ $# -ge 1 ]] || { sed -n 's/^# usage/usage/p' "$0" >&2 && exit 2; }
tree=$(realpath "$1") parts=("${@:2}")
[[ $# -gt 1 ]] || parts=(overlay pip report bazel nvidia)
cd "$(dirname "$0")/../.."
source tests/support/shell.sh
dev=$PWD/dev work=${CROSSWARP_TEST_FOLDER:-$(mktemp -d)}
export PYTHONPATH="$work/rocm" PYTHONDONTWRITEBYTECODE=1
python() { PATH=/usr/bin XDG_CACHE_HOME=$work/cache python3 "$@"; }
pip_install() { python -m pip install --quiet --root-user-action=ignore --no-{build-isolation,index,cache-dir} --target "$@"; }

test_example() {
  for gpu in gfx942 gfx1100; do
    "$tree/bin/crosswarp-sim" --arch $gpu -- /usr/bin/python3 examples/pytorch/matvec_test.py "$@"
  done
}

# The compiler sees the same declarations through the overlay as in the headers before hipify.
check_overlay() {
  local folder=$work/rocm/torch/include api=torch/csrc/api/include
  PYTHONPATH=$tree/python python -m crosswarp_torch "$work/rocm/torch" "$work"
  rm "$work"/overlay/ATen/{cuda/CUDAGraph.h,detail/CUDAHooksInterface.h} # These differ on purpose.
  printf '#include <%s>\n' torch/extension.h ATen/cuda/{Atomic.cuh,CUDAContext.h} torch/csrc/stable/{accelerator,macros,ops}.h \
    torch/csrc/cuda/Stream.h torch/headeronly/cuda/KernelUtils.h >"$work/all.cu"
  mkdir "$work/original" && cp -r "$tree"/python/crosswarp_torch/include/* "$work/original"
  declarations() {
    clang++ --config="$tree/share/crosswarp/cuda.cfg" --no-default-config --sysroot=/ -Qunused-arguments --offload-arch=gfx942 -std=c++20 -E -P \
      -DUSE_CUDA -I"$(python -c 'import sysconfig; print(sysconfig.get_path("include"))')" "$@" "$work/all.cu" |
      sed -E 's|"/[^"]*/|"|g' # The folders in __FILE__.
  }
  for side in --cuda-host-only --cuda-device-only; do
    declarations $side -I"$work/original" -I/usr/include/$api >"$work/before"
    declarations $side -I"$work"/overlay{,/$api} -I"$folder"{,/$api} >"$work/after"
    diff <(tr -d ' ' <"$work/before" | grep .) <(tr -d ' ' <"$work/after" | grep .)
  done
}

# As the example's README has it, in folders with spaces.
check_pip() {
  cp -r "$tree/python" "$work/package" && pip_install "$work/site one" "$work/package"
  cp -r examples/pytorch "$work/example"
  PYTHONPATH="$PYTHONPATH:$work/site one" CROSSWARP_TORCH=$tree/toolkit CROSSWARP_GPUS=gfx942,gfx1100 \
    pip_install "$work/site two" "$work/example"
  PYTHONPATH="$PYTHONPATH:$work/site two" test_example
}

# As ./dev report runs it, whose tree has no toolkit folders yet.
check_report() {
  mkdir "$work/prefix" && ln -s "$tree"/{bin,include,lib,python,share} "$work/prefix"
  export CROSSWARP_PREFIX=$work/prefix CROSSWARP_RECIPE_ROOT=$PWD CROSSWARP_RECIPES='' PATH=$tree/bin:$PATH
  for gpu in gfx942 gfx1100; do
    python3 -m tools.report --simulate --arch $gpu --pytorch /usr/bin/python3 --out "$work/report.md" || fail "$(<"$work/report.md")"
    expect_output 'Complete: 6 passed' cat "$work/report.md"
  done
}

bazel_build() (
  [[ -e $work/workspace ]] || { cp -r examples/pytorch "$work/workspace" && sed -i "s|\"../..\"|\"$PWD\"|" "$work/workspace/WORKSPACE"; }
  cd "$work/workspace" && "$dev" bazel --batch --output_base="$work/output${CROSSWARP_IN_ROCM:-}" build //:int8_matvec.so "$@"
)

check_bazel() {
  CROSSWARP_PYTHON=/usr/bin/python3 bazel_build
  test_example "$work/workspace/bazel-bin/int8_matvec.so"
}

# Its stand-in has Debian's own headers and empty libraries, so this is only built.
check_nvidia() {
  local torch=$work/cuda/torch
  mkdir -p "$torch"/{include,lib} && touch "$torch/__init__.py" && echo 'cuda = "13.0"' >"$torch/version.py"
  ./dev rocm 7.2 cp -r /usr/include/{ATen,c10,torch} "$torch/include"
  touch "$torch/include/c10/cuda/impl/cuda_cmake_macros.h"
  for name in c10 c10_cuda torch torch_cpu torch_cuda; do clang -shared -x c /dev/null -o "$torch/lib/lib$name.so"; done
  PYTHONPATH=$work/cuda bazel_build --vendor=nvidia
  expect_output .nv_fatbin llvm-readelf -S "$work/workspace/bazel-bin/int8_matvec.so"
  PYTHONPATH=$work/cuda expect_failure 'this PyTorch is for --@crosswarp//:vendor=nvidia alone' bazel_build
}

# All but nvcc, which does not take the system's g++, runs in the system.
in_system() {
  local packages=(libhipblas-dev libtorch-dev ninja-build pybind11-dev python3-{dev,numpy,pip,setuptools,torch})
  # shellcheck disable=SC2068 # Each word is an option and its value.
  CROSSWARP_TEST_FOLDER=$work ./dev rocm 7.2 ${packages[@]/#/--with } "$@"
}

[[ -z ${CROSSWARP_TEST_FOLDER:-} ]] || { "check_$2"; exit; }
trap 'chmod -R u+w "$work" && rm -r "$work"' EXIT
for part in "${parts[@]}"; do [[ $(type -t "check_$part") ]] || fail "there is no part '$part'"; done
PYTHONPATH='' in_system /usr/bin/python3 tests/pytorch/stand_in/make.py "$work/rocm"
for part in "${parts[@]}"; do
  if [[ $part == nvidia ]]; then check_nvidia; else in_system tests/pytorch/run.sh "$tree" "$part"; fi
  echo "pytorch: $part PASSED"
done
