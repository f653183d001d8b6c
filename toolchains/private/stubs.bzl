"""Empty archives that stand for the libraries of NVIDIA's that our headers replace, so that -lcublas and its like link."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")

STUBS = [
    "cublas",
    "cublasLt",
    "cublasLt_static",
    "cublas_static",
    "cuda",
    "cudadevrt",
    "cudart",
    "cudart_static",
    "cufft",
    "cufft_static",
    "cufft_static_nocallback",
    "culibos",
    "curand",
    "curand_static",
    "cusolver",
    "cusolver_static",
    "cusparse",
    "cusparse_static",
    "nccl",
    "nccl_static",
    "nvJitLink",
    "nvJitLink_static",
    "nvToolsExt",
    "nvidia-ml",
    "nvrtc",
    "nvrtc-builtins",
    "nvrtc-builtins_static",
    "nvrtc_static",
]

EMPTY_ARCHIVE = "!<arch>\n"

def _link_stubs_impl(ctx):
    archives = [ctx.actions.declare_file("%s/lib%s.a" % (ctx.label.name, name)) for name in STUBS]
    for archive in archives:
        ctx.actions.write(archive, EMPTY_ARCHIVE)

    # cc_shared_library drops the flags of a linker input that has no library.
    cc_toolchain = find_cpp_toolchain(ctx)
    library = cc_common.create_library_to_link(
        actions = ctx.actions,
        cc_toolchain = cc_toolchain,
        feature_configuration = cc_common.configure_features(ctx = ctx, cc_toolchain = cc_toolchain),
        pic_static_library = archives[0],
    )
    linker_input = cc_common.create_linker_input(
        owner = ctx.label,
        libraries = depset([library]),
        additional_inputs = depset(archives),
        user_link_flags = ["-L" + archives[0].dirname],
    )
    return [CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input])))]

link_stubs = rule(
    _link_stubs_impl,
    doc = "Puts the stubs on the library path of each link that depends on this.",
    attrs = {"_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain")},
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = use_cpp_toolchain(),
)
