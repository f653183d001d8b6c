"""The toolchain for AMD GPUs: stock clang with crosswarp's headers and plugin."""

load("@crosswarp_gpus//:facts.bzl", "GPUS")
load("@crosswarp_tools//:facts.bzl", "CLANG_FLAGS", "CLANG_INCLUDE_FOLDERS", "HAS_CCCL_2")
load(":archs.bzl", "cuda_arch_flags", "parse_arch_options")
load(":clang.bzl", "clang_arguments", "debug_flags", "run_clang")
load(":flags.bzl", "compile_flags", "device_link_flags", "release_macro")
load(":nvcc_options.bzl", "translate")
load(":settings.bzl", "SettingInfo")
load(":stubs.bzl", "STUBS")

def offload_flags(gpus):
    return ["--offload-arch=" + gpu for gpu in gpus]

def _coverage_flags(request, output):
    if request.coverage == "gcov":
        # Bazel finds the counts by this path.
        counts = "/proc/self/cwd/%s.gcda" % output.path.removesuffix(".o")
        return ["--coverage", "-Xclang", "-coverage-data-file=" + counts]
    return ["-fprofile-instr-generate", "-fcoverage-mapping"] if request.coverage else []

def _compile(ctx, toolchain, request, source, output, rdc):
    translated = translate(request.copts, "amd", None if toolchain.is_surveying else ctx.label)
    flags = toolchain.flags + offload_flags(toolchain.gpus) + (["-fgpu-rdc"] if rdc else []) + _coverage_flags(request, output)
    flags += ["--crosswarp-problem=" + problem for problem in translated.problems]
    if not any([flag.startswith("-DCROSSWARP_CUDA_ARCH") for flag in translated.flags]):
        flags += cuda_arch_flags(request.archs + parse_arch_options(translated.archs, ctx.label))
    headers = depset(transitive = [request.context.headers, toolchain.headers])
    arguments = debug_flags(ctx) + [clang_arguments(ctx, request, translated)] + flags
    notes = [ctx.actions.declare_file(output.basename.removesuffix(".o") + ".gcno", sibling = output)] if request.coverage == "gcov" else []
    return run_clang(ctx, toolchain, source, output, arguments, headers, [request.cc_toolchain.all_files], notes)

def _crosstool(ctx, toolchain):
    return struct(
        compiler = toolchain.clang,
        kind = "amd",
        first = debug_flags(ctx),
        last = toolchain.flags + offload_flags(toolchain.gpus),
        archs = [],
        include_folders = CLANG_INCLUDE_FOLDERS + toolchain.include_folders,
    )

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
    tools = ctx.attr._compiler.label.workspace_root
    headers = "%s/headers" % (ctx.label.workspace_root or ".")
    release = ctx.attr._release[SettingInfo].value
    cccl, cccl_files = ("/cccl-2/include", ctx.attr._cccl_2) if HAS_CCCL_2 and release.startswith("12.") else ("/cccl", ctx.attr._cccl)
    return [platform_common.ToolchainInfo(
        problem = None,
        compile = _compile,
        crosstool = _crosstool,
        device_link = _device_link,
        device_runtime = [],
        gpus = gpus,
        clang = ctx.file._clang,
        compile_script = ctx.file._compile_script,
        link_files = depset([ctx.file._linker_script, ctx.file._link_plugin], transitive = [ctx.attr._compiler.files]),
        files = depset([plugin], transitive = [ctx.attr._compiler.files]),
        headers = depset(transitive = [ctx.attr._headers.files, cccl_files.files]),
        include_folders = [headers, tools],
        is_surveying = ctx.attr._surveying[SettingInfo].value,
        flags = CLANG_FLAGS + compile_flags(plugin = plugin.path, headers = headers, cccl = tools + cccl) + (["-D" + release_macro(release)] if release else []),
        device_link_flags = CLANG_FLAGS + device_link_flags(ctx.file._link_plugin.path, ctx.file._linker_script.path),
    )]

amd_toolchain = rule(
    _amd_toolchain_impl,
    attrs = {
        "_cccl": attr.label(default = "@crosswarp_tools//:cccl"),
        "_cccl_2": attr.label(default = "@crosswarp_tools//:cccl_2"),
        "_clang": attr.label(default = "@crosswarp_tools//:clang++", allow_single_file = True),
        "_compile_script": attr.label(default = ":compile.sh", allow_single_file = True),
        "_compiler": attr.label(default = "@crosswarp_tools//:compiler"),
        "_gpus": attr.label(default = "//:gpus"),
        "_headers": attr.label(default = "//headers:files"),
        "_link_plugin": attr.label(default = "//toolchains/amd:link_plugin", allow_single_file = True),
        "_linker_script": attr.label(default = ":fatbin.ld", allow_single_file = True),
        "_plugin": attr.label(default = "//toolchains/amd:plugin", allow_single_file = True),
        "_release": attr.label(default = "//:cuda_version"),
        "_surveying": attr.label(default = "//toolchains:surveying"),
    },
)
