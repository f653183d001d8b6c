load("@rules_cuda//cuda:defs.bzl", "cuda_library")

# These are only analysed.
[
    cuda_library(
        name = name,
        srcs = ["empty.cu"],
        copts = copts,
        tags = ["manual"],
        deps = deps,
    )
    for name, copts, deps in [
        (
            "bad_value",
            ["--ftz=maybe"],
            [],
        ),
        (
            "needs_cupti",
            [],
            ["@cuda//:cupti"],
        ),
        (
            "unknown",
            ["--no-such-option"],
            [],
        ),
        (
            "toolkit_headers",
            [
                "-DBEFORE",
                "-I/usr/local/cuda/include",
                "-isystem /usr/local/cuda-12.4/targets/x86_64-linux/include/",
                "-I/usr/local/cuda/samples/common/inc",
            ],
            [],
        ),
        (
            "common",
            [
                "--use_fast_math",
                "--expt-relaxed-constexpr",
                "--extended-lambda",
                "-lineinfo",
                "-maxrregcount=64",
                "--fmad",
                "false",
                "-gencode=arch=compute_86,code=[sm_86,compute_86]",
                "-gencode arch=compute_90,code=sm_90",
                "-Wno-deprecated-gpu-targets",
                "-Xcompiler=-DA,-fno-rtti",
                "-Xcompiler -ffast-math",
                "-O1",
                "-Werror",
                "all-warnings",
                "-Werror=shadow",
                "--std=c++20",
            ],
            [],
        ),
    ]
]
