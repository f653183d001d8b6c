# @local_config_cuda, as XLA, TensorFlow and their kin know it. facts.bzl has what their environment variables say.
load("@crosswarp//toolchains/private:settings.bzl", "bool_flag", "choice_flag", "either_setting")
load(":facts.bzl", "NEEDS_CUDA")

package(default_visibility = ["//visibility:public"])

bool_flag(
    name = "enable_cuda",
    build_setting_default = NEEDS_CUDA == True,
)

choice_flag(
    name = "cuda_compiler",
    build_setting_default = "nvcc",
    values = [
        "clang",
        "nvcc",
    ],
)

config_setting(
    name = "flag_enables_cuda",
    flag_values = {":enable_cuda": "True"},
)

[(
    config_setting(
        name = "flag_says_" + compiler,
        flag_values = {":cuda_compiler": compiler},
    ),
    config_setting(
        name = "define_says_" + compiler,
        define_values = {"using_cuda_" + compiler: "true"},
    ),
) for compiler in [
    "clang",
    "nvcc",
]]

either_setting("define_enables_cuda", ":define_says_clang", ":define_says_nvcc")

either_setting("is_cuda_enabled", ":flag_enables_cuda", ":define_enables_cuda")

either_setting("is_cuda_compiler_clang", ":flag_says_clang", ":define_says_clang")

[alias(
    name = name,
    actual = select({
        opposite: ":never",
        "//conditions:default": ":always",
    }),
) for name, opposite in {
    "is_cuda_compiler_nvcc": ":is_cuda_compiler_clang",
    "is_cuda_disabled": ":is_cuda_enabled",
}.items()]

[alias(
    name = name,
    actual = select({
        ":flag_says_clang": with_clang,
        ":flag_says_nvcc": with_nvcc,
    }),
) for name, with_clang, with_nvcc in [
    ("always", ":flag_says_clang", ":flag_says_nvcc"),
    ("never", ":flag_says_nvcc", ":flag_says_clang"),
]]
