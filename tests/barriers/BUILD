load("//tests:defs.bzl", "cuda_program_test", "filecheck_tests")

cuda_program_test(name = "merged")

filecheck_tests(
    name = "output",
    srcs = ["no_scheduler.cu"],
    data = ["merged.cu"],
)
