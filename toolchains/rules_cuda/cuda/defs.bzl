"""What BUILD files load from rules_cuda."""

load(
    "@crosswarp//toolchains:defs.bzl",
    _cuda_binary = "cuda_binary",
    _cuda_library = "cuda_library",
    _cuda_objects = "cuda_objects",
    _cuda_test = "cuda_test",
    _requires_cuda = "requires_cuda",
)
load("@crosswarp//toolchains/private:archs.bzl", "NVIDIA_ARCHS")

cuda_archs = NVIDIA_ARCHS
cuda_binary = _cuda_binary
cuda_library = _cuda_library
cuda_objects = _cuda_objects
cuda_test = _cuda_test
requires_cuda = _requires_cuda

# crosswarp runs on Linux only.
def if_linux(if_true, if_false = []):  # buildifier: disable=unused-variable
    return if_true

def if_windows(if_true, if_false = []):  # buildifier: disable=unused-variable
    return if_false
