"""Runs clang on one CUDA source, for either vendor."""

load(":nvcc_options.bzl", "host_flags")

_GCC_ONLY_FLAGS = ["-fno-canonical-system-headers", "-pass-exit-codes"]

def _prunable(file):
    # Other files may be read by #embed or .incbin, which the list of opened headers does not show.
    return file.path if file.extension in ["", "cuh", "h", "hh", "hpp", "inl"] and not file.is_directory else None

def run_clang(ctx, toolchain, source, output, arguments, headers, tools = []):
    """Compiles a source. The result does not depend on where the checkout or the sandbox is.

    Args:
        ctx: the rule's context.
        toolchain: has `clang`, `compile_script` and `files`.
        source: the file to compile.
        output: the object.
        arguments: a list of Args and strings.
        headers: a depset of all that the source may include.
        tools: more depsets of inputs.
    """
    unused = ctx.actions.declare_file(output.basename + ".unused", sibling = output)
    header_list = ctx.actions.args().add_all(headers, map_each = _prunable, expand_directories = False)
    header_list.add("")  # Bazel writes no file for an empty list.
    header_list.set_param_file_format("multiline").use_param_file("%s", use_always = True)
    ctx.actions.run(
        executable = toolchain.compile_script,
        arguments = [unused.path, header_list, toolchain.clang.path] + arguments + [
            "-cuid=" + output.short_path,
            "-ffile-compilation-dir=.",
            "-Wno-unused-command-line-argument",
            "-fPIC",
            "-c",
            source.path,
            "-o",
            output.path,
        ],
        inputs = depset([source], transitive = [headers, toolchain.files] + tools),
        outputs = [output, unused],
        unused_inputs_list = unused,
        use_default_shell_env = True,
        mnemonic = "CudaCompile",
        progress_message = "Compiling " + source.short_path,
    )

def _standard_library_flags(cc_toolchain):
    """Makes clang read the standard library that gcc reads, where gcc is the host compiler."""
    flags = ["--sysroot=" + cc_toolchain.sysroot] if cc_toolchain.sysroot else []
    folders = cc_toolchain.built_in_include_directories
    installs = [folder.removesuffix("/include") for folder in folders if "/gcc/" in folder and folder.endswith("/include") and "/../../../../" not in folder]
    if "clang" in cc_toolchain.compiler or not installs:
        return flags
    roots = [folder.removesuffix("usr/include") for folder in folders if folder.endswith("/usr/include")]
    return ["--no-default-config", "--gcc-install-dir=" + installs[0]] + (flags or ["--sysroot=" + root for root in roots[:1]])

def clang_arguments(ctx, request, translated):
    """Returns the arguments that are the same for both vendors. Device code is optimised in every mode, as by nvcc."""

    # CUDA's default is C++17, and an older -std is only the C++ toolchain's own default.
    inherited = [
        flag
        for flag in request.toolchain_flags
        if flag not in _GCC_ONLY_FLAGS and not (flag.startswith("-std=") and flag[-2:] in ["0x", "11", "14"])
    ]
    arguments = ctx.actions.args()
    arguments.add_all(_standard_library_flags(request.cc_toolchain))
    arguments.add_all(["-std=c++17", "-Wno-unknown-warning-option"])
    arguments.add_all(host_flags(inherited + request.host_copts + translated.host) + ["-Xarch_device", "-O3"])
    arguments.add_all(request.context.quote_includes, format_each = "-I%s")
    arguments.add_all(request.context.includes, format_each = "-I%s")
    arguments.add_all(request.system_includes, format_each = "-isystem%s")
    arguments.add_all(request.defines, format_each = "-D%s")
    return arguments.add_all(translated.flags)
