"""The flags that make stock clang compile CUDA for AMD. Bazel, the config files, CMake and pkg-config all read these."""

# Clang must not look for a ROCm installation: the headers are ours, and the plugin links the device libraries.
_NO_ROCM = ["-nogpuinc", "-nogpulib"]

# The new driver, the default from clang 23 on, leaves code generation to a link that knows none of the plugin's options.
_DRIVER = ["--no-offload-new-driver"]

# Clang makes these warnings errors by default, and nvcc does not.
_ERRORS_OF_CLANG_ALONE = [
    "c++11-narrowing",
    "invalid-constexpr",
    "missing-template-arg-list-after-template-kw",
    "register",
    "reserved-user-defined-literal",
]

# The release of CUDA that the headers report, unless the user chooses one.
CUDA_VERSION = "12.6"
CUDA_RELEASES = ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8", "12.9", "13.0", "13.1", "13.2"]

def release_macro(release):
    major, minor = release.split(".")
    return "CROSSWARP_CUDA_VERSION=%d" % (int(major) * 1000 + int(minor) * 10)

RUNTIME_LIBRARIES = ["-lamdhip64", "-ldl", "-lm", "-lpthread"]

# Where AMD's packages put ROCm. Distributions use folders that the loader searches by itself.
USUAL_ROCM_FOLDER = "/opt/rocm/lib"

def run_path_flags(folders):
    """Returns the flags that make a program search folders for libraries, after those of $LD_LIBRARY_PATH."""
    return ["-Wl,--enable-new-dtags"] + ["-Wl,-rpath," + folder for folder in folders]

WARNING_FLAGS = ["-Wall", "-Wextra", "-Werror"]

def compile_flags(plugin, headers, cccl):
    """Returns what a compile needs, given the path of each part."""
    return ["-xhip"] + _NO_ROCM + _DRIVER + [
        "-nohipwrapperinc",  # From version 23 on, clang would define device functions of its own in <new> and others.
        # Before version 22, clang loads a pass plugin only after the parse: too late for PTX and the version check.
        "-fplugin=" + plugin,
        "-fpass-plugin=" + plugin,
        "-isystem" + headers,
        "-isystem" + cccl,
        "-includecrosswarp/prelude.h",
        "-fno-strict-aliasing",
        "-Wno-pass-failed",  # nvcc says nothing when it leaves a `#pragma unroll` loop rolled.
    ] + ["-Wno-error=" + warning for warning in _ERRORS_OF_CLANG_ALONE]

def link_flags(link_plugin):
    """Returns what a link by clang needs, beside RUNTIME_LIBRARIES. Unlike GNU's linker, lld is sure to have -flto."""
    return _NO_ROCM + _DRIVER + ["-no-hip-rt", "-fuse-ld=lld", "-Xoffload-linker", "--load-pass-plugin=" + link_plugin]

def device_link_flags(link_plugin, script):
    """Returns the flags that link relocatable device code to one object with no host code. `script` is fatbin.ld."""
    relocatable = ["-r", "-T" + script, "-Wno-unused-command-line-argument"]
    return link_flags(link_plugin) + ["-fgpu-rdc", "--hip-link", "-O3"] + relocatable
