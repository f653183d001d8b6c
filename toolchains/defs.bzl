"""crosswarp's Bazel rules. docs/bazel.md describes them."""

load("//toolchains/private:programs.bzl", _cuda_binary = "cuda_binary", _cuda_test = "cuda_test")
load("//toolchains/private:rules.bzl", _cuda_library = "cuda_library", _cuda_objects = "cuda_objects")
load("//toolchains/private:variant.bzl", _cuda_variant = "cuda_variant")

cuda_binary = _cuda_binary
cuda_library = _cuda_library
cuda_objects = _cuda_objects
cuda_test = _cuda_test
cuda_variant = _cuda_variant

def _unless(setting, constraint):
    return select({Label("//toolchains:" + setting): [], "//conditions:default": [Label("//toolchains:" + constraint)]})

def requires_cuda():
    """For `target_compatible_with`: the rules are enabled, and the vendor's tools are installed."""
    return _unless("is_enabled", "rules_are_enabled") + _unless("is_valid_toolchain_found", "valid_toolchain_is_configured")
