"""A shared library that is loaded from where it is installed."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":flags.bzl", "run_path_flags")

# cc_import would load it through a link in Bazel's output tree, where its own $ORIGIN finds nothing.
def _system_library_impl(ctx):
    if not ctx.files.library:
        fail("crosswarp: the library of %s is not installed; docs/building.md lists what is needed" % ctx.label)

    # cc_shared_library drops the flags of a linker input that has no library, so this one has an empty archive.
    archive = ctx.actions.declare_file("lib%s.empty.a" % ctx.label.name)
    ctx.actions.write(archive, "!<arch>\n")
    cc_toolchain = find_cpp_toolchain(ctx)
    library = cc_common.create_library_to_link(
        actions = ctx.actions,
        cc_toolchain = cc_toolchain,
        feature_configuration = cc_common.configure_features(ctx = ctx, cc_toolchain = cc_toolchain),
        pic_static_library = archive,
    )
    linker_input = cc_common.create_linker_input(
        owner = ctx.label,
        libraries = depset([library]),
        additional_inputs = depset(ctx.files.library),
        user_link_flags = [file.path for file in ctx.files.library] + run_path_flags([ctx.attr.run_folder or ctx.attr.folder]) + ["-Wl,-rpath-link," + ctx.attr.folder],
    )
    own = CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input])))
    return [cc_common.merge_cc_infos(direct_cc_infos = [own], cc_infos = [dep[CcInfo] for dep in ctx.attr.deps])]

system_library = rule(
    _system_library_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "folder": attr.string(doc = "Where the library is installed."),
        "library": attr.label_list(allow_files = True, doc = "The file and those it needs, or nothing if it was not found."),
        "run_folder": attr.string(doc = "Where programs look for it, if elsewhere."),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = use_cpp_toolchain(),
)
