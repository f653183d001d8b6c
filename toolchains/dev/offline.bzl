"""Local stand-ins for the repositories that Bazel would download. A user's workspace brings the real ones."""

def _files_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text, executable = False)

_files = repository_rule(_files_impl, attrs = {"files": attr.string_dict()})

# A file can't export a built-in symbol under its own name, so another file renames it first.
_SYMBOLS = ["CcInfo", "CcToolchainConfigInfo", "cc_common"]
_BUILT_IN = "".join(['load(":built_in.bzl", "built_in_%s")\n' % symbol for symbol in _SYMBOLS] +
                    ["%s = built_in_%s\n" % (symbol, symbol) for symbol in _SYMBOLS])

def _macros(body, names):
    return "".join(["def %s(**kwargs):\n    %s\n" % (name, body.format(name = name)) for name in names])

def offline_repositories(name = None):  # buildifier: disable=unused-variable
    """Defines the repositories that Bazel 7 loads in order to build C."""
    native_rules = ["cc_binary", "cc_import", "cc_library", "cc_shared_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"]
    _files(name = "rules_cc", files = {
        "cc/BUILD": "",
        "cc/defs.bzl": _BUILT_IN + _macros("native.{name}(**kwargs)", native_rules),
        "cc/built_in.bzl": "".join(["built_in_%s = %s\n" % (symbol, symbol) for symbol in _SYMBOLS]),
    })
    _files(name = "bazel_skylib", files = {"BUILD": "", "bzl_library.bzl": _macros("pass", ["bzl_library"])})
    _files(name = "rules_python", files = {
        "python/BUILD": "",
        "python/defs.bzl": _macros("native.{name}(**kwargs)", ["py_binary", "py_library", "py_test"]),
    })
