load("@crosswarp//toolchains/private:crosstool.bzl", "crosstool")

package(default_visibility = ["//visibility:public"])

crosstool(
    name = "toolchain",
    dialect = select({
        "//:is_cuda_compiler_clang": "clang",
        "//conditions:default": "nvcc",
    }),
)

toolchain(
    name = "toolchain-linux-x86_64",
    target_settings = [
        "//:is_cuda_enabled",
        "@crosswarp//toolchains:may_wrap_cc",
    ],
    toolchain = ":toolchain",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)
