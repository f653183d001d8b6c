"""The flags that make stock clang compile CUDA for AMD. Bazel, the config files, CMake and pkg-config all read these."""

LANGUAGE_FLAGS = ["-x", "hip"]

# Clang must not look for a ROCm installation: the headers are ours, and the plugin links the device libraries.
DRIVER_FLAGS = ["-nogpuinc", "-nogpulib", "-no-hip-rt"]

WARNING_FLAGS = ["-Wall", "-Wextra", "-Werror"]

def compile_flags(plugin, headers, cccl):
    """Returns what a compile needs beside LANGUAGE_FLAGS and DRIVER_FLAGS, given the path of each part."""
    return [
        "-fpass-plugin=" + plugin,
        "-isystem" + headers,
        "-isystem" + cccl,
        "-include",
        "crosswarp/prelude.h",
        "-fno-strict-aliasing",
    ]

def link_flags(plugin):
    """Returns what a link of objects that were compiled with -fgpu-rdc needs, beside that flag and --hip-link."""
    return ["-Xoffload-linker", "--load-pass-plugin=" + plugin]

def device_link_flags(script):
    """Returns the flags that make such a link give one object, with the device code alone. `script` is fatbin.ld."""
    return ["-fgpu-rdc", "--hip-link", "-O3", "-r", "-fuse-ld=lld", "-Wl,-T," + script, "-Wno-unused-command-line-argument"]
