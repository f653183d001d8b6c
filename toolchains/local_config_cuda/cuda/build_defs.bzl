"""What BUILD files load from @local_config_cuda."""

load("@crosswarp//toolchains/private:flags.bzl", _OUR_VERSION = "CUDA_VERSION")
load("@crosswarp//toolchains/private:programs.bzl", "test_of")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//:facts.bzl", "CAPABILITIES", "NEEDS_CUDA", "VERSION")

CUDA_VERSION = VERSION or _OUR_VERSION

def _if(setting):
    return lambda if_true, if_false = []: select({Label(setting): if_true, "//conditions:default": if_false})

def _never(if_true, if_false = []):  # buildifier: disable=unused-variable
    return if_false

if_cuda = _if("//:is_cuda_enabled")
if_cuda_exec = if_cuda
if_cuda_clang = _if("//cuda:using_clang")
if_cuda_clang_opt = _if("//cuda:using_clang_opt")
if_cuda_hermetic_clang = _never
if_static_cuda = _never
if_static_cudnn = _never
if_static_nvrtc = _never

def cuda_compiler(if_cuda_clang, if_nvcc, neither = []):
    return select({Label("//cuda:using_clang"): if_cuda_clang, Label("//cuda:using_nvcc"): if_nvcc, "//conditions:default": neither})

def is_cuda_configured():
    return NEEDS_CUDA != False

cuda_is_configured = is_cuda_configured

def if_cuda_is_configured(x, no_cuda = []):
    """Follows TF_NEED_CUDA, or the flag where that is not set."""
    return if_cuda(x, no_cuda) if NEEDS_CUDA == None else (x if NEEDS_CUDA else no_cuda)

def _numbers(version):
    return [int(part) for part in version.replace("_", ".").split(".")]

def if_version_equal_or_greater_than(lib_version, dist_version, if_true, if_false = []):
    return if_true if lib_version and _numbers(lib_version) >= _numbers(dist_version) else if_false

def if_cuda_newer_than(wanted_ver, if_true, if_false = []):
    return if_version_equal_or_greater_than(CUDA_VERSION + ".0" if is_cuda_configured() else "", wanted_ver, if_true, if_false)

def cuda_gpu_architectures():
    return CAPABILITIES or ["sm_80"]

def cuda_default_copts_without_arch():
    return if_cuda(["-x", "cuda", "-DGOOGLE_CUDA=1", "--no-cuda-include-ptx=all"]) + cuda_compiler([], ["-nvcc_options=expt-relaxed-constexpr"])

def cuda_default_copts():
    gpus = {"sm_" + name.partition("_")[2]: name.startswith("compute_") for name in CAPABILITIES}
    flags = ["--cuda-gpu-arch=" + gpu for gpu in gpus] + ["--cuda-include-ptx=" + gpu for gpu, has_ptx in gpus.items() if has_ptx]
    return cuda_default_copts_without_arch() + if_cuda(flags)

def cuda_library(copts = [], deps = [], defines = [], tags = [], **kwargs):
    cc_library(
        copts = cuda_default_copts() + copts,
        defines = defines + ["CLANG_CUDA=1"],
        tags = tags + ["gpu"],
        deps = deps + if_cuda([Label("//cuda:implicit_cuda_headers_dependency")]),
        **kwargs
    )

def cuda_header_library(name, hdrs, include_prefix = None, strip_include_prefix = None, deps = [], **kwargs):
    """Headers under a prefix and, with `includes`, under their own names too."""
    prefixed = name + "_virtual"
    cc_library(name = prefixed, hdrs = hdrs, include_prefix = include_prefix, strip_include_prefix = strip_include_prefix, deps = deps)
    cc_library(name = name, textual_hdrs = hdrs, deps = deps + [prefixed], **kwargs)

def cuda_cc_test(name, copts = [], **kwargs):
    """A cc_test that runs on a GPU or in the simulator, as a cuda_test does."""
    test_of(cc_binary, name, copts = copts + if_cuda(["-DGOOGLE_CUDA=1"]), **kwargs)
