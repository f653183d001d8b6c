load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load(":facts.bzl", "facts")

facts(
    name = "facts",
    out = "facts.h",
)

# What the compiler of loadable/ uses too.
STEPS = [
    "clang",
    "steps",
]

cc_library(
    name = "steps",
    srcs = [name + ".c" for name in STEPS],
    hdrs = [name + ".h" for name in STEPS] + ["facts.h"],
    linkstatic = True,
    local_defines = ["_GNU_SOURCE="],
    visibility = ["//:__subpackages__"],
    deps = ["//toolchains/adapters:words"],
)

cc_binary(
    name = "nvcc",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = ["bin2c.c"] + [name + ".*" for name in STEPS],
    ),
    linkstatic = True,
    local_defines = ["_GNU_SOURCE="],
    visibility = ["//:__subpackages__"],
    deps = [
        ":steps",
        "//gpus",
        "//toolchains/adapters:translate",
    ],
)

cc_binary(
    name = "bin2c",
    srcs = ["bin2c.c"],
    linkstatic = True,
    local_defines = ["_GNU_SOURCE="],
    visibility = ["//:__subpackages__"],
    deps = ["//toolchains/adapters:words"],
)
