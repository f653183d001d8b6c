"""The C++ toolchain of @local_config_cuda. It is the workspace's own, except that `-x cuda` reaches the CUDA toolchain.

A toolchain's features can't be read back, so this one takes the other's tools, and its flags for each action in the
current configuration.
"""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "action_config", "env_entry", "env_set", "feature", "flag_group", "flag_set", "tool", "tool_path")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common", "cc_toolchain")
load(":clang.bzl", "COMMON_FLAGS", "DEFAULT_FLAGS", "is_unfit_for_cuda", "standard_library_flags")
load(":request.bzl", "COVERAGE_FEATURES")
load(":settings.bzl", "SettingInfo")
load(":toolchain.bzl", "TOOLCHAIN_TYPE")

_SETTINGS_VARIABLE = "CROSSWARP_CROSSTOOL"

_ADAPTED = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile]
_COMPILES = _ADAPTED + [ACTION_NAMES.assemble, ACTION_NAMES.preprocess_assemble, ACTION_NAMES.linkstamp_compile]
_LINKS = [ACTION_NAMES.cpp_link_executable, ACTION_NAMES.cpp_link_dynamic_library]
_ABILITIES = ["supports_dynamic_linker", "supports_pic", "supports_start_end_lib"]

# Bazel refuses an -I for an absolute folder that the toolchain does not list.
_USUAL_TOOLKITS = ["/opt/cuda", "/usr/local/cuda"]

_PLAIN_CC = str(Label("//toolchains:plain_cc"))
_to_plain_cc = transition(implementation = lambda _settings, _attr: {_PLAIN_CC: True}, inputs = [], outputs = [_PLAIN_CC])

def _inherited(base, features, action):
    """Returns the plain toolchain's `flags` and `environment` for an action."""
    create = cc_common.create_compile_variables if action in _COMPILES else cc_common.create_link_variables
    query = {"action_name": action, "feature_configuration": features, "variables": create(cc_toolchain = base, feature_configuration = features)}
    flags = cc_common.get_memory_inefficient_command_line(**query)
    return struct(flags = [flag for flag in flags if flag != "-c"], environment = dict(cc_common.get_environment_variables(**query)))

def _feature(name, inherited):
    # A percent sign would start a variable.
    flags = {action: [flag.replace("%", "%%") for flag in own.flags] for action, own in inherited.items() if own.flags}
    entries = {action: [env_entry(key, value.replace("%", "%%")) for key, value in own.environment.items()] for action, own in inherited.items() if own.environment}
    return feature(
        name = name,
        enabled = True,
        flag_sets = [flag_set([action], flag_groups = [flag_group(flags = own)]) for action, own in flags.items()],
        env_sets = [env_set([action], own) for action, own in entries.items()],
    )

def _tool_paths(base, features):
    def of(action):
        return cc_common.get_tool_for_action(feature_configuration = features, action_name = action)

    paths = {
        "ar": of(ACTION_NAMES.cpp_link_static_library),
        "cpp": base.preprocessor_executable,
        "gcc": of(ACTION_NAMES.cpp_link_executable),
        "gcov": base.gcov_executable,
        "ld": base.ld_executable,
        "nm": base.nm_executable,
        "objcopy": base.objcopy_executable,
        "objdump": base.objdump_executable,
        "strip": base.strip_executable,
    }

    # A relative path would be taken from this toolchain's package.
    return [tool_path(name, path if path.startswith("/") else "/proc/self/cwd/" + path) for name, path in paths.items() if path]

_ToolsInfo = provider("What compiles CUDA.", fields = ["adapter", "toolchain"])

def _tools_impl(ctx):
    toolchain, plain = ctx.toolchains[TOOLCHAIN_TYPE], find_cpp_toolchain(ctx).all_files
    files = depset([ctx.executable._adapter], transitive = [plain] + ([] if toolchain.problem else [toolchain.files, toolchain.headers]))
    return [_ToolsInfo(adapter = ctx.executable._adapter, toolchain = toolchain), DefaultInfo(files = files), OutputGroupInfo(plain = plain)]

_BELOW_THE_WRAPPER = {"cfg": _to_plain_cc, "fragments": ["cpp"]}
_CC_TOOLCHAIN = {"_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain")}

_tools = rule(
    _tools_impl,
    attrs = _CC_TOOLCHAIN | {"_adapter": attr.label(default = "//toolchains/adapters:crosstool", executable = True, cfg = "target")},
    toolchains = use_cpp_toolchain() + [TOOLCHAIN_TYPE],
    **_BELOW_THE_WRAPPER
)

