"""Aspects that read how each source of a target, and of all below it, is compiled."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "CcInfo")
load("//toolchains/private:crosstool.bzl", "adapter_settings")
load("//toolchains/private:rules.bzl", "CompilesInfo")

_EDGES = ["data", "deps", "dynamic_deps", "implementation_deps", "program", "target"]
_COMMON = {"attr_aspects": _EDGES, "fragments": ["cpp"], "toolchains": use_cpp_toolchain(mandatory = False)}

def _is_cuda(arguments):
    return "-xcuda" in arguments or ("-x", "cuda") in zip(arguments, arguments[1:])

def _dependencies(ctx, edges):
    values = [getattr(ctx.rule.attr, edge, None) or [] for edge in edges]
    return [target for value in values for target in (value if type(value) == "list" else [value]) if type(target) == "Target"]

def _compiles(target, ctx, wanted):
    """Returns the `command` and the `inputs` of each source, once. `wanted` chooses among the commands of C++ rules."""
    if CompilesInfo in target:
        return target[CompilesInfo].compiles
    holders = [target] + _dependencies(ctx, ["deps", "implementation_deps"])
    headers = [holder[CcInfo].compilation_context.headers for holder in holders if CcInfo in holder]
    found = {}
    for action in target.actions:
        arguments = action.argv if action.mnemonic == "CppCompile" else []
        if "-c" in arguments and wanted(arguments):
            source = arguments[len(arguments) - arguments[::-1].index("-c")]
            inputs = depset(getattr(ctx.rule.files, "srcs", []), transitive = headers + [action.inputs])
            found[source] = struct(source = source, command = adapter_settings(ctx, source) + arguments, inputs = inputs)
    return found.values()

def _output(ctx, job, index):
    return ctx.actions.declare_file("_%s/%s/%d.crosswarp_%s" % (job, ctx.label.name, index, job))

def _with_dependencies(ctx, job, files, others = []):
    group = "crosswarp_" + job
    below = [getattr(target[OutputGroupInfo], group, depset()) for target in _dependencies(ctx, _EDGES) if OutputGroupInfo in target]
    return [OutputGroupInfo(**{group: depset(files, transitive = below + others)})]

def _survey_impl(target, ctx):
    results = []
    for compile in _compiles(target, ctx, _is_cuda):
        results.append(_output(ctx, "survey", len(results)))
        ctx.actions.run(
            executable = ctx.file._tool,
            arguments = ["examine", results[-1].path, str(target.label).lstrip("@") if not target.label.workspace_name else str(target.label)] + compile.command,
            inputs = compile.inputs,
            outputs = results[-1:],
            use_default_shell_env = True,
            mnemonic = "CudaSurvey",
            progress_message = "Surveying " + compile.source,
        )
    return _with_dependencies(ctx, "survey", results)

survey = aspect(_survey_impl, attrs = {"_tool": attr.label(default = ":tool", allow_single_file = True)}, **_COMMON)

def _compile_commands_impl(target, ctx):
    compiles = _compiles(target, ctx, lambda _arguments: True)
    commands = [_output(ctx, "compile_commands", index) for index in range(len(compiles))]

    # The inputs are built too, for an editor needs the generated headers.
    for compile, output in zip(compiles, commands):
        ctx.actions.run_shell(
            command = 'printf "%s\\n" "${@:2}" >"$1"',
            arguments = [output.path] + compile.command,
            outputs = [output],
            mnemonic = "CompileCommand",
        )
    return _with_dependencies(ctx, "compile_commands", commands, [compile.inputs for compile in compiles])

compile_commands = aspect(_compile_commands_impl, **_COMMON)
