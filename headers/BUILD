load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains/private:flags.bzl", "CUDA_RELEASES", "release_macro")

package(default_visibility = ["//:__subpackages__"])

filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        allow_empty = True,
        exclude = ["BUILD"],
    ),
)

# What intrinsics/ and plugin/ may include. It is kept narrow so that other headers don't rebuild them.
filegroup(
    name = "device_facts",
    srcs = glob([
        "crosswarp/*.h",
        "crosswarp/math/**",
        "crosswarp/matrix/*.def",
        "crosswarp/runtime/layouts/*.h",
    ]),
)

cc_library(
    name = "shared_with_compiler",
    textual_hdrs = ["crosswarp/runtime/layouts/jit_layout.h"] + glob([
        "crosswarp/libraries/rtc/*",
        "crosswarp/runtime/types/jit_link.*",
    ]),
)

cc_library(
    name = "shared_with_device",
    textual_hdrs = [":device_facts"],
)

cc_library(
    name = "headers",
    defines = select({"//:is_cuda_" + release: [release_macro(release)] for release in CUDA_RELEASES} | {"//conditions:default": []}),
    includes = ["."],
    textual_hdrs = [":files"],
    visibility = ["//visibility:public"],
)

# CUDA's runtime API for any C or C++ compiler.
cc_library(
    name = "runtime",
    linkopts = [
        "-ldl",
        "-lm",
        "-lpthread",
    ],
    deps = [
        ":headers",
        "@crosswarp_tools//:hip_runtime",
    ],
)
