load("//tests:defs.bzl", "filecheck_tests")

filecheck_tests(
    name = "plugin",
    srcs = glob(["*.cu"]),
)
