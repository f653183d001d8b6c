"""Builds the plugin and the simulator once, with the clang that was found, whatever the user's options are."""

load("@crosswarp_tools//:facts.bzl", "RELEASE_FITS")
load(":settings.bzl", "DEFAULT_GPUS")

def _setting(label):
    return str(Label(label))

# No CUDA setting bears on these programs, so all vendors and GPUs share one build of them.
_CUDA_SETTINGS = {
    _setting("//:cuda_version"): "",
    _setting("//:gpus"): DEFAULT_GPUS,
    _setting("//:release"): False,
    _setting("//:run_on"): "any",
    _setting("//:vendor"): "amd",
    _setting("//toolchains:surveying"): False,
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
} | {_setting("//toolchains:plain_cc"): True}

# In crosswarp's own checkout the options stay, so that a developer can ask for a debug or sanitised build.
_OPTIONS = _CUDA_SETTINGS | (_CC_OPTIONS if Label("//:BUILD").workspace_root else {})

_own_options = transition(implementation = lambda _settings, _attr: _OPTIONS, inputs = [], outputs = _OPTIONS.keys())

def _own_build_impl(ctx):
    copies = []
    for source, path in ctx.attr.programs.items():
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

_own_build = rule(_own_build_impl, cfg = _own_options, attrs = {"programs": attr.label_keyed_string_dict(allow_files = True)})

def own_build(name, programs, is_released = True, **kwargs):
    """Lays programs out under NAME/ as they are installed. A release's own are taken if they were built for this LLVM."""
    _own_build(name = name, programs = {Label("//:" + path): path for path in programs.values()} if is_released and RELEASE_FITS else programs, **kwargs)
