load("//tests:defs.bzl", "cuda_program_test", "filecheck_tests")

filecheck_tests(
    name = "compile",
    srcs = ["headers_together.cu"],
    cccl = True,
)

cuda_program_test(
    name = "nvml",
    hdrs = ["//tests/runtime:api_check.h"],
    gpus = ["gfx942"],
    nvcc = False,
    sim_flags = [
        "--devices",
        "2",
    ],
    vendors = [],
)
