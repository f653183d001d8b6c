load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//toolchains/private:layer.bzl", "CXX_FLAGS", "layer")

package(default_visibility = ["//:__subpackages__"])

exports_files([
    "passes.def",
    "frontend/clang_messages.def",
])

filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
)

# The layers, from the bottom up.
layer(
    "llvm",
    deps = ["@crosswarp_tools//:llvm_headers"],
)

layer(
    "ir",
    deps = [
        ":llvm",
        "//gpus",
    ],
)

layer(
    "analysis",
    deps = [":ir"],
)

layer(
    "library",
    additional_compiler_inputs = ["//intrinsics:library"],
    copts = ["-DCROSSWARP_LIBRARY_PATH=\\\"$(execpath //intrinsics:library)\\\""],
    deps = [":analysis"],
)

# What a folder of passes starts from.
cc_library(
    name = "passes",
    textual_hdrs = [
        "passes.def",
        "passes.h",
    ],
    deps = [
        ":library",
        "//headers:shared_with_device",
    ],
)

[layer(
    folder,
    deps = [":passes"],
) for folder in [
    "lower",
    "matrix",
    "opt",
    "progress",
    "warp",
    "workarounds",
]]

layer(
    "shared_overflow",
    deps = [":lower"],
)

layer(
    "ptx/syntax",
    deps = [":ir"],
)

layer(
    "ptx/operation",
    deps = [":ptx/syntax"],
)

layer(
    "ptx/instructions",
    deps = [
        ":matrix",
        ":ptx/operation",
    ],
)

layer(
    "ptx",
    deps = [
        ":lower",
        ":ptx/instructions",
    ],
)

layer(
    "ptx/inline_asm",
    deps = [":ptx"],
)

layer(
    "ptx/module",
    deps = [":ptx"],
)

layer(
    "portable",
    deps = [":ptx/module"],
)

# The front end shares these headers with the passes, and no code.
cc_library(
    name = "shared_with_frontend",
    textual_hdrs = [
        "lower/wrong_side.h",
        "ptx/inline_asm/respelling.h",
    ],
)

layer(
    "frontend",
    deps = [
        ":shared_with_frontend",
        "//headers:shared_with_device",
    ],
    alwayslink = True,
)

cc_library(
    name = "pipeline",
    srcs = ["pipeline.c"],
    hdrs = ["pipeline.h"],
    linkstatic = True,
    deps = [
        ":opt",
        ":portable",
        ":progress",
        ":ptx/inline_asm",
        ":shared_overflow",
        ":warp",
        ":workarounds",
    ],
)

cc_library(
    name = "register",
    srcs = ["register.cpp"],
    copts = CXX_FLAGS,
    linkstatic = True,
    deps = [
        ":pipeline",
        "@crosswarp_tools//:clang_headers",
    ],
    alwayslink = True,
)

cc_library(
    name = "version_check",
    srcs = ["//toolchains/private:version_check.c"],
    linkstatic = True,
    deps = ["@crosswarp_tools//:llvm_headers"],
    alwayslink = True,
)

# These link no LLVM library: the program that loads them has the symbols. lld, which loads the second, has no clang.
[
    cc_binary(
        name = name,
        linkopts = ["-Wl,-Bsymbolic-functions"],
        linkshared = True,
        deps = deps + [
            ":register",
            ":version_check",
            "@crosswarp_tools//:missing_objects",
        ],
    )
    for name, deps in {
        "libcrosswarp.so": [":frontend"],
        "link_plugin.so": [],
    }.items()
]

# All the passes, for a test or fuzzer that runs them without clang.
cc_library(
    name = "linked",
    deps = [
        ":pipeline",
        "@crosswarp_tools//:llvm",
    ],
)
