load("@rules_cc//cc:defs.bzl", "cc_binary")
load("@rules_cuda//cuda:defs.bzl", "cuda_library")

cuda_library(
    name = "matvec",
    srcs = ["matvec.cu"],
    copts = [
        "-std=c++20",
        "--expt-relaxed-constexpr",
    ],
    deps = ["@torch"],
    alwayslink = True,
)

cc_binary(
    name = "int8_matvec.so",
    linkshared = True,
    deps = [":matvec"],
)
