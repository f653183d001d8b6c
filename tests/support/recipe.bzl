"""Writes down how to build and run a test program outside Bazel, as JSON, for `./dev report`."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common", "cc_library")

def _recipe_impl(ctx):
    archives = [file for file in ctx.files.host if file.extension == "a"][:1]
    link_flags, link_inputs = [], []
    for linker_input in cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).linking_context.linker_inputs.to_list():
        archives += [library.pic_static_library or library.static_library for library in linker_input.libraries]
        link_flags += linker_input.user_link_flags
        link_inputs += linker_input.additional_inputs
    archives = [archive for archive in archives if archive]
    variables = {
        "archives": [file.path for file in archives],
        "arguments": [ctx.expand_location(word.replace("$(rootpath", "$(execpath"), ctx.attr.data) for word in ctx.attr.arguments],
        "copts": ctx.attr.copts,
        "environment": ctx.attr.env,
        "levels": ctx.attr.levels,
        "link_flags": link_flags,
        "name": ctx.label.package.removeprefix("tests/") + "/" + ctx.attr.program,
        "nvcc_flags": ctx.attr.nvcc_flags,
        "sim_flags": ctx.attr.sim_flags,
        "sources": [file.path for file in ctx.files.srcs],
        "vendors": ctx.attr.vendors,
    }
    recipe = ctx.actions.declare_file(ctx.attr.program + ".recipe")
    ctx.actions.write(recipe, json.encode(variables))
    inputs = ctx.files.srcs + ctx.files.hdrs + ctx.files.data + archives + link_inputs
    return [DefaultInfo(files = depset([recipe] + inputs))]

program_recipe = rule(
    _recipe_impl,
    attrs = {
        "arguments": attr.string_list(),
        "copts": attr.string_list(),
        "data": attr.label_list(allow_files = True),
        "deps": attr.label_list(providers = [CcInfo]),
        "env": attr.string_dict(),
        "hdrs": attr.label_list(allow_files = True),
        "host": attr.label(doc = "The library of the sources that are not CUDA."),
        "levels": attr.string_list(),
        "nvcc_flags": attr.string_list(),
        "program": attr.string(),
        "sim_flags": attr.string_list(),
        "srcs": attr.label_list(allow_files = True),
        "vendors": attr.string_list(),
    },
)

def recipe(name, srcs, hdrs, deps, **kwargs):
    """Declares NAME_recipe, which only `./dev report` builds.

    Args:
        name: the program.
        srcs: its sources. Bazel compiles those that are not CUDA.
        hdrs: what they include.
        deps: C libraries for the host code.
        **kwargs: the rest of program_recipe's attributes.
    """
    cuda = [src for src in srcs if src.endswith(".cu")]
    others = [src for src in srcs if src not in cuda]
    if others:
        cc_library(name = name + "_host", srcs = others, deps = deps + ["//headers:runtime"], linkstatic = True, tags = ["manual"])
    program_recipe(
        name = name + "_recipe",
        program = name,
        srcs = cuda,
        hdrs = hdrs,
        host = name + "_host" if others else None,
        deps = deps,
        tags = ["manual"],
        visibility = ["//tests/toolchains:__pkg__"],
        **kwargs
    )
