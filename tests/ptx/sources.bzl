"""Picks the PTX front end's C files, so that the fuzzer can build them again under the sanitizers."""

def _front_end_sources_impl(ctx):
    files = [file for file in ctx.files.plugin if file.extension == "c" and file.short_path.startswith(("plugin/ptx/", "plugin/ir/arena"))]
    return [DefaultInfo(files = depset(files))]

front_end_sources = rule(_front_end_sources_impl, attrs = {"plugin": attr.label(default = "//plugin:files")})
