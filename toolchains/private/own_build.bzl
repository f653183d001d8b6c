"""Builds the plugin and the simulator once, with the clang that was found, whatever the user's options are."""

load(":settings.bzl", "DEFAULT_GPUS")

def _setting(label):
    return str(Label(label))

# No CUDA setting bears on these programs, so all vendors and GPUs share one build of them.
_CUDA_SETTINGS = {
    _setting("//:gpus"): DEFAULT_GPUS,
    _setting("//:vendor"): "amd",
}

_CC_OPTIONS = {
    "//command_line_option:" + name: value
    for name, value in {
        "collect_code_coverage": False,
        "compilation_mode": "opt",
        "conlyopt": [],
        "copt": [],
        "cxxopt": [],
        "extra_toolchains": [_setting("@crosswarp_tools//:clang_toolchain")],
        "features": [],
        "linkopt": [],
    }.items()
}

# In crosswarp's own checkout the options stay, so that a developer can ask for a debug or sanitised build.
_OPTIONS = _CUDA_SETTINGS | (_CC_OPTIONS if Label("//:BUILD").workspace_root else {})

_own_options = transition(implementation = lambda _settings, _attr: _OPTIONS, inputs = [], outputs = _OPTIONS.keys())

def _own_build_impl(ctx):
    copies = []
    for source, path in zip(ctx.attr.srcs, ctx.attr.paths):
        copy = ctx.actions.declare_file("%s/%s" % (ctx.label.name, path))
        ctx.actions.run_shell(
            command = 'cp "$1" "$2"',
            arguments = [source.files.to_list()[0].path, copy.path],
            inputs = source.files,
            outputs = [copy],
            mnemonic = "Copy",
        )
        copies.append(copy)
    return [DefaultInfo(files = depset(copies), runfiles = ctx.runfiles(copies))]

own_build = rule(
    _own_build_impl,
    cfg = _own_options,
    attrs = {
        "paths": attr.string_list(doc = "Where each of srcs lies under the target's folder."),
        "srcs": attr.label_list(allow_files = True),
    },
)
