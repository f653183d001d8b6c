"""The libraries and headers of @local_config_cuda//cuda."""

load("@crosswarp//toolchains/private:libraries.bzl", "FOR_AMD")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common", "cc_library")
load(":build_defs.bzl", "CUDA_VERSION", "cuda_gpu_architectures")

_COMMON = "cublas cublasLt cudnn cufft curand cusolver cusparse nccl nvjitlink nvml nvptxcompiler nvrtc".split(" ")

# The name of each under @cuda.
_LIBRARIES = {name: name for name in _COMMON} | {
    "cuda_driver": "cuda",
    "cuda_runtime": "cuda_runtime_static",
    "cudart": "cuda_runtime",
    "cudart_static": "cuda_runtime_static",
    "cupti_dsos": "cupti",
}
_TOOLS = {"cuda-nvvm": "libdevice"} | {"runtime_" + name: name for name in ["fatbinary", "nvdisasm", "nvlink", "ptxas"]}
_HEADERS = [name + "_headers" for name in _COMMON + "cccl crt cub cudart cupti nvcc nvtx profiler_api".split(" ")]

# These are not included by a long name, and they are many.
_NOT_PREFIXED = ("cccl/", "crosswarp/", "cub/", "cuda/", "nv/", "thrust/")

def _config_header():
    numbers = [name.partition("_")[2].rstrip("af") for name in cuda_gpu_architectures()]
    macros = {"CUDA_VERSION": '"%s"' % CUDA_VERSION, "CUDA_TOOLKIT_PATH": '""', "CUDA_COMPUTE_CAPABILITIES": ", ".join(numbers)}
    macros |= {name + "_VERSION": '"%s"' % CUDA_VERSION.partition(".")[0] for name in ["CUBLAS", "CUDART", "CUPTI"]}
    macros |= {name + "_VERSION": '""' for name in ["CUDNN", "CUFFT", "CURAND", "CUSOLVER", "CUSPARSE"]}
    return "#pragma once\n" + "".join(["#define TF_%s %s\n" % macro for macro in macros.items()])

def _long_names_impl(ctx):
    names = [file.owner.name.removeprefix("include/") for file in ctx.attr.headers[CcInfo].compilation_context.direct_textual_headers]
    texts = {"cuda/include/" + name: "#include <%s>\n" % name for name in names if not name.startswith(_NOT_PREFIXED)}
    texts |= {path.replace("cuda/", "cuda/extras/CUPTI/", 1): text for path, text in texts.items() if "cupti" in path}
    texts["cuda/cuda_config.h"] = _config_header()
    files = [ctx.actions.declare_file("%s/third_party/gpus/%s" % (ctx.label.name, path)) for path in texts]
    for file, text in zip(files, texts.values()):
        ctx.actions.write(file, text)
    inner = files[-1].dirname.removesuffix("/cuda")
    folders = depset([inner, inner.removesuffix("/third_party/gpus")])
    return [CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset(files), system_includes = folders))]

_long_names = rule(
    _long_names_impl,
    doc = 'Headers such as "third_party/gpus/cuda/include/cuda.h" and "cuda/include/cuda.h", which include the real ones.',
    attrs = {"headers": attr.label(providers = [CcInfo])},
)

def _by_vendor(amd, nvidia):
    return select({"@crosswarp//:is_amd": amd, "@crosswarp//:is_nvidia": nvidia})

def libraries(name = "cuda_headers"):
    """Declares them all. For AMD, a library that is lacking is empty, and a file that includes its header fails.

    Args:
        name: the target with all the headers. For AMD, those are the runtime itself, and so it brings HIP.
    """
    _long_names(name = "long_names", headers = _by_vendor("@crosswarp//headers", "@crosswarp_nvidia//:headers"))
    cc_library(name = name, deps = [":long_names"] + _by_vendor(
        ["@crosswarp//toolchains/amd:headers", "@crosswarp//toolchains/amd:runtime"],
        ["@crosswarp_nvidia//:headers"],
    ))
    for headers in _HEADERS + ["cudnn_header", "implicit_cuda_headers_dependency"]:
        native.alias(name = headers, actual = name)
    for library, actual in _LIBRARIES.items():
        label = ["@crosswarp//toolchains/libraries:" + actual]
        cc_library(name = library, deps = [name] + _by_vendor(label if actual in FOR_AMD else [], label))
    cc_library(name = "cuda", deps = ["cublas", "cublasLt", "cudart", "cudnn", "cufft", "curand"])
    for tool, actual in _TOOLS.items():
        native.filegroup(name = tool, srcs = _by_vendor([], ["@crosswarp_nvidia//:" + actual]))
    cc_library(name = "libdevice_root", data = ["cuda-nvvm"])
