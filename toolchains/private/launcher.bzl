"""Starts a program on a GPU or in the simulator."""

load("@crosswarp_gpus//:facts.bzl", "GPUS")
load(":settings.bzl", "SettingInfo")
load(":shell.bzl", "quote")

RUN_ON = ["any", "gpu", "simulator"]

LauncherInfo = provider("What a cuda_test starts, and where it asks to run.", fields = ["program", "run_on"])

def write_launcher(ctx, program, run_on, arguments = []):
    """Returns the DefaultInfo of a script that starts a program.

    The script holds the place where the program must run, so that is part of a test's cache key.

    Args:
        ctx: the context of a rule with LAUNCHER_ATTRS.
        program: a target. With None, the script's first argument names the program.
        run_on: one of RUN_ON, or empty for the setting.
        arguments: these come before the script's own.
    """

    def path(file):
        return '"$runfiles"/' + quote("%s/%s" % (ctx.workspace_name, file.short_path))

    command = []
    runfiles = ctx.runfiles(ctx.files.data + (getattr(ctx.files, "_collectors", []) if ctx.configuration.coverage_enabled else []))
    if ctx.files._simulator:
        gpus = [gpu for gpu in ctx.attr._gpus[SettingInfo].value if gpu in GPUS]
        command += ["env", "CROSSWARP_RUN_ON=" + (run_on or ctx.attr._run_on[SettingInfo].value)]
        command += ['PATH="$(dirname %s):$PATH"' % path(file) for file in ctx.files._symbolizer if file.basename == "llvm-symbolizer"]
        command += ["bash", path(ctx.file._script), path(ctx.files._simulator[0]), ",".join(gpus)]
        runfiles = runfiles.merge(ctx.runfiles(ctx.files._script + ctx.files._simulator + ctx.files._symbolizer))
    command.append('"${debugger[@]}"')
    if program:
        command.append(path(program[DefaultInfo].files_to_run.executable))
        runfiles = runfiles.merge(program[DefaultInfo].default_runfiles)

    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(script, is_executable = True, content = "\n".join([
        "#!/usr/bin/env bash",
        'if [[ -d $0.runfiles ]]; then runfiles=$(realpath -- "$0.runfiles"); else runfiles=${RUNFILES_DIR:-$TEST_SRCDIR}; fi',
        'read -r -a debugger <<<"${CROSSWARP_DEBUGGER:-}"',
        'exec %s "$@"' % " ".join(command + [quote(argument) for argument in arguments]),
        "",
    ]))
    return DefaultInfo(executable = script, runfiles = runfiles)

def _launcher_impl(ctx):
    environment = {
        name: ctx.expand_make_variables("env", ctx.expand_location(value, ctx.attr.data), {})
        for name, value in ctx.attr.env.items()
    }
    return [
        write_launcher(ctx, ctx.attr.program, ctx.attr.run_on),
        coverage_common.instrumented_files_info(ctx, dependency_attributes = ["data", "program"]),
        RunEnvironmentInfo(environment, ctx.attr.env_inherit),
        LauncherInfo(program = ctx.attr.program, run_on = ctx.attr.run_on),
    ]

LAUNCHER_ATTRS = {
    "data": attr.label_list(allow_files = True),
    "run_on": attr.string(values = [""] + RUN_ON, doc = "In place of --@crosswarp//:run_on."),
    "_gpus": attr.label(default = "//:gpus"),
    "_run_on": attr.label(default = "//:run_on"),
    "_script": attr.label(default = ":launch.sh", allow_single_file = True),
    "_simulator": attr.label(default = "//toolchains:simulator_for_vendor"),
    "_symbolizer": attr.label(default = "//toolchains:symbolizer_for_vendor"),
}

# Bazel looks for the first and the last in a test whose C++ coverage it is to collect.
COVERAGE_ATTRS = {
    "_collect_cc_coverage": attr.label(default = ":collect_coverage.sh", allow_single_file = True, executable = True, cfg = "exec"),
    "_collectors": attr.label_list(default = ["//toolchains:coverage_reader_for_vendor", "@bazel_tools//tools/test:collect_cc_coverage"]),
    "_lcov_merger": attr.label(default = configuration_field("coverage", "output_generator"), executable = True, cfg = "exec"),
}

_ATTRS = LAUNCHER_ATTRS | {
    "env": attr.string_dict(),
    "env_inherit": attr.string_list(),
    "program": attr.label(executable = True, cfg = "target", doc = "If there is none, the first argument names it."),
}

launcher = rule(_launcher_impl, attrs = _ATTRS, executable = True)
cuda_test = rule(_launcher_impl, attrs = _ATTRS | COVERAGE_ATTRS, test = True)
