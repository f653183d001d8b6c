load("//tests:defs.bzl", "compile_error_tests", "cuda_program_test", "shell_test")

cuda_program_test(
    name = "absent",
    env = {
        "CROSSWARP_HIPBLAS": "/absent/libhipblas.so",
        "CROSSWARP_HIPBLASLT": "/absent/libhipblaslt.so",
    },
    gpus = ["gfx942"],
    vendors = [],
)

shell_test(
    name = "mocked",
    data = glob([
        "*.c",
        "*.h",
    ]) + ["overloads.cpp"],
)

compile_error_tests(
    name = "errors",
    srcs = ["refused.cu"],
    copts = ["-Werror=attribute-warning"],
)

filegroup(
    name = "mock",
    srcs = [
        "harness.h",
        "mock.h",
        "mock_hipblas.c",
    ],
    visibility = ["//tests/libraries:__subpackages__"],
)
