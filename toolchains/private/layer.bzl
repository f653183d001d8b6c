"""A folder of the plugin or the simulator as a library.

Bazel refuses a cycle among these, and its sandbox hides the headers that `deps` lacks.
"""

load("@crosswarp_tools//:facts.bzl", "LLVM_HAS_RTTI")
load("@rules_cc//cc:defs.bzl", "cc_library")

# For what calls LLVM's or clang's C++ API.
CXX_FLAGS = ["-DNDEBUG", "-O1", "-fno-exceptions"] + ([] if LLVM_HAS_RTTI else ["-fno-rtti"])

def layer(folder, deps, copts = [], **kwargs):
    """Declares :FOLDER, of the C or the C++ files that stand in that folder itself."""
    cxx = native.glob([folder + "/*.cpp"], allow_empty = True)
    cc_library(
        name = folder,
        srcs = cxx or native.glob([folder + "/*.c"]),
        textual_hdrs = native.glob([folder + "/*." + kind for kind in ["def", "h", "inc"]], allow_empty = True),
        copts = copts + (CXX_FLAGS if cxx else []),
        # Only C++ needs all of LLVM's headers, which would slow the sandbox of each C file.
        implementation_deps = ["@crosswarp_tools//:clang_headers"] if cxx else [],
        linkstatic = True,
        deps = deps,
        **kwargs
    )
