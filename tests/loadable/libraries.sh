#!/usr/bin/env bash
# NVIDIA's shared libraries serve dlopen, ctypes, and objects that declare the functions themselves.
source tests/loadable/support.sh
install_tree
unset CROSSWARP_PREFIX
libraries=$PWD/prefix/toolkit/lib64
run() { LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} crosswarp-sim --arch gfx942 -- "$@"; }

expect_output PASS run "$here/shared_state"

cat >declares.c <<'END'
int printf(const char *, ...), cudaGetDeviceCount(int *), cublasGetProperty(int, int *), nvrtcVersion(int *, int *);
int main(void) {
  int count, blas, major, minor;
  if (cudaGetDeviceCount(&count) || cublasGetProperty(0, &blas) || nvrtcVersion(&major, &minor)) return 1;
  printf("%d device, cuBLAS %d, NVRTC %d.%d\n", count, blas, major, minor);
}
END
gcc declares.c "-L$libraries" -lcudart -lcublas -lnvrtc -o declares
expect_output "1 device, cuBLAS 12, NVRTC 12.6" run ./declares

cat >opens.py <<'END'
from ctypes import CDLL, byref, c_uint, c_void_p, create_string_buffer
rtc, driver, nvml = CDLL("libnvrtc.so.12"), CDLL("libcuda.so"), CDLL("libnvidia-ml.so.1")
program, context, module, kernel, text = c_void_p(), c_void_p(), c_void_p(), c_void_p(), create_string_buffer(1 << 20)
count = c_uint()
results = [
    rtc.nvrtcCreateProgram(byref(program), b'extern "C" __global__ void run() { printf("a kernel ran\\n"); }', None, 0, None, None),
    rtc.nvrtcCompileProgram(program, 0, None), rtc.nvrtcGetPTX(program, text),
    driver.cuInit(0), driver.cuCtxCreate_v2(byref(context), 0, 0), driver.cuModuleLoadData(byref(module), text),
    driver.cuModuleGetFunction(byref(kernel), module, b"run"),
    driver.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, None, None, None), driver.cuCtxSynchronize(),
    nvml.nvmlInit(), nvml.nvmlDeviceGetCount(byref(count)),
]
assert not any(results) and count.value == 1 and nvml.nvmlDeviceGetTemperatureThreshold, results
END
expect_output "a kernel ran" run python3 opens.py

# Each library opens, and shows only its own names.
for library in "$libraries"/lib*.so.*; do
  run python3 -c 'import ctypes, sys; ctypes.CDLL(sys.argv[1])' "$library"
  [[ $library != *libcrosswarp-jit* ]] || continue
  ! llvm-nm -D --defined-only -j "$library" | grep -v '^\(cu\|nv\|nccl\|__nvJitLink\|lib\)' || fail "$library shows those"
done
