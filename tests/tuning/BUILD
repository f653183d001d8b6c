load("//tests:defs.bzl", "cuda_program_test", "filecheck_tests")

filecheck_tests(
    name = "passes",
    srcs = glob(["opt_*.cu"]),
)

cuda_program_test(
    name = "exactness",
    gpus = [
        "gfx942",
        "gfx1100",
    ],
    opt_levels = ["3"],
)
