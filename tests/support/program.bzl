"""Builds a test program with the installed tree's flags and no others, so that -O0 means what it does for a user."""

load("@crosswarp_tools//:facts.bzl", "CLANG_HEADERS", "GPUS")
load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//toolchains/private:flags.bzl", "DRIVER_FLAGS", "LANGUAGE_FLAGS", "compile_flags")

def _objects_impl(ctx):
    for gpu in ctx.attr.gpus:
        if gpu not in GPUS:
            fail("crosswarp: unknown GPU '%s'; the known ones are %s" % (gpu, ", ".join(GPUS)))
    tools = ctx.attr._compiler.label.workspace_root
    context = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context
    flags = LANGUAGE_FLAGS + DRIVER_FLAGS + ["--offload-arch=" + gpu for gpu in ctx.attr.gpus]
    flags += compile_flags(ctx.file._plugin.path, "headers", "%s/%s/cuda_wrappers" % (tools, CLANG_HEADERS), tools + "/cccl")
    flags += ["-Wno-unused-command-line-argument", "-fPIC", "-I.", "-I" + ctx.bin_dir.path, "-c"] + ctx.attr.copts
    objects = []
    for source in ctx.files.srcs:
        objects.append(ctx.actions.declare_file("_objs/%s/%s.o" % (ctx.label.name, source.basename)))
        ctx.actions.run(
            executable = ctx.file._clang,
            arguments = flags + [source.path, "-o", objects[-1].path],
            inputs = depset([source, ctx.file._plugin] + ctx.files.hdrs + ctx.files._compiler, transitive = [context.headers]),
            outputs = objects[-1:],
            mnemonic = "CudaCompile",
            progress_message = "Compiling " + source.short_path,
        )
    return [DefaultInfo(files = depset(objects))]

_objects = rule(
    _objects_impl,
    attrs = {
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "gpus": attr.string_list(),
        "hdrs": attr.label_list(allow_files = True),
        "srcs": attr.label_list(allow_files = True),
        "_clang": attr.label(default = "@crosswarp_tools//:clang++", allow_single_file = True),
        "_compiler": attr.label(default = "@crosswarp_tools//:compiler"),
        "_plugin": attr.label(default = "//toolchains:plugin", allow_single_file = True),
    },
)

def cuda_program(name, srcs, hdrs, deps, gpus, copts, cccl, tags):
    """Declares the binary. Sources other than .cu go to the C compiler."""
    deps = deps + ["//headers:runtime"]
    hdrs = hdrs + (["@crosswarp_tools//:cccl"] if cccl else [])
    cuda = [src for src in srcs if src.endswith(".cu")]
    others = [src for src in srcs if src not in cuda]
    _objects(name = name + "_objects", srcs = cuda, hdrs = hdrs + others, deps = deps, gpus = gpus, copts = copts, tags = tags)
    cc_binary(name = name, srcs = [name + "_objects"] + others, deps = deps, tags = tags)
