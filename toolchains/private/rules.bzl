"""cuda_library and cuda_objects, with the attributes and meaning of rules_cuda's."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":request.bzl", "HEADER_EXTENSIONS", "SOURCE_EXTENSIONS", "make_request")
load(":toolchain.bzl", "TOOLCHAIN_TYPE", "find_cuda_toolchain")

CudaInfo = provider(
    "What CUDA targets hand to one another beside CcInfo. Each field is a depset.",
    fields = {
        "defines": "Macros that reach CUDA targets only.",
        "loose_objects": "What cuda_objects compiled and no library has archived yet.",
        "loose_rdc_objects": "The same, with relocatable device code.",
        "rdc_objects": "All relocatable device code that libraries have archived, for the next device link.",
    },
)

CompilesInfo = provider("How clang compiles a target's own sources.", fields = {"compiles": "Results of run_clang."})

def _from_deps(ctx, field, direct = []):
    return depset(direct, transitive = [getattr(dep[CudaInfo], field) for dep in ctx.attr.deps if CudaInfo in dep])

# Every object is position independent, so that one compile serves programs and shared libraries.
def _compile(ctx, toolchain, request, rdc):
    objects, compiles = [], []
    names = {}
    for source in ctx.files.srcs:
        if "." + source.extension in SOURCE_EXTENSIONS:
            names[source.basename] = names.get(source.basename, 0) + 1
            repeat = ".%d" % names[source.basename] if names[source.basename] > 1 else ""
            output = ctx.actions.declare_file("_objs/%s/%s%s%s.pic.o" % (ctx.label.name, source.basename, repeat, ".rdc" if rdc else ""))
            compiles.append(toolchain.compile(ctx, toolchain, request, source, output, rdc))
            objects.append(output)
    return objects, [compile for compile in compiles if compile]

def _coverage_info(ctx, compiles):
    return coverage_common.instrumented_files_info(
        ctx,
        source_attributes = ["hdrs", "srcs"],
        dependency_attributes = ["data", "deps"],
        metadata_files = [file for compile in compiles for file in compile.other_outputs],
    )

def _archive(ctx, request, name, objects, **kwargs):
    return cc_common.create_linking_context_from_compilation_outputs(
        name = name,
        actions = ctx.actions,
        feature_configuration = request.features,
        cc_toolchain = request.cc_toolchain,
        compilation_outputs = cc_common.create_compilation_outputs(objects = objects, pic_objects = objects),
        disallow_dynamic_library = True,
        **kwargs
    )

def _device_link(ctx, toolchain, request, objects):
    """Returns the linking context of the linked device code, followed by that of the dependencies.

    Each rdc library links the device code of all below it. That object is an archive of its own, never always
    linked, so the linker takes the topmost one, which defines all that the lower ones do.
    """
    output = ctx.actions.declare_file("_objs/%s/device_link.pic.o" % ctx.label.name)
    toolchain.device_link(ctx, toolchain, request, objects, output)

    # cc_shared_library links only what a target of its graph owns, and an archive is owned by its name.
    own = cc_common.create_linker_input(
        owner = ctx.label,
        libraries = depset([_archive(ctx, request, ctx.label.name + ".device_link", depset([output]))[1].library_to_link]),
        additional_inputs = depset(toolchain.device_runtime),
        user_link_flags = [file.path for file in toolchain.device_runtime],
    )
    below = request.cc_info.linking_context.linker_inputs
    return cc_common.create_linking_context(linker_inputs = depset([own], transitive = [below], order = "topological"))

def _default_info(ctx, files):
    targets = ctx.attr.deps + ctx.attr.data + [ctx.attr._runtime]
    runfiles = ctx.runfiles(ctx.files.data).merge_all([target[DefaultInfo].default_runfiles for target in targets])
    return DefaultInfo(files = depset(files), runfiles = runfiles)

def _output_groups(objects, rdc_objects, **others):
    return OutputGroupInfo(objects = objects, pic_objects = objects, rdc_objects = rdc_objects, rdc_pic_objects = rdc_objects, **others)

def _cuda_library_impl(ctx):
    toolchain = find_cuda_toolchain(ctx)
    defines = _from_deps(ctx, "defines", ctx.attr.defines)
    request = make_request(ctx, defines)
    rdc = ctx.attr.rdc or any([code.startswith("lto_") for spec in request.archs for code in spec.codes])
    own, compiles = _compile(ctx, toolchain, request, rdc)
    objects = _from_deps(ctx, "loose_rdc_objects" if rdc else "loose_objects", own)
    rdc_objects = depset(transitive = [_from_deps(ctx, "rdc_objects")] + ([objects] if rdc else []))

    linking_context, outputs = _archive(
        ctx,
        request,
        ctx.label.name,
        objects,
        linking_contexts = [_device_link(ctx, toolchain, request, rdc_objects) if rdc and rdc_objects else request.cc_info.linking_context],
        user_link_flags = ctx.attr.host_linkopts,
        alwayslink = ctx.attr.alwayslink,
    )
    library = outputs.library_to_link
    archives = [file for file in [library.static_library, library.pic_static_library] if file] if library else []
    return [
        _default_info(ctx, archives),
        _output_groups([] if rdc else own, own if rdc else [], lib = archives[:1], pic_lib = archives[-1:]),
        _coverage_info(ctx, compiles),
        CompilesInfo(compiles = compiles),
        CcInfo(compilation_context = request.context, linking_context = linking_context),
        CudaInfo(defines = defines, loose_objects = depset(), loose_rdc_objects = depset(), rdc_objects = rdc_objects),
    ]

def _cuda_objects_impl(ctx):
    toolchain = find_cuda_toolchain(ctx)
    defines = _from_deps(ctx, "defines", ctx.attr.defines)
    request = make_request(ctx, defines)
    objects, compiles = _compile(ctx, toolchain, request, rdc = False)
    rdc_objects, rdc_compiles = _compile(ctx, toolchain, request, rdc = True)
    return [
        # Sources that need a device link would not compile the other way.
        _default_info(ctx, rdc_objects),
        _output_groups(objects, rdc_objects),
        _coverage_info(ctx, compiles + rdc_compiles),
        CompilesInfo(compiles = rdc_compiles),
        request.cc_info,
        CudaInfo(
            defines = defines,
            loose_objects = _from_deps(ctx, "loose_objects", objects),
            loose_rdc_objects = _from_deps(ctx, "loose_rdc_objects", rdc_objects),
            rdc_objects = _from_deps(ctx, "rdc_objects"),
        ),
    ]

_ATTRS = {
    "archs": attr.string_list(doc = "CUDA architectures for this target, in place of the setting."),
    "copts": attr.string_list(doc = "nvcc's options."),
    "data": attr.label_list(allow_files = True, doc = "Files that programs need when they run."),
    "defines": attr.string_list(doc = "Macros for this target and the CUDA targets that depend on it."),
    "deps": attr.label_list(providers = [CcInfo]),
    "hdrs": attr.label_list(allow_files = True),
    "host_copts": attr.string_list(doc = "Flags for host code."),
    "host_defines": attr.string_list(doc = "Macros for this target and all that depend on it."),
    "host_local_defines": attr.string_list(doc = "Macros for this target."),
    "includes": attr.string_list(doc = "Include folders for this target and all that depend on it."),
    "local_defines": attr.string_list(doc = "Macros for this target."),
    "ptxasopts": attr.string_list(doc = "Options for ptxas, which runs for NVIDIA only."),
    "srcs": attr.label_list(allow_files = SOURCE_EXTENSIONS + HEADER_EXTENSIONS),
    "_archs": attr.label(default = "//toolchains:archs"),
    "_cc_host_compile_flags_to_skip": attr.label(default = "//toolchains:cc_host_compile_flags_to_skip"),
    "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    "_copts": attr.label(default = "//toolchains:copts"),
    "_host_copts": attr.label(default = "//toolchains:host_copts"),
    "_runtime": attr.label(default = "//toolchains:runtime", providers = [CcInfo]),
}

_COMMON = {"fragments": ["cpp"], "provides": [CcInfo, CudaInfo], "toolchains": use_cpp_toolchain() + [TOOLCHAIN_TYPE]}

cuda_library = rule(
    _cuda_library_impl,
    doc = "Compiles CUDA sources to a static library that C and C++ targets can depend on.",
    attrs = _ATTRS | {
        "alwayslink": attr.bool(doc = "Whether programs link every object, used or not."),
        "host_linkopts": attr.string_list(doc = "Flags for the link of each program that depends on this."),
        "linkopts": attr.string_list(doc = "nvcc's options for the device link."),
        "rdc": attr.bool(doc = "Whether device code is relocatable, and linked with that of the dependencies."),
    },
    **_COMMON
)

cuda_objects = rule(
    _cuda_objects_impl,
    doc = "Compiles CUDA sources for a cuda_library to archive and, with rdc, to link.",
    attrs = _ATTRS,
    **_COMMON
)
