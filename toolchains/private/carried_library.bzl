"""Shared libraries that go with each program as runfiles, laid out as they are installed, so that they find each other."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":flags.bzl", "run_path_flags")

def _library(ctx, file, path, cc_toolchain, features):
    """The linker reads an empty script in place of a library that programs only load, whose symbols could hide theirs."""
    interface = {}
    if file.basename.partition(".so")[0] not in ctx.attr.linked:
        script = ctx.actions.declare_file("%s/%s.ifso" % (ctx.label.name, path))
        ctx.actions.write(script, "/* */\n")
        interface = {"interface_library": script, "interface_library_symlink_path": "crosswarp_rocm/%s.ifso" % path}
    return cc_common.create_library_to_link(
        actions = ctx.actions,
        cc_toolchain = cc_toolchain,
        feature_configuration = features,
        dynamic_library = file,
        dynamic_library_symlink_path = "crosswarp_rocm/" + path,
        **interface
    )

def _carried_library_impl(ctx):
    cc_toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = cc_toolchain)
    files = {file.owner.name.removeprefix(ctx.attr.folder + "/"): file for file in ctx.files.srcs}
    shared = {path: file for path, file in files.items() if ".so." in file.basename}
    libraries = [_library(ctx, file, path, cc_toolchain, features) for path, file in shared.items()]
    links = [library.dynamic_library for library in libraries]
    top = links[0].short_path.partition("/crosswarp_rocm/")[0] if links else ""
    linker_input = cc_common.create_linker_input(
        owner = ctx.label,
        libraries = depset(libraries),
        additional_inputs = depset(links),
        user_link_flags = run_path_flags([ctx.attr.run_folder]) if ctx.attr.run_folder else [],
    )
    data = {"%s/crosswarp_rocm/%s" % (top, path): file for path, file in files.items() if path not in shared}
    return [
        CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input]))),
        DefaultInfo(runfiles = ctx.runfiles(links, symlinks = data)),
    ]

carried_library = rule(
    _carried_library_impl,
    attrs = {
        "folder": attr.string(doc = "The folder in this package that stands for the installed one."),
        "linked": attr.string_list(doc = "The libraries whose symbols programs use."),
        "run_folder": attr.string(doc = "Where else programs look for them."),
        "srcs": attr.label_list(allow_files = True, doc = "The libraries and their data."),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = use_cpp_toolchain(),
)
