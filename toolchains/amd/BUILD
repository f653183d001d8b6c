load("@crosswarp_tools//:facts.bzl", "AMD_PROBLEM", "HAS_CCCL_2")
load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains/private:amd_toolchain.bzl", "amd_toolchain")
load("//toolchains/private:flags.bzl", "CUDA_RELEASES")
load("//toolchains/private:own_build.bzl", "own_build")
load("//toolchains/private:stubs.bzl", "link_stubs")
load("//toolchains/private:toolchain.bzl", "cuda_toolchain")

package(default_visibility = ["//visibility:public"])

cuda_toolchain(
    name = "toolchain",
    problem = AMD_PROBLEM,
    implementation = amd_toolchain,
)

# For AMD, a setting that holds if its tools were found.
alias(
    name = "is_found",
    actual = "//:is_nvidia" if AMD_PROBLEM else "//:is_amd",
)

own_build(
    name = "plugin",
    programs = {"//plugin:libcrosswarp.so": "lib/libcrosswarp.so"},
)

own_build(
    name = "link_plugin",
    programs = {"//plugin:link_plugin.so": "lib/crosswarp/link_plugin.so"},
)

own_build(
    name = "jit",
    programs = {"//loadable:jit": "lib/crosswarp/jit"},
)

own_build(
    name = "jit_library",
    programs = {"//loadable:libcrosswarp-jit.so.1": "lib/crosswarp/loadable/libcrosswarp-jit.so.1"},
)

own_build(
    name = "simulator",
    programs = {
        "//sim:crosswarp-sim": "bin/crosswarp-sim",
        "//sim:libhsa-runtime64.so.1": "lib/crosswarp/sim/libhsa-runtime64.so.1",
    },
)

[filegroup(
    name = name + "_if_found",
    srcs = [] if AMD_PROBLEM else [label],
) for name, label in {
    "coverage_reader": "@crosswarp_tools//:coverage_reader",
    "simulator": ":simulator",
    "symbolizer": "@crosswarp_tools//:symbolizer",
}.items()]

link_stubs(
    name = "stubs",
    tags = ["LINKABLE_MORE_THAN_ONCE"],
)

config_setting(
    name = "is_measuring_coverage",
    values = {"collect_code_coverage": "true"},
)

# Clang's counters need its own library, which a link by gcc lacks.
cc_library(
    name = "runtime",
    tags = ["LINKABLE_MORE_THAN_ONCE"],
    deps = [] if AMD_PROBLEM else [
        ":stubs",
        "//headers:runtime",
    ] + select({
        ":is_measuring_coverage": ["@crosswarp_tools//:coverage_runtime"],
        "//conditions:default": [],
    }),
)

[cc_library(
    name = name,
    deps = [":runtime"] + ["@crosswarp_tools//:carried_" + part for part in parts],
) for name, parts in {
    "blas": ["blas"],
    "fft": ["fft"],
    "nccl": ["nccl"],
    "rand": ["rand"],
    "sparse": [
        "blas",
        "sparse",
    ],
}.items()]

# A program finds the compiler in its runfiles.
cc_library(
    name = "run_time_compiler",
    data = [] if AMD_PROBLEM else [
        "//toolchains/release:cccl",
        "//toolchains/release:jit",
    ],
    deps = [":runtime"],
)

cc_library(
    name = "headers",
    deps = ["//headers"] + select({
        "//:is_cuda_" + release: ["@crosswarp_tools//:cccl_2_headers"]
        for release in CUDA_RELEASES
        if HAS_CCCL_2 and release.startswith("12.")
    } | {"//conditions:default": ["@crosswarp_tools//:cccl_headers"]}),
)
