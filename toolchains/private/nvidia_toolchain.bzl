"""The toolchains for NVIDIA GPUs: the real toolkit, through nvcc or clang. Nothing of crosswarp is in their output."""

load("@crosswarp_nvidia//:facts.bzl", "CUDA_INCLUDE_FOLDERS", "CUDA_VERSION")
load(":archs.bzl", "parse_arch_options", "parse_archs")
load(":clang.bzl", "clang_arguments", "run_clang")
load(":nvcc_options.bzl", "translate")
load(":settings.bzl", "SettingInfo")

# Each feature of rules_cuda that is a flag of nvcc, and whether it is on by default.
_FEATURES = {
    "arch_all": ("-arch=all", False),
    "arch_all_major": ("-arch=all-major", False),
    "arch_native": ("-arch=native", False),
    "nvcc_allow_unsupported_compiler": ("--allow-unsupported-compiler", False),
    "nvcc_extended_lambda": ("--extended-lambda", True),
    "nvcc_relaxed_constexpr": ("--expt-relaxed-constexpr", True),
}

def _archs(ctx, toolchain, request):
    return request.archs if ctx.attr.archs else toolchain.archs or request.archs

def _clang_archs(ctx, toolchain, request):
    named = parse_arch_options(translate(request.copts, "nvidia", ctx.label).archs, ctx.label)
    return _archs(ctx, toolchain, request) + named or parse_archs("sm_80,compute_80", ctx.label)

def _gencode(specs, link = False):
    codes = [(spec.virtual, code.replace("lto_", "sm_") if link else code) for spec in specs for code in spec.codes]
    return ["-gencode=arch=compute_%s,code=%s" % code for code in codes]

def _run_nvcc(ctx, toolchain, request, arguments, inputs, output, **kwargs):
    common = ctx.actions.args().add("-o", output).add("-Xcompiler=-fPIC")

    # nvcc refuses a clang that is newer than itself, as crosswarp's own is. It then takes gcc from PATH.
    if request.cc_toolchain.toolchain_id != "crosswarp-clang":
        common.add("-ccbin", request.host_compiler)
    common.add_all([
        flag
        for feature, (flag, default) in _FEATURES.items()
        if feature not in ctx.disabled_features and (default or feature in ctx.features)
    ])

    # These keep process numbers and the sandbox's path out of the object.
    common.add("--objdir-as-tempdir")
    if CUDA_VERSION >= (12, 9):
        common.add("--frandom-seed=" + output.short_path)
    ctx.actions.run(
        executable = toolchain.nvcc,
        arguments = [common, arguments],
        inputs = depset(transitive = [inputs, toolchain.files, toolchain.headers, request.cc_toolchain.all_files]),
        outputs = [output],
        env = request.host_environment | {"PATH": request.host_compiler.rpartition("/")[0] + ":/usr/bin:/bin"},
        **kwargs
    )

def _nvcc_compile(ctx, toolchain, request, source, output, rdc):
    arguments = ctx.actions.args().add_all(["-x", "cu", "-c", source] + (["-rdc=true"] if rdc else []))
    arguments.add_all(_gencode(_archs(ctx, toolchain, request)))
    if CUDA_VERSION >= (12, 9):
        # Symbols hold a hash of this name, which would be the path in the sandbox.
        arguments.add_all(["-Xcicc", "--orig_src_path_name," + source.path, "-Xcudafe", "--orig_src_path_name=" + source.path])

    # nvcc hands these to a shell, and splits them at commas. It chooses the language standard itself.
    inherited = [flag.replace(",", "\\,").replace('"', '\\\\"') for flag in request.toolchain_flags if not flag.startswith("-std=")]
    arguments.add_all(inherited + request.host_copts, before_each = "-Xcompiler")
    arguments.add_all(request.context.quote_includes, format_each = "-I%s")
    arguments.add_all(request.context.includes, format_each = "-I%s")
    arguments.add_all(request.system_includes, before_each = "-isystem")
    arguments.add_all(request.defines, format_each = "-D%s")
    arguments.add_all(request.copts).add_all(ctx.attr.ptxasopts, before_each = "-Xptxas")
    inputs = depset([source], transitive = [request.context.headers])
    _run_nvcc(ctx, toolchain, request, arguments, inputs, output, mnemonic = "CudaCompile", progress_message = "Compiling " + source.short_path)

def _clang_flags(toolchain):
    flags = ["-x", "cuda", "--cuda-path=" + toolchain.root, "-isystem%s/include/cccl" % toolchain.root]
    return toolchain.clang_flags + flags + ["--no-offload-new-driver", "-Wno-unknown-cuda-version"]

