load("@crosswarp_tools//:facts.bzl", "LLVM_HAS_RTTI")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

package(default_visibility = ["//:__subpackages__"])

filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        allow_empty = True,
        exclude = ["BUILD"],
    ),
)

cc_library(
    name = "headers",
    textual_hdrs = glob(
        [
            "**/*.def",
            "**/*.h",
            "**/*.inc",
        ],
        allow_empty = True,
    ),
    deps = [
        "//gpus",
        "//headers",
        "//intrinsics:text",
        "@crosswarp_tools//:llvm_headers",
    ],
)

# The C sources, ptx/ too. A unit test links just the objects that it calls.
cc_library(
    name = "core",
    srcs = glob(
        ["**/*.c"],
        allow_empty = True,
        exclude = ["library.c"],
    ),
    linkstatic = True,
    deps = [":headers"],
)

# What must be C++ to reach clang and LLVM.
cc_library(
    name = "bridge",
    srcs = glob(
        ["**/*.cpp"],
        allow_empty = True,
    ),
    copts = [
        "-DNDEBUG",
        "-O1",
        "-fno-exceptions",
    ] + ([] if LLVM_HAS_RTTI else ["-fno-rtti"]),
    linkstatic = True,
    deps = [
        ":headers",
        "@crosswarp_tools//:clang_headers",
    ],
    alwayslink = True,
)

cc_library(
    name = "library",
    srcs = glob(
        ["library*.c"],
        allow_empty = True,
    ),
    additional_compiler_inputs = ["//intrinsics:library"],
    copts = ["-DCROSSWARP_LIBRARY_PATH=\\\"$(execpath //intrinsics:library)\\\""],
    linkstatic = True,
    deps = [":headers"],
)

# It links no LLVM library: the clang that loads it has the symbols.
cc_binary(
    name = "libcrosswarp.so",
    linkopts = ["-Wl,-Bsymbolic-functions"],
    linkshared = True,
    deps = [
        ":bridge",
        ":core",
        ":library",
    ],
)

# The whole plugin for a test or fuzzer that runs passes without clang.
cc_library(
    name = "linked",
    deps = [
        ":bridge",
        ":core",
        ":library",
        "@crosswarp_tools//:libclang",
    ],
)
