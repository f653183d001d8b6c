load("//tests:defs.bzl", "filecheck_tests")

filecheck_tests(
    name = "compile",
    srcs = ["headers_together.cu"],
    cccl = True,
)
