load("@crosswarp_tools//:facts.bzl", "AMD_PROBLEM", "NVIDIA_PROBLEM")
load("//toolchains/private:amd_toolchain.bzl", "amd_toolchain")
load("//toolchains/private:nvidia_toolchain.bzl", "nvidia_toolchain")
load("//toolchains/private:own_build.bzl", "own_build")
load("//toolchains/private:settings.bzl", "archs_flag", "bool_flag", "choice_flag", "repeated_flag", "string_flag")
load("//toolchains/private:toolchain.bzl", "cuda_toolchain")

package(default_visibility = ["//visibility:public"])

toolchain_type(name = "toolchain_type")

cuda_toolchain(
    name = "amd",
    problem = AMD_PROBLEM,
    settings = ["//:is_amd"],
    implementation = amd_toolchain,
)

cuda_toolchain(
    name = "nvidia_nvcc",
    problem = NVIDIA_PROBLEM,
    settings = [
        "//:is_nvidia",
        ":compiler_is_nvcc",
    ],
    implementation = nvidia_toolchain,
)

cuda_toolchain(
    name = "nvidia_clang",
    clang = "@crosswarp_tools//:clang++",
    clang_files = "@crosswarp_tools//:compiler",
    problem = NVIDIA_PROBLEM,
    settings = [
        "//:is_nvidia",
        ":compiler_is_clang",
    ],
    implementation = nvidia_toolchain,
)

own_build(
    name = "plugin",
    programs = {"//plugin:libcrosswarp.so": "lib/libcrosswarp.so"},
)

own_build(
    name = "link_plugin",
    programs = {"//plugin:link_plugin.so": "lib/crosswarp/link_plugin.so"},
)

filegroup(
    name = "simulator_for_vendor",
    srcs = select({
        "//:is_amd": [] if AMD_PROBLEM else ["//:simulator"],
        "//:is_nvidia": [],
    }),
)

# The settings of rules_cuda. @rules_cuda//cuda has an alias for each.
bool_flag(
    name = "enable",
    build_setting_default = True,
)

archs_flag(
    name = "archs",
    build_setting_default = "",
)

choice_flag(
    name = "compiler",
    build_setting_default = "nvcc",
    values = [
        "nvcc",
        "clang",
    ],
)

label_flag(
    name = "runtime",
    build_setting_default = "//toolchains/libraries:cuda_runtime",
)

[repeated_flag(
    name = name,
    build_setting_default = "",
) for name in [
    "copts",
    "host_copts",
    "cc_host_compile_flags_to_skip",
]]

# In rules_cuda these choose among downloaded toolkits. Here the toolkit is the installed one.
[string_flag(
    name = name,
    build_setting_default = default,
) for name, default in [
    ("aarch64", "sbsa"),
    ("exec_platform", ""),
    ("version", ""),
]]

config_setting(
    name = "is_enabled",
    flag_values = {":enable": "True"},
)

[config_setting(
    name = "compiler_is_" + compiler,
    flag_values = {":compiler": compiler},
) for compiler in [
    "nvcc",
    "clang",
]]

# A setting that holds for the vendor in use where its tools were found, and else one that holds for the other.
alias(
    name = "is_valid_toolchain_found",
    actual = select({
        "//:is_amd": "//:is_nvidia" if AMD_PROBLEM else "//:is_amd",
        "//:is_nvidia": "//:is_amd" if NVIDIA_PROBLEM else "//:is_nvidia",
    }),
)

# Where AMD's tools are missing, a build fails and says so. It does not skip its targets and succeed.
alias(
    name = "is_amd_or_has_toolkit",
    actual = select({
        "//:is_amd": "//:is_amd",
        "//:is_nvidia": ":is_valid_toolchain_found",
    }),
)

# No platform has these. Bazel names one when it says why a target is incompatible.
[
    (
        constraint_setting(name = name + "_setting"),
        constraint_value(
            name = name,
            constraint_setting = name + "_setting",
        ),
    )
    for name in [
        "library_exists_for_nvidia_only",
        "rules_are_enabled",
        "valid_toolchain_is_configured",
    ]
]