_exec_files = rule(
    lambda ctx: [DefaultInfo(files = ctx.attr.tools.files), ctx.attr.tools[OutputGroupInfo]],
    doc = "Bazel's releases differ in the configuration of a cc_toolchain's files. This gives one, which the flags can name.",
    attrs = {"tools": attr.label(cfg = "exec")},
)

def _cuda_settings(ctx, toolchain, cuda, base):
    """toolchains/adapters/crosstool.h says what these mean."""
    if not cuda:
        return {"problem": [toolchain.problem.replace("\n", ";")]}
    return {
        "arch": [code for spec in cuda.archs or ctx.attr._archs[SettingInfo].value for code in spec.codes],
        "compiler": [cuda.compiler.path],
        "dialect": [ctx.attr.dialect],
        "first": ([] if cuda.kind == "nvcc" else standard_library_flags(base) + DEFAULT_FLAGS + COMMON_FLAGS) + cuda.first,
        "kind": [cuda.kind],
        "last": cuda.last,
    }

def _config_impl(ctx):
    base = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = base,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features + COVERAGE_FEATURES,
    )
    compiles, links = [{action: _inherited(base, features, action) for action in actions} for actions in [_COMPILES, _LINKS]]

    # Bazel's own toolchain can't give the flags of this action without its objects.
    links[ACTION_NAMES.cpp_link_nodeps_dynamic_library] = links[ACTION_NAMES.cpp_link_dynamic_library]
    tools = ctx.attr.tools[_ToolsInfo]
    cuda = None if tools.toolchain.problem else tools.toolchain.crosstool(ctx, tools.toolchain)
    for action in _ADAPTED:
        settings = _cuda_settings(ctx, tools.toolchain, cuda, base) | {
            "host": [cc_common.get_tool_for_action(feature_configuration = features, action_name = action)],
            "self": [tools.adapter.path],
            "unfit": [flag for flag in compiles[action].flags if is_unfit_for_cuda(flag)],
        }
        compiles[action].environment[_SETTINGS_VARIABLE] = "\t".join([key + " " + value for key in settings for value in settings[key]])
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = base.toolchain_id,
        compiler = base.compiler,
        target_cpu = base.cpu,
        target_libc = base.libc,
        target_system_name = base.target_gnu_system_name,
        cxx_builtin_include_directories = base.built_in_include_directories + _USUAL_TOOLKITS + (cuda.include_folders if cuda else []),
        tool_paths = _tool_paths(base, features),
        action_configs = [action_config(action, enabled = True, tools = [tool(tool = tools.adapter)]) for action in _ADAPTED],
        features = [_feature("default_compile_flags", compiles), _feature("default_link_flags", links)] + [
            feature(name, enabled = cc_common.is_enabled(feature_configuration = features, feature_name = name))
            for name in _ABILITIES
        ],
    )

_config = rule(
    _config_impl,
    attrs = _CC_TOOLCHAIN | {
        "dialect": attr.string(),
        "tools": attr.label(cfg = "exec"),
        "_archs": attr.label(default = "//toolchains:archs"),
    },
    provides = [CcToolchainConfigInfo],
    toolchains = use_cpp_toolchain(),
    **_BELOW_THE_WRAPPER
)

def adapter_settings(ctx, source):
    """Gives an aspect the adapter's settings, which an action does not show.

    Args:
        ctx: the context of an aspect that has the C++ toolchain.
        source: the path of the file that is compiled.

    Returns:
        A list with the flag of //toolchains/inspect for them, which is empty under another toolchain.
    """
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    environment = _inherited(toolchain, features, ACTION_NAMES.c_compile if source.endswith(".c") else ACTION_NAMES.cpp_compile).environment
    return ["--crosstool=" + environment[_SETTINGS_VARIABLE]] if _SETTINGS_VARIABLE in environment else []

def crosstool(name, dialect):
    """Declares the cc_toolchain.

    Args:
        name: its name.
        dialect: "nvcc" or "clang", whichever the workspace's options are written for.
    """
    _tools(name = name + "_tools")
    _config(name = name + "_config", dialect = dialect, tools = name + "_tools")
    _exec_files(name = name + "_files", tools = name + "_tools")
    native.filegroup(name = name + "_plain_files", srcs = [name + "_files"], output_group = "plain")
    cc_toolchain(
        name = name,
        toolchain_config = name + "_config",
        all_files = name + "_files",
        compiler_files = name + "_files",
        supports_param_files = True,
        **{group + "_files": name + "_plain_files" for group in ["ar", "as", "coverage", "dwp", "linker", "objcopy", "strip"]}
    )
