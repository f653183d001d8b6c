"""cuda_binary and cuda_test: a cuda_library under a cc_binary."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load(":launcher.bzl", _cuda_test = "cuda_test")
load(":rules.bzl", "cuda_library")

_COMMON = ["compatible_with", "deprecation", "exec_compatible_with", "features", "restricted_to", "target_compatible_with", "testonly", "toolchains"]
_LIBRARY = ["alwayslink", "archs", "copts", "defines", "deps", "hdrs", "includes", "linkopts", "local_defines", "ptxasopts", "rdc", "srcs"]
_HOST = ["host_copts", "host_defines", "host_linkopts", "host_local_defines"]
_TEST = ["args", "env", "env_inherit", "exec_properties", "flaky", "local", "run_on", "shard_count", "size", "timeout", "visibility"]

def _only(attributes, names):
    return {name: value for name, value in attributes.items() if name in names}

def _without(attributes, names):
    return {name: value for name, value in attributes.items() if name not in names}

def _inner_tags(attributes):
    return {tag: None for tag in (attributes.get("tags") or []) + ["manual"]}.keys()

def cuda_binary(name, **kwargs):
    """A program. It takes cuda_library's attributes and cc_binary's."""
    library = {"alwayslink": True, "tags": _inner_tags(kwargs)} | _only(kwargs, _COMMON + _LIBRARY + _HOST + ["visibility"])
    cuda_library(name = "_" + name, **library)
    cc_binary(name = name, deps = ["_" + name], **_without(kwargs, _LIBRARY + _HOST))

def test_of(binary, name, **kwargs):
    """A test that starts a program of the rule `binary` on a GPU or in the simulator."""
    kwargs = {"testonly": True} | kwargs
    binary(name = name + ".bin", **(_without(kwargs, _TEST) | {"tags": _inner_tags(kwargs)}))
    _cuda_test(name = name, program = name + ".bin", **_only(kwargs, _COMMON + _TEST + ["data", "tags"]))

def cuda_test(name, **kwargs):
    """A test, which runs in the simulator on a machine with no AMD GPU. It takes cuda_library's attributes and cc_test's."""
    test_of(cuda_binary, name, **kwargs)
