"""Writes a script that prints the page of nvcc's options from their table."""

load("//toolchains/private:nvcc_options.bzl", "OPTIONS")

_INTRODUCTION = """# nvcc's options

The Bazel rules translate these in `copts`, the CMake toolchain file in flags and compile options, and [the toolkit folder](toolkit.md) on its command line. With plain clang, write the flags of the second column yourself. An option with a value takes it after `=` or as the next word. "Nothing" marks an option that clang does not need, or that only tunes NVIDIA's tools.

Clang's own flags, such as `-D`, `-I`, `-W…` and `-f…`, pass through. Any other option is an error that names it. For NVIDIA through nvcc, every option reaches nvcc as written.

This page is generated from `toolchains/private/nvcc_options.bzl` by `./dev docs`.

| option | for AMD |
|---|---|
"""

_SPECIAL = {
    "arch": "Sets `__CUDA_ARCH__` to the newest architecture named, up to 8.9.",
    "host": "The flags themselves. `-Xarch_host` keeps `-f`, `-g` and `-m` flags from device code, except those such as `-fno-rtti` that change the language.",
}

def _words(flags):
    return "`%s`" % " ".join(flags).replace("{}", "VALUE") if flags else "nothing"

def _meaning(option):
    if option.value in _SPECIAL:
        return _SPECIAL[option.value]
    if type(option.amd) == "dict":
        return "; ".join(["`%s`: %s" % (value, _words(flags)) for value, flags in option.amd.items()])
    return _words(option.amd)

def _options_page_impl(ctx):
    rows = ["| %s | %s |\n" % (" ".join(["`%s`" % name for name in option.names]), _meaning(option)) for option in OPTIONS]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "cat <<'END'\n%s%sEND\n" % (_INTRODUCTION, "".join(rows)))
    return [DefaultInfo(files = depset([script]))]

options_page = rule(_options_page_impl)
