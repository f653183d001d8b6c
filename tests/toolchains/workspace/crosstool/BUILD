load("@local_config_cuda//cuda:build_defs.bzl", "cuda_cc_test", "cuda_library", "if_cuda_is_configured", "if_cuda_newer_than")
load("@rules_cc//cc:defs.bzl", "cc_library")

# Flags as they stand in such workspaces, with none of the macros.
cuda_cc_test(
    name = "flags_test",
    size = "small",
    srcs = ["flags_test.cu"],
    copts = [
        "-x cuda",
        "--no-cuda-include-ptx=all",
        "--cuda-gpu-arch=sm_86",
        "--cuda-include-ptx=sm_90",
        "--cuda-gpu-arch=sm_90",
        "-Xcuda-fatbinary",
        "--compress-all",
        "-nvcc_options=relaxed-constexpr",
        "-nvcc_options=ftz=true",
        "-nvcc_options=ptxas-options=-O2",
        "-nvcc_options diag-suppress=68,177",
        "-I/usr/local/cuda/include",
        """'-DTEXT="a, b $$c;\\\\"'""",
    ] + if_cuda_is_configured(["-DCONFIGURED"]) + if_cuda_newer_than(
        "12_0",
        ["-DRECENT"],
    ) + if_cuda_newer_than(
        "99_0",
        ["-DFUTURE"],
    ),
    deps = [
        ":host",
        "@local_config_cuda//cuda",
        "@local_config_cuda//cuda:cudnn_header",
    ],
)

cc_library(
    name = "host",
    srcs = ["host.c"],
)

cuda_library(
    name = "unknown",
    srcs = ["flags_test.cu"],
    copts = ["-nvcc_options=no-such-option"],
    tags = ["manual"],
)
