load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load(":libraries.bzl", "loadable_libraries")

package(default_visibility = ["//:__subpackages__"])

DEFINES = ["_GNU_SOURCE="]

cc_library(
    name = "message",
    srcs = ["message.c"],
    hdrs = ["message.h"],
    copts = ["-fvisibility=hidden"],
    linkstatic = True,
    local_defines = DEFINES,
)

cc_binary(
    name = "libcrosswarp-jit.so.1",
    srcs = glob(["client/*"]),
    copts = ["-fvisibility=hidden"],
    linkopts = [
        "-ldl",
        "-Wl,-soname,libcrosswarp-jit.so.1",
    ],
    linkshared = True,
    local_defines = DEFINES,
    deps = [
        ":message",
        "//headers:shared_with_compiler",
    ],
)

cc_binary(
    name = "jit",
    srcs = glob(["compiler/*"]),
    linkstatic = True,
    local_defines = DEFINES,
    deps = [
        ":message",
        "//gpus",
        "//headers:shared_with_compiler",
        "//toolchains/adapters:translate",
        "//toolchains/nvcc:steps",
    ],
)

cc_library(
    name = "symbols",
    textual_hdrs = [
        "libraries/exports.def",
        "libraries/symbols.h",
    ],
)

loadable_libraries(name = "libraries")
