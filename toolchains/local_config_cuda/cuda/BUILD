load("@crosswarp//toolchains/private:settings.bzl", "bool_flag", "both_settings", "either_setting")
load(":libraries.bzl", "libraries")

package(default_visibility = ["//visibility:public"])

libraries()

both_settings("using_clang", "//:is_cuda_enabled", "//:is_cuda_compiler_clang")

both_settings("using_nvcc", "//:is_cuda_enabled", "//:is_cuda_compiler_nvcc")

both_settings("using_clang_opt", ":using_clang", ":opt")

config_setting(
    name = "opt",
    values = {"compilation_mode": "opt"},
)

alias(
    name = "cuda_tools",
    actual = "//:is_cuda_enabled",
)

# Workspaces select on these. Here a label always brings its library.
[(
    bool_flag(
        name = flag,
        build_setting_default = False,
    ),
    config_setting(
        name = setting,
        flag_values = {flag: "True"},
    ),
) for flag, setting in {
    "include_cuda_libs": "cuda_libs",
    "override_include_cuda_libs": "overrided_cuda_libs",
}.items()]

either_setting("any_cuda_libs", ":cuda_libs", ":overrided_cuda_libs")

both_settings("cuda_tools_and_libs", ":any_cuda_libs", ":cuda_tools")

filegroup(
    name = "build_defs_bzl",
    srcs = ["build_defs.bzl"],
)
