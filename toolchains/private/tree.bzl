"""The installed tree, laid out in runfiles, and scripts that run with it."""

load("@crosswarp_gpus//:facts.bzl", "GPUS")
load("@crosswarp_nvidia//:facts.bzl", "CUDA")
load("@crosswarp_tools//:facts.bzl", "FILECHECK_FOLDER", "LLVM")
load(":release_files.bzl", "RELEASE_FILES")
load(":shell.bzl", "quote")

_PREFIX = "crosswarp_prefix"

def _tree_impl(ctx):
    entries = {}
    for target, place in ctx.attr.folders.items():
        strip, _, folder = place.partition(" -> ")
        for file in target.files.to_list():
            entries[folder + file.short_path.partition(strip)[2]] = file
    for target, path in ctx.attr.files.items():
        entries[path] = target.files.to_list()[0]
    for path, text in RELEASE_FILES.items() if ctx.attr.configs else []:
        entries[path] = ctx.actions.declare_file("%s/%s" % (ctx.label.name, path))
        ctx.actions.write(entries[path], text)
    runfiles = ctx.runfiles(root_symlinks = {"%s/%s" % (_PREFIX, path): file for path, file in entries.items()})
    return [DefaultInfo(runfiles = runfiles.merge_all([part[DefaultInfo].default_runfiles for part in ctx.attr.parts]))]

tree = rule(
    _tree_impl,
    doc = "Gives files their installed paths, in the runfiles of whatever has this target as data.",
    attrs = {
        "configs": attr.bool(doc = "Whether to add the files of release_files.bzl."),
        "files": attr.label_keyed_string_dict(allow_files = True, doc = "The path of each single file."),
        "folders": attr.label_keyed_string_dict(doc = "`FROM/ -> TO/` for each group of files."),
        "parts": attr.label_list(doc = "Other trees to include."),
    },
)

def _script_impl(ctx):
    tools = ":".join([folder for folder in [LLVM and LLVM + "/bin", FILECHECK_FOLDER] if folder])
    arguments = [quote(ctx.expand_location(word, ctx.attr.data)) for word in ctx.attr.arguments]
    launcher = ctx.actions.declare_file(ctx.label.name + ".run")
    ctx.actions.write(launcher, is_executable = True, content = "\n".join([
        "#!/usr/bin/env bash",
        "export CROSSWARP_PREFIX=${PWD%%/*}/%s CROSSWARP_GPUS=%s" % (_PREFIX, quote(" ".join(GPUS))),
        "export NVCC=%s" % quote(CUDA + "/bin/nvcc" if CUDA else ""),
        "export PATH=$CROSSWARP_PREFIX/bin:%s:$PATH" % quote(tools),
        'exec bash -euo pipefail %s %s "$@"' % (quote(ctx.file.src.short_path), " ".join(arguments)),
        "",
    ]))
    runfiles = ctx.runfiles(ctx.files.src + ctx.files.data)
    return [
        DefaultInfo(executable = launcher, runfiles = runfiles.merge_all([data[DefaultInfo].default_runfiles for data in ctx.attr.data])),
        RunEnvironmentInfo({name: ctx.expand_location(value, ctx.attr.data) for name, value in ctx.attr.env.items()}),
    ]

_SCRIPT_ATTRS = {
    "arguments": attr.string_list(doc = "Passed word for word, after $(rootpath) expansion."),
    "data": attr.label_list(allow_files = True),
    "env": attr.string_dict(),
    "src": attr.label(allow_single_file = True, mandatory = True),
}

script_binary = rule(_script_impl, attrs = _SCRIPT_ATTRS, executable = True)
script_test = rule(_script_impl, attrs = _SCRIPT_ATTRS, test = True)
