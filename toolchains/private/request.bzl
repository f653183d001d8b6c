"""Gathers all that a target's attributes, its dependencies and the settings ask of a compile."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":archs.bzl", "parse_archs")
load(":settings.bzl", "SettingInfo")

SOURCE_EXTENSIONS = [".cu", ".cc", ".cpp", ".cxx"]
HEADER_EXTENSIONS = [".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".def"]

# Their flags are for the C++ toolchain's own compiler, and only for some files.
COVERAGE_FEATURES = ["coverage", "gcc_coverage_map_format", "llvm_coverage_map_format"]

def _normalise(path):
    parts = []
    for part in path.split("/"):
        if part == ".." and parts:
            parts.pop()
        elif part not in ["", "."]:
            parts.append(part)
    return "/".join(parts) or "."

def _source_and_generated(ctx, path):
    path = _normalise("%s/%s" % (ctx.label.workspace_root, path))
    return [path, _normalise("%s/%s" % (ctx.bin_dir.path, path))]

def _own_context(ctx):
    for folder in ctx.attr.includes:
        if folder.startswith("/"):
            fail("crosswarp: %s: includes must be relative to the package, and '%s' is not" % (ctx.label, folder))
    private = [file for file in ctx.files.srcs if "." + file.extension not in SOURCE_EXTENSIONS]
    return cc_common.create_compilation_context(
        headers = depset(ctx.files.hdrs + private),
        quote_includes = depset(_source_and_generated(ctx, ".")),
        system_includes = depset([
            path
            for folder in ctx.attr.includes
            for path in _source_and_generated(ctx, "%s/%s" % (ctx.label.package, folder))
        ]),
        defines = depset(ctx.attr.host_defines),
    )

def _toolchain_flags(ctx, cc_toolchain, features):
    """Returns the flags that the C++ toolchain gives every compile."""
    cpp = ctx.fragments.cpp
    user_flags = (cpp.copts if "cuda_host_use_copts" in ctx.features else []) + (cpp.cxxopts if "cuda_host_use_cxxopts" in ctx.features else [])
    if "cuda_host_use_toolchain_flags" in ctx.disabled_features:
        return user_flags
    flags = cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = ACTION_NAMES.cpp_compile,
        variables = cc_common.create_compile_variables(cc_toolchain = cc_toolchain, feature_configuration = features),
    )
    skipped = ctx.attr._cc_host_compile_flags_to_skip[SettingInfo].value + ["-c"]
    return [flag for flag in flags if flag not in skipped] + user_flags

def _toolchain_environment(cc_toolchain, features):
    variables = cc_common.create_compile_variables(cc_toolchain = cc_toolchain, feature_configuration = features)
    return dict(cc_common.get_environment_variables(feature_configuration = features, action_name = ACTION_NAMES.cpp_compile, variables = variables))

def _expand(ctx, options):
    return [ctx.expand_location(option, ctx.attr.hdrs) if "$(" in option else option for option in options]

def _coverage_format(ctx, cc_toolchain):
    if not ctx.coverage_instrumented():
        return None
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = cc_toolchain)
    return "llvm" if cc_common.is_enabled(feature_configuration = features, feature_name = "llvm_coverage_map_format") else "gcov"

def make_request(ctx, device_defines):
    """Returns what the toolchains' actions read, and `cc_info`, which has the target's headers and its dependencies."""
    cc_toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = cc_toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features + COVERAGE_FEATURES,
    )
    cc_info = cc_common.merge_cc_infos(
        direct_cc_infos = [CcInfo(compilation_context = _own_context(ctx))],
        cc_infos = [dep[CcInfo] for dep in ctx.attr.deps + [ctx.attr._runtime]],
    )
    context = cc_info.compilation_context
    local_defines = ctx.attr.local_defines + ctx.attr.host_local_defines + ['BAZEL_CURRENT_REPOSITORY="%s"' % ctx.label.workspace_name]
    return struct(
        cc_info = cc_info,
        cc_toolchain = cc_toolchain,
        features = features,
        context = context,
        coverage = _coverage_format(ctx, cc_toolchain),
        system_includes = depset(transitive = [context.system_includes, getattr(context, "external_includes", depset())]),
        defines = depset(local_defines, transitive = [context.defines, device_defines]),
        archs = parse_archs(";".join(ctx.attr.archs), ctx.label) or ctx.attr._archs[SettingInfo].value,
        copts = ctx.attr._copts[SettingInfo].value + _expand(ctx, ctx.attr.copts) + (["-G"] if "cuda_device_debug" in ctx.features else []),
        host_copts = ctx.attr._host_copts[SettingInfo].value + _expand(ctx, ctx.attr.host_copts),
        linkopts = getattr(ctx.attr, "linkopts", []),
        host_compiler = cc_common.get_tool_for_action(feature_configuration = features, action_name = ACTION_NAMES.cpp_compile),
        host_environment = _toolchain_environment(cc_toolchain, features),
        toolchain_flags = _toolchain_flags(ctx, cc_toolchain, features),
    )
