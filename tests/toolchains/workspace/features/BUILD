load("@crosswarp//toolchains:defs.bzl", "cuda_variant_test")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_shared_library", "cc_test")
load("@rules_cuda//cuda:defs.bzl", "cuda_library", "cuda_objects", "cuda_test")

cuda_objects(
    name = "objects",
    srcs = ["objects.cu"],
    defines = ["FROM_CUDA_DEPENDENCY=1"],
    host_defines = ["FROM_ANY_DEPENDENCY=2"],
    local_defines = ["LOCAL=4"],
)

cuda_library(
    name = "library",
    srcs = ["library.cu"],
    hdrs = glob(["include/*.h"]),
    archs = ["compute_75:sm_75"],
    host_linkopts = [
        "-lcublas",
        "-lcurand",
        "-lcudart",
    ],
    includes = ["include"],
    linkopts = ["-lcublas"],
    rdc = True,
    deps = [
        ":objects",
        "@cuda//:cublas",
        "@cuda//:cublasLt",
        "@cuda//:cufft",
        "@cuda//:curand_static",
        "@cuda//:cusolver",
        "@cuda//:cusparse",
    ],
)

cuda_test(
    name = "runfiles_test",
    size = "small",
    srcs = ["runfiles_test.cu"],
    args = ["$(rlocationpath data.txt)"],
    data = ["data.txt"],
    env = {"DATA": "$(rootpath data.txt)"},
    deps = [
        "@bazel_tools//tools/cpp/runfiles",
        "@cuda//:thrust",
    ],
)

cuda_test(
    name = "nvrtc_test",
    size = "small",
    srcs = ["nvrtc_test.cu"],
    deps = [
        "@cuda",
        "@cuda//:nvrtc",
    ],
)

# The same C++ test against the library in each way that it can be linked.
cc_shared_library(
    name = "shared",
    deps = [":library"],
)

cc_library(
    name = "through_cc_library",
    deps = [":library"],
)

[
    (
        cc_binary(
            name = name,
            srcs = ["main.cc"],
            dynamic_deps = dynamic_deps,
            deps = [
                ":through_cc_library",
                "@cuda//:cuda_runtime",
            ],
        ),
        cc_test(
            name = name + "_test",
            size = "small",
            srcs = ["start.c"],
            args = [
                "$(rootpath @crosswarp//:launch)",
                "$(rootpath %s)" % name,
            ],
            data = [
                name,
                "@crosswarp//:launch",
            ],
        ),
    )
    for name, dynamic_deps in {
        "dynamic": [":shared"],
        "static": [],
    }.items()
]

# It keeps the test's arguments, environment and data.
cuda_variant_test(
    name = "wave32_test",
    size = "small",
    gpus = ["gfx1100"],
    run_on = "simulator",
    target = ":runfiles_test",
    vendor = "amd",
)

cc_test(
    name = "needs_a_gpu",
    srcs = ["main.cc"],
    tags = ["manual"],
    deps = [
        ":through_cc_library",
        "@cuda//:cuda_runtime",
    ],
)

cuda_variant_test(
    name = "cc_test",
    size = "small",
    target = ":needs_a_gpu",
)
