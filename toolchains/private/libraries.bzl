"""The libraries and tools that rules_cuda offers under @cuda."""

load("@rules_cc//cc:defs.bzl", "cc_library")

_NPP_PARTS = ["nppial", "nppicc", "nppidei", "nppif", "nppig", "nppim", "nppist", "nppisu", "nppitc", "npps"]

# The files of each in NVIDIA's toolkit.
NVIDIA_LIBRARIES = {
    "cublas": ["libcublas.so.*", "libcublasLt.so.*"],
    "cublasLt": ["libcublasLt.so.*"],
    "cublasLt_static": ["libcublasLt_static.a", "libculibos.a"],
    "cublas_static": ["libcublas_static.a", "libcublasLt_static.a", "libculibos.a"],
    "cuda_runtime": ["libcudart.so.*"],
    "cuda_runtime_static": ["libcudart_static*.a"],
    "cudadevrt_a": ["libcudadevrt*.a"],
    "cudadevrt_lib": [],
    "cudnn": ["libcudnn*.so.*"],
    "cufft": ["libcufft.so.*", "libcufftw.so.*"],
    "cufft_static": ["libcufftw_static.a", "libcufft_static.a", "libculibos.a"],
    "cufft_static_nocallback": ["libcufftw_static.a", "libcufft_static_nocallback.a", "libculibos.a"],
    "cufftw_static": ["libcufftw_static.a"],
    "cufile": ["libcufile.so.*"],
    "culibos_a": ["libculibos.a"],
    "cupti": ["libcupti.so.*"],
    "curand": ["libcurand.so.*"],
    "curand_static": ["libcurand_static.a", "libculibos.a"],
    "cusolver": ["libcusolver.so.*", "libcublas*.so.*", "libcusparse.so.*", "libnvJitLink.so.*"],
    "cusparse": ["libcusparse.so.*", "libnvJitLink.so.*"],
    "nccl": ["libnccl.so.*"],
    "npp": ["libnpp*.so.*"],
    "nppc": ["libnppc.so.*"],
    "nppi": ["libnppi*.so.*", "libnppc.so.*"],
    "nvjitlink": ["libnvJitLink.so.*"],
    "nvjitlink_static": ["libnvJitLink_static.a", "libnvptxcompiler_static.a"],
    "nvjpeg": ["libnvjpeg.so.*"],
    "nvjpeg_static": ["libnvjpeg_static.a", "libculibos.a"],
    "nvperf_host": ["libnvperf_host.so"],
    "nvperf_target": ["libnvperf_target.so"],
    "nvptxcompiler": ["libnvptxcompiler_static.a"],
    "nvrtc": ["libnvrtc.so.*", "libnvrtc-builtins.so.*"],
    "nvtx": ["libnvToolsExt.so.*"],
    "nvtx3": ["libnvtx3interop.so.*"],
} | {part: ["lib%s.so.*" % part, "libnppc.so.*"] for part in _NPP_PARTS}

# The toolkit has only a stub of each to link against. The driver's own library is loaded at run time.
NVIDIA_DRIVER_LIBRARIES = {"cuda": "libcuda.so", "nvml": "libnvidia-ml.so"}

_COMPONENTS = "cccl crt cublas cudart cufft cufile culibos cupti curand cusolver cusparse npp nvcc nvjitlink nvjpeg nvml nvrtc nvtx nvvm".split(" ")

# The toolkit is one tree, so what belongs to a component belongs to them all.
NVIDIA_FILES = {
    "bin2c": ["bin/bin2c"],
    "cicc": ["nvvm/bin/cicc"],
    "compiler_deps": ["bin/**", "include/**", "nvvm/**"],
    "compiler_root": ["bin/nvcc"],
    "fatbinary": ["bin/fatbinary"],
    "libdevice": ["nvvm/libdevice/*"],
    "libdevice.10.bc": ["nvvm/libdevice/libdevice.10.bc"],
    "link.stub": ["bin/crt/link.stub"],
    "nvcc": ["bin/nvcc"],
    "nvdisasm": ["bin/nvdisasm"],
    "nvlink": ["bin/nvlink"],
    "ptxas": ["bin/ptxas"],
}
_FILES_OF_COMPONENTS = {"_all_files": "all_files", "_header_files": "header_files", "_license": "license"}

# The target of //toolchains/amd that takes the place of each library that AMD has.
FOR_AMD = {
    name: target
    for target, names in {
        "blas": ["cublas", "cublasLt", "cublasLt_static", "cublas_static"],
        "fft": ["cufft", "cufft_static", "cufft_static_nocallback"],
        "nccl": ["nccl"],
        "rand": ["curand", "curand_static"],
        "run_time_compiler": ["nvjitlink", "nvjitlink_static", "nvrtc"],
        "runtime": ["cuda", "cuda_runtime", "cuda_runtime_static", "cudadevrt_a", "cudadevrt_lib", "culibos_a", "nvml", "nvtx", "nvtx3"],
        "sparse": ["cusolver", "cusparse"],
    }.items()
    for name in names
}

_LIBRARIES = NVIDIA_LIBRARIES.keys() + NVIDIA_DRIVER_LIBRARIES.keys()
_OUR_HEADERS = ["cccl_headers", "crt", "crt_headers", "cub", "cudart_headers", "culibos_headers", "libcudacxx", "nvcc_headers", "thrust"]
_HEADERS = {name: None for name in _OUR_HEADERS + [name + "_headers" for name in _LIBRARIES + _COMPONENTS]}.keys()
_FILES = {name: name for name in NVIDIA_FILES} | {name + suffix: group for name in _COMPONENTS for suffix, group in _FILES_OF_COMPONENTS.items()}

LIBRARY_NAMES = ["no_cuda_runtime"] + _LIBRARIES + _HEADERS + _FILES.keys()

def _by_vendor(name, amd, nvidia):
    """With no target for AMD, what depends on this one is incompatible. A survey reads the macro instead."""
    if not amd:
        cc_library(
            name = "lacks_" + name,
            defines = ["__CROSSWARP_LACKS_" + name.replace(".", "_")],
            target_compatible_with = select({
                Label("//toolchains:is_surveying"): [],
                "//conditions:default": [Label("//toolchains:library_exists_for_nvidia_only")],
            }),
        )
    native.alias(name = name, actual = select({
        Label("//:is_amd"): Label("//toolchains/amd:" + amd) if amd else "lacks_" + name,
        Label("//:is_nvidia"): "@crosswarp_nvidia//:" + nvidia,
    }))

def cuda_libraries(name = "no_cuda_runtime"):
    """Declares each of LIBRARY_NAMES for both vendors.

    Args:
        name: the library that has nothing.
    """
    cc_library(name = name)
    for library in _LIBRARIES:
        _by_vendor(library, FOR_AMD.get(library), library)
    for headers in _HEADERS:
        _by_vendor(headers, "headers" if headers in _OUR_HEADERS or headers.removesuffix("_headers") in FOR_AMD else None, "headers")
    for files, group in _FILES.items():
        _by_vendor(files, None, group)
