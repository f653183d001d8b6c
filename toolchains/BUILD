load("//toolchains/private:settings.bzl", "archs_flag", "bool_flag", "choice_flag", "repeated_flag", "string_flag")

package(default_visibility = ["//visibility:public"])

toolchain_type(name = "toolchain_type")

# Nothing in this package loads a vendor's tools, which may have to be downloaded.
[toolchain(
    name = name,
    target_settings = settings,
    toolchain = implementation,
    toolchain_type = ":toolchain_type",
) for name, implementation, settings in [
    (
        "amd_clang",
        "//toolchains/amd:toolchain",
        ["//:is_amd"],
    ),
    (
        "nvidia_nvcc",
        "//toolchains/nvidia:nvcc",
        [
            "//:is_nvidia",
            ":compiler_is_nvcc",
        ],
    ),
    (
        "nvidia_clang",
        "//toolchains/nvidia/clang",
        [
            "//:is_nvidia",
            ":compiler_is_clang",
        ],
    ),
]]

[filegroup(
    name = name + "_for_vendor",
    srcs = select({
        "//:is_amd": ["//toolchains/amd:%s_if_found" % name],
        "//:is_nvidia": [],
    }),
) for name in [
    "coverage_reader",
    "simulator",
    "symbolizer",
]]

# These are crosswarp's own. The first is set below the C++ toolchain of @local_config_cuda, which wraps the plain one.
# The second lets a survey analyse targets that can't be built.
[(
    bool_flag(
        name = name,
        build_setting_default = False,
    ),
    config_setting(
        name = setting,
        flag_values = {name: value},
    ),
) for name, setting, value in [
    ("plain_cc", "may_wrap_cc", "False"),
    ("surveying", "is_surveying", "True"),
]]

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

# In rules_cuda these choose among downloaded toolkits. Here there is one toolkit.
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
        "//:is_amd": "//toolchains/amd:is_found",
        "//:is_nvidia": "//toolchains/nvidia:is_found",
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
