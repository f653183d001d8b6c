"""The C toolchain that builds the plugin and the simulator: the same clang that will load the plugin."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path", "with_feature_set")
load("@crosswarp_tools//:facts.bzl", "CLANG_FLAGS", "CLANG_INCLUDE_FOLDERS", "CLANG_LIBRARY_FOLDERS")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common", "cc_toolchain")
load(":flags.bzl", "WARNING_FLAGS")

_C = [ACTION_NAMES.c_compile]
_CXX = [ACTION_NAMES.cpp_compile]
_LINK = [ACTION_NAMES.cpp_link_executable, ACTION_NAMES.cpp_link_dynamic_library, ACTION_NAMES.cpp_link_nodeps_dynamic_library]

def _flags(actions, flags, mode = None):
    with_features = [with_feature_set(features = [mode])] if mode else []
    return flag_set(actions = actions, flag_groups = [flag_group(flags = flags)], with_features = with_features)

def _config_impl(ctx):
    tools = {"ar": "llvm-ar", "cpp": "clang", "gcc": "clang", "ld": "ld.lld", "nm": "none", "objdump": "none", "strip": "none"}
    root = ctx.label.workspace_root
    place_flags = CLANG_FLAGS + ["%s=%s/%s" % (option, root, folder) for option, folder in CLANG_LIBRARY_FOLDERS.items()]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "crosswarp-clang",
        compiler = "clang",
        target_cpu = "local",
        target_libc = "local",
        target_system_name = "local",
        cxx_builtin_include_directories = CLANG_INCLUDE_FOLDERS + [root + "/llvm"],
        tool_paths = [tool_path(name = name, path = "llvm/bin/" + program) for name, program in tools.items()],
        features = [
            feature(name = "opt"),
            feature(name = "dbg"),
            feature(name = "places", enabled = True, flag_sets = [_flags(_C + _CXX + _LINK, place_flags)] if place_flags else []),
            feature(name = "default_compile_flags", enabled = True, flag_sets = [
                _flags(_C + _CXX, ["-fPIC", "-ffile-compilation-dir=."]),
                _flags(_C + _CXX, ["-O2"], mode = "opt"),
                _flags(_C + _CXX, ["-g"], mode = "dbg"),
                _flags(_C, ["-std=gnu11", "-D_GNU_SOURCE="]),
                _flags(_CXX, ["-std=c++17"]),
            ]),
            feature(name = "default_link_flags", enabled = True, flag_sets = [
                _flags(_LINK, ["-fuse-ld=lld", "-Wl,--as-needed", "-lstdc++", "-lm"]),
            ]),
            feature(name = "fatal_warnings", flag_sets = [_flags(_C + _CXX, WARNING_FLAGS)]),
        ],
    )

_config = rule(_config_impl, provides = [CcToolchainConfigInfo])

def clang_toolchain(name, files):
    """Declares the toolchain in @crosswarp_tools, whose llvm/bin holds the programs."""
    _config(name = name + "_config")
    native.filegroup(name = name + "_files", srcs = files)
    groups = ["all_files", "ar_files", "compiler_files", "dwp_files", "linker_files", "objcopy_files", "strip_files"]
    cc_toolchain(name = name + "_cc", toolchain_config = name + "_config", **{group: name + "_files" for group in groups})
    native.toolchain(name = name, toolchain = name + "_cc", toolchain_type = "@bazel_tools//tools/cpp:toolchain_type")
