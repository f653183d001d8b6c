load("@rules_cc//cc:defs.bzl", "cc_library")

# Only ROCm's PyTorch has overlay/ and lib64/, which crosswarp_torch writes.
cc_library(
    name = "torch",
    srcs = select(
        {"{setting}": [
            "lib/libc10.so",
            "lib/libc10_{suffix}.so",
            "lib/libtorch.so",
            "lib/libtorch_cpu.so",
            "lib/libtorch_{suffix}.so",
        ]},
        no_match_error = "crosswarp: this PyTorch is for --@crosswarp//:vendor={vendor} alone",
    ) + glob(
        ["lib64/*.o"],
        allow_empty = True,
    ),
    hdrs = glob(
        [
            "include/**",
            "overlay/**",
        ],
        allow_empty = True,
    ),
    includes = [
        "overlay",
        "overlay/torch/csrc/api/include",
    ] + [
        "include",
        "include/torch/csrc/api/include",
    ],
    linkstatic = True,
    visibility = ["//visibility:public"],
)

# For torch/extension.h.
cc_library(
    name = "python",
    srcs = ["lib/libtorch_python.so"],
    hdrs = glob(["python_include/**"]),
    includes = ["python_include"],
    visibility = ["//visibility:public"],
    deps = [":torch"],
)
