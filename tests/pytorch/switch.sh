# The Python package on a mock of PyTorch: when it acts, what it refuses, and the headers and libraries that it writes.
# shellcheck shell=bash
source tests/support/shell.sh
work="$TEST_TMPDIR/a b" && mkdir "$work" && cp -rL tests/pytorch/mock/torch python/crosswarp_torch* "$work" && cd "$work" || exit
chmod -R u+w .
export PYTHONPATH=$work XDG_CACHE_HOME=$work/cache PYTHONDONTWRITEBYTECODE=1
unset CROSSWARP_GPUS CROSSWARP_TORCH
write() { mkdir -p "$(dirname "$1")" && cat >"$1"; }
library() { clang -shared -fPIC -nostdlib --no-default-config -fuse-ld=lld -x c++ - -o "$@"; }
start='import sys, torch; from torch.utils import cpp_extension as builder'
run() { python3 -c "$start"$'\n'"$1"; }

write toolkit/include/crosswarp_toolkit.h </dev/null
write toolkit/version.json <<<'{"cuda": {"version": "12.4.0"}}'
write toolkit/bin/nvcc <<<$'#!/bin/sh\necho "for $CROSSWARP_GPUS: $*"' && chmod +x toolkit/bin/nvcc
for name in ATen/cuda/CUDAContextLight.h c10/cuda/CUDAException.h; do write "torch/include/$name" </dev/null; done
write torch/include/torch/same.h <<<'int relationship; // USE_ROCM'
write torch/include/torch/c/shim.h <<<'#ifdef USE_ROCM'
write torch/include/torch/driver.h <<<$'#include <hip/hip_runtime.h>\nhipModule_t module;'
write torch/include/ATen/cuda/CUDAGraph.h <<<'#if !defined(USE_ROCM)'
write torch/include/torch/rewritten.h <<'END'
#if defined(__HIPCC__) && !defined(USE_ROCM)
#include <hip/hip_fp16.h> <rccl/rccl.h> <ATen/hip/HIPContext.h> <hip/hip_runtime.h>
int f(hipStream_t stream) { return sizeof(hipStream_t); } // A hipStream_t.
END
mkdir torch/lib && library torch/lib/libamdhip64.so <<<'' && library torch/lib/libtorch_hip.so <<<''
library torch/lib/libc10_hip.so <<<'long wrap(struct ihipStream_t *s, struct ihipEvent_t *e) { return (long)s - (long)e; }'
write project/setup.py <<<"import torch; print(torch.version.hip, torch.version.cuda, torch.cuda.get_device_capability(),
  torch.cuda.hip_seen_inside()); $start; print(builder.CUDAExtension(), builder._check_cuda_version('g++', 99))"

# Off, it imports nothing more and writes nothing.
expect_output "hipified hipified ['crosswarp_torch']" \
  run 'print(builder.load(), builder.CUDAExtension(), [name for name in sys.modules if "crosswarp" in name])'
[[ ! -e cache ]] || fail "the cache was written with the switch off"

# On, a script sees CUDA from its first line, as pip runs it too, and the rest of PyTorch does not.
export CROSSWARP_TORCH=toolkit
expect_output $'None 12.4 (8, 0) 7.2.1\nCUDA 12.4, HIP None None' python3 project/setup.py
expect_output 'None 12.4' python3 -c 'exec(open("project/setup.py").read(), {"__file__": "project/setup.py"})'
expect_output '7.2.1 CUDA 12.4, HIP None None' run 'print(torch.version.hip, builder.CUDAExtension(), torch.version.hip)'

# A load leaves no trace, even if it fails, and one that ends does not end another.
expect_output 'CUDA 12.4, HIP None | 7.2.1 | CUDA 12.4, HIP None | True' run '
import contextlib, os
state = lambda: (dict(vars(builder)), dict(vars(torch.version)), type(torch.version), type(torch.cuda), dict(os.environ))
before, seen = state(), []
with contextlib.suppress(ZeroDivisionError): builder.load(lambda: 1 / 0)
outer = builder.load(lambda: seen.extend([builder.load_inline(), torch.version.hip]))
print(*seen, outer, state() == before, sep=" | ")'

