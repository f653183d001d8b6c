"""crosswarp's Bazel rules. docs/bazel.md describes them."""

load("//toolchains/private:programs.bzl", _cuda_binary = "cuda_binary", _cuda_test = "cuda_test")
load("//toolchains/private:rules.bzl", _cuda_library = "cuda_library", _cuda_objects = "cuda_objects")
load("//toolchains/private:variant.bzl", _cuda_variant = "cuda_variant", _cuda_variant_test = "cuda_variant_test")

cuda_binary = _cuda_binary
cuda_library = _cuda_library
cuda_objects = _cuda_objects
cuda_test = _cuda_test
cuda_variant = _cuda_variant
cuda_variant_test = _cuda_variant_test

def _unless(setting, constraint):
    return select({Label("//toolchains:" + setting): [], "//conditions:default": [Label("//toolchains:" + constraint)]})

def requires_cuda():
    """For `target_compatible_with`: the rules are enabled. For NVIDIA, as in rules_cuda, its toolkit is installed too."""
    return _unless("is_enabled", "rules_are_enabled") + _unless("is_amd_or_has_toolkit", "valid_toolchain_is_configured")
