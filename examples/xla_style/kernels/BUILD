load("@local_config_cuda//cuda:build_defs.bzl", "cuda_cc_test", "cuda_default_copts", "cuda_library", "if_cuda")
load("@rules_cc//cc:defs.bzl", "cc_library")

cuda_library(
    name = "warp",
    hdrs = ["warp.cu.h"],
)

cuda_library(
    name = "softmax_kernel",
    srcs = ["softmax_kernel.cu.cc"],
    hdrs = ["softmax_kernel.h"],
    copts = ["-nvcc_options=ftz=true"],
    implementation_deps = [":warp"],
)

# A plain cc_library is CUDA too, by `-x cuda` in its copts.
cc_library(
    name = "largest_kernel",
    srcs = ["largest_kernel.cu.cc"],
    hdrs = ["largest_kernel.h"],
    copts = cuda_default_copts(),
    deps = ["@local_config_cuda//cuda:cub_headers"],
)

# The host's compiler builds this.
cc_library(
    name = "softmax",
    srcs = ["softmax.cc"],
    hdrs = ["softmax.h"],
    visibility = ["//visibility:public"],
    deps = if_cuda([
        ":largest_kernel",
        ":softmax_kernel",
        "@local_config_cuda//cuda:cuda_headers",
        "@local_config_cuda//cuda:cudart",
    ]),
)

cuda_cc_test(
    name = "softmax_test",
    size = "small",
    srcs = ["softmax_test.cc"],
    deps = [":softmax"],
)
