"""Builds a test program with the installed tree's flags and no others, so that -O0 means what it does for a user."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_binary")
load("//toolchains/private:amd_toolchain.bzl", "offload_flags")
load("//toolchains/private:archs.bzl", "check_gpu")
load("//toolchains/private:clang.bzl", "run_clang")
load("//toolchains/private:toolchain.bzl", "TOOLCHAIN_TYPE", "find_cuda_toolchain")

def _link_device_code(ctx, toolchain, objects):
    output = ctx.actions.declare_file("_objs/%s/device_link.o" % ctx.label.name)
    arguments = ctx.actions.args().add_all(toolchain.device_link_flags + offload_flags(ctx.attr.gpus) + ctx.attr.copts)
    ctx.actions.run(
        executable = toolchain.clang,
        arguments = [arguments.add_all(objects).add("-o", output)],
        inputs = depset(objects, transitive = [toolchain.link_files]),
        outputs = [output],
        mnemonic = "CudaDeviceLink",
    )
    return output

def _objects_impl(ctx):
    for gpu in ctx.attr.gpus:
        check_gpu(gpu, ctx.label)
    toolchain = find_cuda_toolchain(ctx)
    headers = depset(ctx.files.hdrs, transitive = [dep[CcInfo].compilation_context.headers for dep in ctx.attr.deps])
    flags = toolchain.flags + offload_flags(ctx.attr.gpus) + ["-I.", "-I" + ctx.bin_dir.path] + ctx.attr.copts
    if "crosswarp_options" in ctx.var and "-DCROSSWARP_OPTIONS" not in " ".join(flags):
        flags = flags + ["-DCROSSWARP_OPTIONS=" + ctx.var["crosswarp_options"]]
    objects = []
    for source in ctx.files.srcs:
        objects.append(ctx.actions.declare_file("_objs/%s/%s.o" % (ctx.label.name, source.basename)))
        run_clang(ctx, toolchain, source, objects[-1], flags, headers)
    if "-fgpu-rdc" in ctx.attr.copts:
        objects.append(_link_device_code(ctx, toolchain, list(objects)))
    return [DefaultInfo(files = depset(objects))]

_objects = rule(
    _objects_impl,
    attrs = {
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "gpus": attr.string_list(),
        "hdrs": attr.label_list(allow_files = True),
        "srcs": attr.label_list(allow_files = True),
    },
    toolchains = [TOOLCHAIN_TYPE],
)

def cuda_program(name, srcs, hdrs, deps, gpus, copts, cccl, tags):
    """Declares the binary. Sources other than .cu go to the C compiler."""
    deps = deps + ["//headers:runtime"]
    hdrs = hdrs + (["@crosswarp_tools//:cccl"] if cccl else [])
    cuda = [src for src in srcs if src.endswith(".cu")]
    others = [src for src in srcs if src not in cuda]
    _objects(name = name + "_objects", srcs = cuda, hdrs = hdrs + others, deps = deps, gpus = gpus, copts = copts, tags = tags)
    cc_binary(name = name, srcs = [name + "_objects"] + others, deps = deps, tags = tags)
