load("@rules_cuda//cuda:defs.bzl", "cuda_library", "cuda_test", "requires_cuda")

cuda_library(
    name = "energy",
    srcs = ["energy.cu"],
    hdrs = ["energy.cuh"],
    rdc = True,
    target_compatible_with = requires_cuda(),
)

cuda_library(
    name = "particles",
    srcs = ["particles.cu"],
    hdrs = ["particles.h"],
    copts = [
        "--expt-relaxed-constexpr",
        "-lineinfo",
        "-Xcompiler",
        "-Wall",
    ],
    rdc = True,
    visibility = ["//visibility:public"],
    deps = [":energy"],
)

cuda_test(
    name = "particles_test",
    size = "small",
    srcs = ["particles_test.cu"],
    rdc = True,
    deps = [
        ":energy",
        ":particles",
    ],
)
