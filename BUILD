load("@crosswarp_gpus//:facts.bzl", "GPUS")
load("//toolchains/private:archs.bzl", "NVIDIA_ARCHS")
load("//toolchains/private:flags.bzl", "CUDA_RELEASES")
load("//toolchains/private:launcher.bzl", "RUN_ON", "launcher")
load("//toolchains/private:settings.bzl", "DEFAULT_GPUS", "bool_flag", "choice_flag", "gpus_flag")

package(default_visibility = ["//visibility:public"])

exports_files([
    "LICENSE",
    "dev",
    "environment.yml",
])

choice_flag(
    name = "vendor",
    build_setting_default = "amd",
    values = [
        "amd",
        "nvidia",
    ],
)

gpus_flag(
    name = "gpus",
    build_setting_default = DEFAULT_GPUS,
)

# The release of CUDA that code for AMD sees, with its CCCL.
choice_flag(
    name = "cuda_version",
    build_setting_default = "",
    values = [""] + CUDA_RELEASES,
)

[config_setting(
    name = "is_cuda_" + release,
    flag_values = {":cuda_version": release},
) for release in CUDA_RELEASES]

# Where tests for AMD run, unless they say so themselves.
choice_flag(
    name = "run_on",
    build_setting_default = "any",
    values = RUN_ON,
)

# Whether programs are for another machine, and so hold no folder of this one.
bool_flag(
    name = "release",
    build_setting_default = False,
)

config_setting(
    name = "is_release",
    flag_values = {":release": "True"},
)

[config_setting(
    name = "is_" + vendor,
    flag_values = {":vendor": vendor},
) for vendor in [
    "amd",
    "nvidia",
]]

[
    config_setting(
        name = "has_" + gpu,
        flag_values = {
            ":gpus": gpu,
            ":vendor": "amd" if gpu in GPUS else "nvidia",
        },
    )
    for gpu in GPUS + ["sm_" + arch for arch in NVIDIA_ARCHS]
]

# For --run_under: starts any program on a GPU, or in the simulator where there is none.
launcher(name = "launch")

[alias(
    name = name,
    actual = actual,
    tags = ["manual"],
) for name, actual in {
    "clang_toolchain": "@crosswarp_tools//:clang_toolchain",
    "compile_commands": "//toolchains/inspect:compile_commands",
    "simulator": "//toolchains/amd:simulator",
    "survey": "//toolchains/inspect:survey",
}.items()]

# In a release.
exports_files(glob(
    [
        "bin/*",
        "lib/**",
    ],
    allow_empty = True,
))

filegroup(
    name = "docs",
    srcs = glob(
        ["docs/**"],
        allow_empty = True,
    ),
    visibility = ["//:__subpackages__"],
)
