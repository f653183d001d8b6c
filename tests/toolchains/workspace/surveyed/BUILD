load("@local_config_cuda//cuda:build_defs.bzl", "cuda_library")
load("@rules_cuda//cuda:defs.bzl", rules_cuda_library = "cuda_library")

cuda_library(
    name = "many_causes",
    srcs = ["many_causes.cu"],
)

cuda_library(
    name = "one_cause",
    srcs = ["one_cause.cu"],
)

cuda_library(
    name = "unknown_option",
    srcs = ["lock.cu"],
    copts = ["-nvcc_options=no-such-option"],
)

[rules_cuda_library(
    name = name,
    srcs = ["lock.cu"],
    copts = copts,
    rdc = True,
    deps = deps,
) for name, copts, deps in [
    (
        "bad_value",
        ["--ftz=maybe"],
        [],
    ),
    ("lock", [], []),
    (
        "needs_cupti",
        [],
        ["@cuda//:cupti"],
    ),
]]
