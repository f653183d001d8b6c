"""NVIDIA's shared libraries, under their names and symbol versions. Each is the headers of that library, compiled."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//toolchains/private:flags.bzl", "CUDA_RELEASES", "CUDA_VERSION", "USUAL_ROCM_FOLDER", "release_macro")

# The release that the libraries of each major version report. The driver serves all.
_RELEASES = [CUDA_VERSION, "13.0"]

def _library(numbers, exports, srcs = [], headers = [], defines = [], is_versioned = True, needs_hip = True):
    """A row of the table.

    Args:
        numbers: what follows `.so.` in CUDA 12, and in CUDA 13 if that differs.
        exports: patterns for the exported symbols.
        srcs: its files in libraries/, or else
        headers: the headers of which it is made.
        defines: more macros.
        is_versioned: whether its symbols have its name as their version.
        needs_hip: whether it links HIP.
    """
    return struct(numbers = numbers, exports = exports, srcs = srcs, headers = headers, defines = defines, is_versioned = is_versioned, needs_hip = needs_hip)

_LIBRARIES = {
    "cublas": _library([12, 13], ["cublas*"], srcs = ["cublas.c"]),
    "cublasLt": _library([12, 13], ["cublasLt*"], headers = ["cublasLt.h"]),
    "cuda": _library([1], ["cu[A-Z]*"], srcs = ["runtime.c", "per_thread.c"], defines = ["FOR_DRIVER"], is_versioned = False),
    "cudart": _library([12, 13], ["cuda[A-Z]*"], srcs = ["runtime.c", "per_thread.c"]),
    "cufft": _library([11, 12], ["cufft*"], headers = ["cufftXt.h"]),
    "curand": _library([10], ["curand*"], headers = ["curand.h"]),
    "cusolver": _library([11, 12], ["cusolver*"], headers = ["cusolverDn.h", "cusolverRf.h", "cusolverSp.h", "cusolverSp_LOWLEVEL_PREVIEW.h"]),
    "cusparse": _library([12], ["cusparse*"], headers = ["cusparse.h"]),
    "nccl": _library([2], ["nccl*"], headers = ["nccl.h"], is_versioned = False),
    "nvJitLink": _library([12, 13], ["nvJitLink*", "__nvJitLink*"], srcs = ["nvjitlink.c"], needs_hip = False),
    "nvidia-ml": _library([1], ["nvml*"], srcs = ["nvml.c"], is_versioned = False),
    "nvrtc": _library([12, 13], ["nvrtc*"], headers = ["nvrtc.h"], needs_hip = False),
}

def _text_impl(ctx):
    ctx.actions.write(ctx.outputs.out, ctx.attr.text)

_text = rule(_text_impl, attrs = {"out": attr.output(), "text": attr.string()})

def _shared_library(file, row, release):
    exports = "".join([pattern + "; " for pattern in row.exports])
    _text(name = file + "_exports", out = file + ".lds", text = "%s { global: %slocal: *; };\n" % (file if row.is_versioned else "", exports))
    srcs = ["libraries/" + source for source in row.srcs]
    if row.headers:
        srcs = [file + ".c"]
        _text(name = file + "_source", out = srcs[0], text = "#define __CROSSWARP_LOADABLE\n" + "".join(["#include <%s>\n" % header for header in row.headers]))
    cc_binary(
        name = file,
        srcs = srcs,
        additional_linker_inputs = [file + ".lds"],
        copts = ["-O1", "-ffunction-sections", "-fno-semantic-interposition", "-Wno-attribute-warning", "-Wno-deprecated-declarations"],
        linkopts = [
            "-Wl,--version-script=$(location %s.lds),-soname,%s" % (file, file),
            "-Wl,--gc-sections,-Bsymbolic,--no-undefined,-z,nodelete,--enable-new-dtags",
            "-Wl,-rpath,$$ORIGIN",
            "-ldl",
            "-lpthread",
        ] + (["-Wl,-rpath," + USUAL_ROCM_FOLDER] if row.needs_hip else []),
        linkshared = True,
        local_defines = row.defines + [release_macro(release)],
        deps = [":symbols", "//headers:runtime" if row.needs_hip else "//headers"],
    )

def loadable_libraries(name):
    """Declares each library under its file's name, and the group of them all."""
    files = []
    for library, row in _LIBRARIES.items():
        for number, release in zip(row.numbers, [CUDA_RELEASES[-1]] if library == "cuda" else _RELEASES):
            files.append("lib%s.so.%d" % (library, number))
            _shared_library(files[-1], row, release)
    native.filegroup(name = name, srcs = files)
