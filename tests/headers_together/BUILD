load("//tests:defs.bzl", "filecheck_tests")

filecheck_tests(
    name = "compile",
    srcs = ["libraries.cu"],
    cccl = True,
)
