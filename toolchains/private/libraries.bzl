"""The libraries that rules_cuda offers under @cuda."""

load("@rules_cc//cc:defs.bzl", "cc_library")

# The files of each in NVIDIA's toolkit.
NVIDIA_LIBRARIES = {
    "cublas": ["libcublas.so.*", "libcublasLt.so.*"],
    "cuda_runtime": ["libcudart.so.*"],
    "cuda_runtime_static": ["libcudart_static*.a"],
    "cufft": ["libcufft.so.*", "libcufftw.so.*"],
    "cufile": ["libcufile.so.*"],
    "cupti": ["libcupti.so.*"],
    "curand": ["libcurand.so.*"],
    "cusolver": ["libcusolver.so.*", "libcublas*.so.*", "libcusparse.so.*", "libnvJitLink.so.*"],
    "cusparse": ["libcusparse.so.*", "libnvJitLink.so.*"],
    "npp": ["libnpp*.so.*"],
    "nvjitlink": ["libnvJitLink.so.*"],
    "nvjpeg": ["libnvjpeg.so.*"],
    "nvrtc": ["libnvrtc.so.*", "libnvrtc-builtins.so.*"],
    "nvtx": ["libnvToolsExt.so.*"],
    "nvtx3": ["libnvtx3interop.so.*"],
}

_RUNTIME = ["cuda", "cuda_runtime", "cuda_runtime_static", "nvtx", "nvtx3"]
_CCCL = ["cccl_headers", "cub", "libcudacxx", "thrust"]
_HEADERS = ["crt", "crt_headers", "cuda_headers", "cudart_headers", "nvcc_headers", "nvtx_headers"]

def _by_vendor(name, amd, nvidia):
    native.alias(name = name, actual = select({Label("//:is_amd"): amd, Label("//:is_nvidia"): nvidia}))

def cuda_libraries(name, has_amd):
    """Declares each library for both vendors. One that AMD lacks makes what depends on it incompatible."""
    nvidia = "@crosswarp_tools//nvidia:"
    cc_library(name = "no_cuda_runtime")
    cc_library(name = name + "_for_nvidia_only", target_compatible_with = [Label("//toolchains:library_exists_for_nvidia_only")])
    cc_library(name = name + "_cccl", deps = [Label("//headers"), "@crosswarp_tools//:cccl_headers"])
    for library in _RUNTIME:
        _by_vendor(library, Label("//headers:runtime") if has_amd else "no_cuda_runtime", nvidia + library)
    for library in _CCCL:
        _by_vendor(library, name + "_cccl", nvidia + "headers")
    for library in _HEADERS:
        _by_vendor(library, Label("//headers"), nvidia + "headers")
    for library in NVIDIA_LIBRARIES:
        if library not in _RUNTIME:
            _by_vendor(library, name + "_for_nvidia_only", nvidia + library)
            _by_vendor(library + "_headers", name + "_for_nvidia_only", nvidia + "headers")

LIBRARY_NAMES = ["no_cuda_runtime"] + _RUNTIME + _CCCL + _HEADERS + [
    library + suffix
    for library in NVIDIA_LIBRARIES
    if library not in _RUNTIME
    for suffix in ["", "_headers"]
]
