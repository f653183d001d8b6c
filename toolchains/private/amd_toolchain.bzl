"""The toolchain for AMD GPUs: stock clang with crosswarp's headers and plugin."""

load("@crosswarp_tools//:facts.bzl", "GPUS")
load("@rules_cc//cc:defs.bzl", "CcInfo")
load(":archs.bzl", "cuda_arch_flags", "parse_arch_options")
load(":clang.bzl", "clang_arguments", "run_clang")
load(":flags.bzl", "compile_flags", "device_link_flags")
load(":nvcc_options.bzl", "translate")
load(":settings.bzl", "SettingInfo")
load(":stubs.bzl", "STUBS")

def offload_flags(gpus):
    return ["--offload-arch=" + gpu for gpu in gpus]

def _compile(ctx, toolchain, request, source, output, rdc):
    translated = translate(request.copts, "amd", ctx.label)
    flags = toolchain.flags + offload_flags(toolchain.gpus) + (["-fgpu-rdc"] if rdc else [])
    if not any([flag.startswith("-DCROSSWARP_CUDA_ARCH") for flag in translated.flags]):
        flags += cuda_arch_flags(request.archs + parse_arch_options(translated.archs, ctx.label))
    headers = depset(transitive = [request.context.headers, toolchain.headers])
    run_clang(ctx, toolchain, source, output, [clang_arguments(ctx, request, translated)] + flags, headers, [request.cc_toolchain.all_files])

def _device_link(ctx, toolchain, request, objects, output):
    arguments = ctx.actions.args().add_all(toolchain.device_link_flags + offload_flags(toolchain.gpus))
    options = [option for option in request.linkopts if option not in ["-l" + name for name in STUBS]]
    arguments.add_all(translate(options, "amd", ctx.label).flags).add_all(objects).add("-o", output)
    ctx.actions.run(
        executable = toolchain.clang,
        arguments = [arguments.use_param_file("@%s")],
        inputs = depset(transitive = [objects, toolchain.link_files, request.cc_toolchain.all_files]),
        outputs = [output],
        mnemonic = "CudaDeviceLink",
        progress_message = "Linking the device code of %{label}",
    )

def _amd_toolchain_impl(ctx):
    gpus = [gpu for gpu in ctx.attr._gpus[SettingInfo].value if gpu in GPUS]
    if not gpus:
        fail("crosswarp: --@crosswarp//:gpus names no AMD GPU; the known ones are " + ", ".join(GPUS))
    plugin = ctx.file._plugin
    cccl = ctx.attr._cccl[CcInfo].compilation_context
    return [platform_common.ToolchainInfo(
        problem = None,
        compile = _compile,
        device_link = _device_link,
        device_runtime = [],
        gpus = gpus,
        clang = ctx.file._clang,
        compile_script = ctx.file._compile_script,
        link_files = depset([ctx.file._linker_script, ctx.file._link_plugin], transitive = [ctx.attr._compiler.files]),
        files = depset([plugin], transitive = [ctx.attr._compiler.files]),
        headers = depset(transitive = [ctx.attr._headers.files, cccl.headers]),
        flags = compile_flags(
            plugin = plugin.path,
            headers = "%s/headers" % (ctx.label.workspace_root or "."),
            cccl = ctx.attr._compiler.label.workspace_root + "/cccl",
        ),
        device_link_flags = device_link_flags(ctx.file._link_plugin.path, ctx.file._linker_script.path),
    )]

amd_toolchain = rule(
    _amd_toolchain_impl,
    attrs = {
        "_cccl": attr.label(default = "@crosswarp_tools//:cccl_headers"),
        "_clang": attr.label(default = "@crosswarp_tools//:clang++", allow_single_file = True),
        "_compile_script": attr.label(default = ":compile.sh", allow_single_file = True),
        "_compiler": attr.label(default = "@crosswarp_tools//:compiler"),
        "_gpus": attr.label(default = "//:gpus"),
        "_headers": attr.label(default = "//headers:files"),
        "_link_plugin": attr.label(default = "//toolchains:link_plugin", allow_single_file = True),
        "_linker_script": attr.label(default = ":fatbin.ld", allow_single_file = True),
        "_plugin": attr.label(default = "//toolchains:plugin", allow_single_file = True),
    },
)
