load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

package(default_visibility = ["//:__subpackages__"])

# Each float operation must round exactly as it is written.
COPTS = [
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fvisibility=hidden",
]

exports_files([
    "options.c",
    "support.c",
])

filegroup(
    name = "machine_sources",
    srcs = glob([
        "isa/*.c",
        "loader/*.c",
        "machine/*.c",
    ]),
)

cc_library(
    name = "headers",
    textual_hdrs = glob([
        "**/*.def",
        "**/*.h",
        "**/*.inc",
    ]),
    deps = ["//gpus"],
)

cc_library(
    name = "support",
    srcs = [
        "options.c",
        "support.c",
    ],
    copts = COPTS,
    linkopts = [
        "-lm",
        "-pthread",
    ],
    linkstatic = True,
    deps = [":headers"],
)

# Loads code objects and runs their kernels. It knows nothing of HSA.
cc_library(
    name = "machine",
    srcs = [":machine_sources"],
    copts = COPTS,
    linkopts = ["-ldl"],
    linkstatic = True,
    deps = [
        ":support",
        "@crosswarp_tools//:llvm",
    ],
)

cc_binary(
    name = "libhsa-runtime64.so.1",
    srcs = glob(["hsa/*.c"]),
    additional_linker_inputs = ["hsa/exports.map"],
    copts = COPTS,
    linkopts = [
        "-Wl,-soname,libhsa-runtime64.so.1",
        "-Wl,--version-script=$(location hsa/exports.map)",
        "-Wl,--no-undefined",
    ],
    linkshared = True,
    deps = [
        ":machine",
        "@crosswarp_tools//:hsa_headers",
    ],
)

cc_binary(
    name = "crosswarp-sim",
    srcs = ["main.c"],
    deps = [":support"],
)
