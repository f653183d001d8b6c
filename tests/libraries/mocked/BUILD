load("//tests:defs.bzl", "shell_test")

shell_test(
    name = "maps",
    data = glob([
        "*.c",
        "*.cpp",
    ]) + [
        "//tests/libraries/blas:mock",
        "//tests/libraries/real:harness",
    ],
)
