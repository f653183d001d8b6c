load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//toolchains/private:layer.bzl", "CXX_FLAGS")
load("//toolchains/private:own_build.bzl", "own_build")
load(":command.bzl", "inspection")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "json",
    srcs = ["json.cpp"],
    hdrs = ["json.h"],
    copts = CXX_FLAGS,
    implementation_deps = ["@crosswarp_tools//:clang_headers"],
    linkstatic = True,
    deps = ["@crosswarp_tools//:disassembler"],
)

cc_binary(
    name = "inspect",
    srcs = glob(["*.c"]) + ["inspect.h"],
    features = ["-default_link_flags"],
    linkopts = [
        "-fuse-ld=lld",
        "-l:libstdc++.a",
        "-static-libgcc",
        "-lm",
        "-Wl,--gc-sections",
    ],
    deps = [
        ":json",
        "//toolchains/adapters:crosstool_command",
    ],
)

own_build(
    name = "tool",
    is_released = False,
    programs = {":inspect": "inspect"},
)

inspection(name = "compile_commands")

inspection(name = "survey")
