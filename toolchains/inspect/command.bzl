"""The programs behind `bazel run @crosswarp//:survey` and `:compile_commands`."""

load("//toolchains/private:shell.bzl", "quote")

def _inspection_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".run")
    words = [ctx.file._script.short_path, ctx.file._tool.short_path, ctx.label.name, str(Label("//:BUILD")).partition("//")[0]]
    ctx.actions.write(script, '#!/usr/bin/env bash\nexec bash %s "$@"\n' % " ".join([quote(word) for word in words]), is_executable = True)
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles([ctx.file._script, ctx.file._tool]))]

inspection = rule(
    _inspection_impl,
    doc = "Applies the aspect that has this target's name to the targets on its command line, and gathers the results.",
    attrs = {
        "_script": attr.label(default = ":inspect.sh", allow_single_file = True),
        "_tool": attr.label(default = ":tool", allow_single_file = True),
    },
    executable = True,
)
