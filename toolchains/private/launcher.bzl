"""Starts a program on a GPU, or in the simulator where there is none."""

load("@crosswarp_tools//:facts.bzl", "GPUS")
load(":settings.bzl", "SettingInfo")
load(":tree.bzl", "quote")

def _launcher_impl(ctx):
    def path(file):
        return '"$runfiles"/' + quote("%s/%s" % (ctx.workspace_name, file.short_path))

    command = []
    runfiles = ctx.runfiles(ctx.files.data)
    if ctx.files._simulator:
        gpus = [gpu for gpu in ctx.attr._gpus[SettingInfo].value if gpu in GPUS]
        command += [path(ctx.file._script), path(ctx.files._simulator[0]), ",".join(gpus)]
        runfiles = runfiles.merge(ctx.runfiles(ctx.files._script + ctx.files._simulator))
    if ctx.attr.program:
        command.append(path(ctx.executable.program))
        runfiles = runfiles.merge(ctx.attr.program[DefaultInfo].default_runfiles)

    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(script, is_executable = True, content = "\n".join([
        "#!/usr/bin/env bash",
        'if [[ -d $0.runfiles ]]; then runfiles=$(realpath -- "$0.runfiles"); else runfiles=${RUNFILES_DIR:-$TEST_SRCDIR}; fi',
        'exec %s "$@"' % " ".join(command),
        "",
    ]))
    environment = {
        name: ctx.expand_make_variables("env", ctx.expand_location(value, ctx.attr.data), {})
        for name, value in ctx.attr.env.items()
    }
    return [DefaultInfo(executable = script, runfiles = runfiles), RunEnvironmentInfo(environment, ctx.attr.env_inherit)]

_ATTRS = {
    "data": attr.label_list(allow_files = True),
    "env": attr.string_dict(),
    "env_inherit": attr.string_list(),
    "program": attr.label(executable = True, cfg = "target", doc = "If there is none, the first argument names it."),
    "_gpus": attr.label(default = "//:gpus"),
    "_script": attr.label(default = ":launch.sh", allow_single_file = True),
    "_simulator": attr.label(default = "//toolchains:simulator_for_vendor"),
}

launcher = rule(_launcher_impl, attrs = _ATTRS, executable = True)
cuda_test = rule(_launcher_impl, attrs = _ATTRS, test = True)
