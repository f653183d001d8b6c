"""Runs clang on one CUDA source, for either vendor."""

load(":nvcc_options.bzl", "host_flags")

_GCC_ONLY_FLAGS = ["-fno-canonical-system-headers", "-pass-exit-codes"]

# These come before the host compiler's flags.
DEFAULT_FLAGS = ["-std=c++17", "-Wno-unknown-warning-option"]

# The result must not depend on where the checkout or the sandbox is.
COMMON_FLAGS = ["-ffile-compilation-dir=.", "-Wno-unused-command-line-argument", "-fPIC"]

def is_unfit_for_cuda(flag):
    """Whether a flag of the C++ toolchain is left out. CUDA's default is C++17, and an older -std is only that toolchain's."""
    return flag in _GCC_ONLY_FLAGS or (flag.startswith("-std=") and flag[-2:] in ["0x", "11", "14"])

def _prunable(file):
    # Other files may be read by #embed or .incbin, which the list of opened headers does not show.
    return file.path if file.extension in ["", "cuh", "h", "hh", "hpp", "inl"] and not file.is_directory else None

def run_clang(ctx, toolchain, source, output, arguments, headers, tools = [], other_outputs = []):
    """Compiles a source.

    Args:
        ctx: the rule's context.
        toolchain: has `clang`, `compile_script` and `files`.
        source: the file to compile.
        output: the object.
        arguments: a list of Args and strings.
        headers: a depset of all that the source may include.
        tools: more depsets of inputs.
        other_outputs: what clang writes beside the object.

    Returns:
        The `source`, clang's `command` and its `inputs`, for the aspects of //toolchains/inspect, and `other_outputs`.
    """
    unused = ctx.actions.declare_file(output.basename + ".unused", sibling = output)
    header_list = ctx.actions.args().add_all(headers, map_each = _prunable, expand_directories = False)
    header_list.add("")  # Bazel writes no file for an empty list.
    header_list.set_param_file_format("multiline").use_param_file("%s", use_always = True)
    command = [toolchain.clang.path] + arguments + COMMON_FLAGS + ["-cuid=" + output.short_path, "-c", source.path, "-o", output.path]
    inputs = depset([source], transitive = [headers, toolchain.files] + tools)
    ctx.actions.run(
        executable = toolchain.compile_script,
        arguments = [unused.path, header_list] + command,
        inputs = inputs,
        outputs = [output, unused] + other_outputs,
        unused_inputs_list = unused,
        use_default_shell_env = True,
        mnemonic = "CudaCompile",
        progress_message = "Compiling " + source.short_path,
    )
    return struct(source = source.path, command = command, inputs = inputs, other_outputs = other_outputs)

def standard_library_flags(cc_toolchain):
    """Makes clang read the standard library that gcc reads, where gcc is the host compiler."""
    flags = ["--sysroot=" + cc_toolchain.sysroot] if cc_toolchain.sysroot else []
    folders = [] if "clang" in cc_toolchain.compiler else cc_toolchain.built_in_include_directories
    installs = [folder.removesuffix("/include") for folder in folders if "/gcc/" in folder and folder.endswith("/include") and "/../../../../" not in folder]
    roots = [folder.removesuffix("usr/include") for folder in folders if folder.endswith("/usr/include")]
    return ["--no-default-config", "--gcc-install-dir=" + installs[0]] + (flags or ["--sysroot=" + root for root in roots[:1]]) if installs else flags

def debug_flags(ctx):
    """The simulator's findings name source lines where device code has these."""
    return ["-Xarch_device", "-gline-tables-only"] if ctx.var["COMPILATION_MODE"] == "dbg" else []

def clang_arguments(ctx, request, translated):
    """Gathers the arguments that are the same for both vendors. Device code is optimised in every mode, as by nvcc.

    Args:
        ctx: the rule's context.
        request: see request.bzl.
        translated: nvcc's options, from `translate`.

    Returns:
        An Args.
    """
    inherited = [flag for flag in request.toolchain_flags if not is_unfit_for_cuda(flag)]
    arguments = ctx.actions.args().add_all(standard_library_flags(request.cc_toolchain) + DEFAULT_FLAGS)
    arguments.add_all(host_flags(inherited + request.host_copts + translated.host) + ["-Xarch_device", "-O3"])
    arguments.add_all(request.context.quote_includes, format_each = "-I%s")
    arguments.add_all(request.context.includes, format_each = "-I%s")
    arguments.add_all(request.system_includes, format_each = "-isystem%s")
    arguments.add_all(request.defines, format_each = "-D%s")
    return arguments.add_all(translated.flags)