# The GPUs, and the flags.
during() { run "import os, shlex, subprocess; builder.load(lambda: print($1))"; }
compile='subprocess.getoutput(shlex.quote(builder.CUDA_HOME) + "/bin/nvcc -c")'
MOCK_GPUS='gfx942:xnack- gfx1100 gfx942' expect_output 'for gfx1100,gfx942: -c' during "$compile"
PYTORCH_ROCM_ARCH='gfx90a;gfx942' expect_output 'for gfx90a;gfx942: -c' during "$compile"
PYTORCH_ROCM_ARCH=gfx90a CROSSWARP_GPUS=gfx1201 expect_output 'for gfx1201: -c' during "$compile"
expect_output '[]' during 'builder._get_cuda_arch_flags()'
TORCH_CUDA_ARCH_LIST=8.6 expect_output 'from the list' during 'builder._get_cuda_arch_flags()'
home=$(during builder.CUDA_HOME)
expect_output "['-L$home/lib64']" during 'shlex.split(*builder._prepare_ldflags())'
expect_output "$home/overlay $work/torch/include" during '*builder.include_paths()[::2]'

# The overlay holds what differs.
diff "$home/overlay/torch/rewritten.h" - <<'END'
#if defined(__CUDACC__) && !defined(USE_ROCM)
#include <cuda_fp16.h> <nccl.h> <ATen/cuda/CUDAContext.h> <cuda_runtime.h>
int f(cudaStream_t stream) { return sizeof(cudaStream_t); } // A cudaStream_t.
END
expect_output '#ifdef USE_CUDA' cat "$home/overlay/torch/c/shim.h"
expect_output '<cuda.h>' cat "$home/overlay/torch/driver.h"
expect_output '#if !1' cat "$home/overlay/ATen/cuda/CUDAGraph.h"
[[ ! -e $home/overlay/torch/same.h ]] || fail "a header that is the same was written"

# CUDA's names lead to PyTorch's own HIP and to its functions.
library caller.so -L"$home/lib64" -lc10_cuda -ltorch_cuda -Wl,-z,defs \
  <<<'long wrap(struct CUstream_st *, struct CUevent_st *); extern "C" long call() { return wrap((CUstream_st *)50, (CUevent_st *)8); }'
expect_output 42 run 'import ctypes; print(ctypes.CDLL("./caller.so").call())'
expect_output "/torch/lib/libamdhip64.so" cat "$home/lib64/libcudart.so"
touch torch/lib/libc10_hip.so
[[ $(during builder.CUDA_HOME) != "$home" ]] || fail "another PyTorch got the same folder"
python3 -m crosswarp_torch torch for_bazel && diff -r for_bazel/overlay "$home/overlay"

# What it does not know stops a build, and no other program.
refuses() {
  expect_failure "crosswarp: $1" python3 project/setup.py
  expect_failure "crosswarp: $1" run 'builder.load()'
  expect_output 'ran' run 'print("ran")'
}
refuses_edit() { cp "$1" saved && sed -i "$2" "$1" && refuses "$3" && mv saved "$1"; }
CROSSWARP_TORCH=1 refuses 'CROSSWARP_TORCH must name a toolkit folder'
MOCK_GPUS='' refuses 'PyTorch sees no GPU'
refuses_edit torch/version.py 's/2.12.0/2.10.0/' 'PyTorch 2.10.0+rocm7.2 is unknown; the known ones are 2.11 to '
refuses_edit torch/version.py 's/2.12.0/3.0.0/' 'PyTorch 3.0.0+rocm7.2 is unknown'
refuses_edit torch/version.py 's/"7.2.1"/None/' "PyTorch 2.12.0+rocm7.2 in $work/torch is not built for ROCm"
refuses_edit torch/utils/cpp_extension.py 's/_prepare_ldflags/other/' 'this PyTorch is unknown, since torch.utils.cpp_extension has no _prepare'
refuses_edit torch/__init__.py '/CDLL/d' 'this PyTorch is unknown, since importing it has loaded no'
rm torch/lib/libtorch_hip.so && refuses 'PyTorch 2.12.0+rocm7.2 is unknown, since it has no'
expect_failure 'is not the folder of the package torch' python3 -m crosswarp_torch toolkit out
