"""A shared library that is loaded from where it is installed."""

# cc_import would load it through a link in Bazel's output tree, where its own $ORIGIN finds nothing.
def _system_library_impl(ctx):
    if not ctx.files.library:
        fail("crosswarp: the library of %s is not installed; docs/building.md lists what is needed" % ctx.label)
    linker_input = cc_common.create_linker_input(
        owner = ctx.label,
        additional_inputs = depset(ctx.files.library),
        user_link_flags = [file.path for file in ctx.files.library] + ["-Wl,-rpath," + ctx.attr.folder, "-Wl,-rpath-link," + ctx.attr.folder],
    )
    own = CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input])))
    return [cc_common.merge_cc_infos(direct_cc_infos = [own], cc_infos = [dep[CcInfo] for dep in ctx.attr.deps])]

system_library = rule(
    _system_library_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "folder": attr.string(doc = "Where the library is installed."),
        "library": attr.label_list(allow_files = True, doc = "The file, or nothing where it was not found."),
    },
)
