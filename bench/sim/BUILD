load("//tests:defs.bzl", "shell_test")
load("//tests/support:program.bzl", "cuda_program")

cuda_program(
    name = "workloads",
    srcs = ["workloads.cu"],
    hdrs = ["//tests/support:check.h"],
    cccl = False,
    copts = ["-O2"],
    gpus = [
        "gfx942",
        "gfx1100",
    ],
    tags = ["manual"],
    deps = [],
)

shell_test(
    name = "sim",
    src = "run.sh",
    args = ["$(rootpath :workloads)"],
    data = [":workloads"],
    tags = ["manual"],
)
