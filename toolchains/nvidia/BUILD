load("@crosswarp_nvidia//:facts.bzl", "NVIDIA_PROBLEM")
load("//toolchains/private:nvidia_toolchain.bzl", "nvidia_toolchain")
load("//toolchains/private:toolchain.bzl", "cuda_toolchain")

package(default_visibility = ["//visibility:public"])

cuda_toolchain(
    name = "nvcc",
    problem = NVIDIA_PROBLEM,
    implementation = nvidia_toolchain,
)

# For NVIDIA, a setting that holds if its toolkit was found.
alias(
    name = "is_found",
    actual = "//:is_amd" if NVIDIA_PROBLEM else "//:is_nvidia",
)
