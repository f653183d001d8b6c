"""The libraries that rules_cuda offers under @cuda."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load(":stubs.bzl", "link_stubs")

# The files of each in NVIDIA's toolkit.
NVIDIA_LIBRARIES = {
    "cublas": ["libcublas.so.*", "libcublasLt.so.*"],
    "cublasLt": ["libcublasLt.so.*"],
    "cublasLt_static": ["libcublasLt_static.a", "libculibos.a"],
    "cublas_static": ["libcublas_static.a", "libcublasLt_static.a", "libculibos.a"],
    "cuda_runtime": ["libcudart.so.*"],
    "cuda_runtime_static": ["libcudart_static*.a"],
    "cufft": ["libcufft.so.*", "libcufftw.so.*"],
    "cufile": ["libcufile.so.*"],
    "cupti": ["libcupti.so.*"],
    "curand": ["libcurand.so.*"],
    "curand_static": ["libcurand_static.a", "libculibos.a"],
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
_IN_OUR_HEADERS = ["cublas", "cublasLt", "cublasLt_static", "cublas_static", "curand", "curand_static"]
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
    link_stubs(name = name + "_stubs", tags = ["LINKABLE_MORE_THAN_ONCE"])
    cc_library(name = name + "_runtime", deps = [Label("//headers:runtime"), name + "_stubs"] if has_amd else [])
    for library in _RUNTIME:
        _by_vendor(library, name + "_runtime", nvidia + library)
    for library in _CCCL:
        _by_vendor(library, name + "_cccl", nvidia + "headers")
    for library in _HEADERS:
        _by_vendor(library, Label("//headers"), nvidia + "headers")
    for library in NVIDIA_LIBRARIES:
        if library not in _RUNTIME:
            is_ours = library in _IN_OUR_HEADERS
            _by_vendor(library, name + ("_runtime" if is_ours else "_for_nvidia_only"), nvidia + library)
            _by_vendor(library + "_headers", Label("//headers") if is_ours else name + "_for_nvidia_only", nvidia + "headers")

LIBRARY_NAMES = ["no_cuda_runtime"] + _RUNTIME + _CCCL + _HEADERS + [
    library + suffix
    for library in NVIDIA_LIBRARIES
    if library not in _RUNTIME
    for suffix in ["", "_headers"]
]
