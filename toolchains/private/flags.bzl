"""The flags that make stock clang compile CUDA for AMD. Bazel, the config files, CMake and pkg-config all read these."""

LANGUAGE_FLAGS = ["-x", "hip"]

# Clang must not look for a ROCm installation: the headers are ours, and the plugin links the device libraries.
DRIVER_FLAGS = ["-nogpuinc", "-nogpulib", "-no-hip-rt"]

WARNING_FLAGS = ["-Wall", "-Wextra", "-Werror"]

def compile_flags(plugin, headers, cuda_wrappers, cccl):
    """Returns what a compile needs beside LANGUAGE_FLAGS and DRIVER_FLAGS, given the path of each part."""
    return [
        "-fpass-plugin=" + plugin,
        "-isystem" + headers,
        "-isystem" + cuda_wrappers,
        "-isystem" + cccl,
        "-include",
        "crosswarp/prelude.h",
        "-fno-strict-aliasing",
    ]