def _crosstool(_ctx, toolchain):
    return struct(
        compiler = toolchain.clang or toolchain.nvcc,
        kind = "clang" if toolchain.clang else "nvcc",
        first = [],
        last = _clang_flags(toolchain) if toolchain.clang else ["-isystem", toolchain.root + "/include", "-isystem", toolchain.root + "/include/cccl"],
        archs = toolchain.archs,
        include_folders = toolchain.include_folders,
    )

def _clang_compile(ctx, toolchain, request, source, output, rdc):
    flags = _clang_flags(toolchain) + ["--no-cuda-include-ptx=all"] + (["-fgpu-rdc"] if rdc else [])
    for spec in _clang_archs(ctx, toolchain, request):
        for code in spec.codes:
            gpu = "sm_" + code.partition("_")[2]
            flags += ["--cuda-gpu-arch=" + gpu] + (["--cuda-include-ptx=" + gpu] if code.startswith("compute_") else [])
    flags += [word for option in ctx.attr.ptxasopts for word in ["-Xcuda-ptxas", option]]
    arguments = [clang_arguments(ctx, request, translate(request.copts, "nvidia", ctx.label))] + flags
    headers = depset(transitive = [request.context.headers, toolchain.headers])
    run_clang(ctx, toolchain, source, output, arguments, headers, [request.cc_toolchain.all_files])

def _device_link(ctx, toolchain, request, objects, output):
    specs = (_clang_archs if toolchain.clang else _archs)(ctx, toolchain, request)
    lto = any([code.startswith("lto_") for spec in specs for code in spec.codes])
    arguments = ctx.actions.args().add_all(["-dlink"] + _gencode(specs, link = True) + (["-dlto"] if lto else []))
    if not toolchain.clang:
        arguments.add_all(_gencode(parse_arch_options(_arch_options(request.copts), ctx.label), link = True))
    arguments.add_all(request.linkopts).add_all(objects).add("--cudadevrt=none").add_all(toolchain.device_runtime)
    inputs = depset(toolchain.device_runtime, transitive = [objects])
    _run_nvcc(ctx, toolchain, request, arguments, inputs, output, mnemonic = "CudaDeviceLink", progress_message = "Linking the device code of %{label}")

def _arch_options(copts):
    """Returns the values of -gencode and -arch among options that need not all be known."""
    words = " ".join(copts).split(" ") + [""]
    names = ["-gencode", "--generate-code", "-arch", "--gpu-architecture"]
    return [word.partition("=")[2] or words[index + 1] for index, word in enumerate(words) if word.partition("=")[0] in names]

def _nvidia_toolchain_impl(ctx):
    gpus = [gpu for gpu in ctx.attr._gpus[SettingInfo].value if gpu.startswith("sm_")]
    return [platform_common.ToolchainInfo(
        problem = None,
        compile = _clang_compile if ctx.attr.clang else _nvcc_compile,
        crosstool = _crosstool,
        device_link = _device_link,
        device_runtime = ctx.files._device_runtime,
        archs = parse_archs(";".join(gpus), ctx.label),
        clang = ctx.files.clang[0] if ctx.attr.clang else None,
        clang_flags = ctx.attr.clang_flags,
        compile_script = ctx.file._compile_script,
        nvcc = ctx.file._nvcc,
        root = ctx.file._nvcc.dirname.removesuffix("/bin"),
        files = depset(ctx.files._programs + ctx.files.clang_files),
        headers = ctx.attr._headers.files,
        include_folders = CUDA_INCLUDE_FOLDERS + ctx.attr.clang_include_folders + [tools.label.workspace_root for tools in [ctx.attr._headers, ctx.attr.clang] if tools],
    )]

nvidia_toolchain = rule(
    _nvidia_toolchain_impl,
    attrs = {
        "clang": attr.label(doc = "The compiler, if it is not nvcc."),
        "clang_files": attr.label(),
        "clang_flags": attr.string_list(),
        "clang_include_folders": attr.string_list(),
        "_compile_script": attr.label(default = ":compile.sh", allow_single_file = True),
        "_device_runtime": attr.label(default = "@crosswarp_nvidia//:device_runtime"),
        "_gpus": attr.label(default = "//:gpus"),
        "_headers": attr.label(default = "@crosswarp_nvidia//:header_files"),
        "_nvcc": attr.label(default = "@crosswarp_nvidia//:nvcc", allow_single_file = True),
        "_programs": attr.label(default = "@crosswarp_nvidia//:programs"),
    },
)
