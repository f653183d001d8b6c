"""The flags that make stock clang compile CUDA for AMD. Bazel, the config files, CMake and pkg-config all read these."""

load("@crosswarp_tools//:facts.bzl", "LLVM_VERSION")

# Clang must not look for a ROCm installation: the headers are ours, and the plugin links the device libraries.
_NO_ROCM = ["-nogpuinc", "-nogpulib"]

RUNTIME_LIBRARIES = ["-lamdhip64", "-ldl", "-lpthread"]

WARNING_FLAGS = ["-Wall", "-Wextra", "-Werror"]

def compile_flags(plugin, headers, cccl):
    """Returns what a compile needs, given the path of each part."""

    # Before version 22, clang loads a pass plugin only after it has parsed the source, too late for inline PTX.
    return ["-xhip"] + _NO_ROCM + (["-fplugin=" + plugin] if LLVM_VERSION < 22 else []) + [
        "-fpass-plugin=" + plugin,
        "-isystem" + headers,
        "-isystem" + cccl,
        "-includecrosswarp/prelude.h",
        "-fno-strict-aliasing",
    ]

def link_flags(link_plugin):
    """Returns what a link by clang needs, beside RUNTIME_LIBRARIES."""
    return _NO_ROCM + ["-no-hip-rt", "-Xoffload-linker", "--load-pass-plugin=" + link_plugin]

def device_link_flags(link_plugin, script):
    """Returns the flags that link relocatable device code to one object with no host code. `script` is fatbin.ld."""
    relocatable = ["-r", "-fuse-ld=lld", "-T" + script, "-Wno-unused-command-line-argument"]
    return link_flags(link_plugin) + ["-fgpu-rdc", "--hip-link", "-O3"] + relocatable
