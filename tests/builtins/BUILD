load("//tests:defs.bzl", "compile_error_tests", "cuda_program_test")

cuda_program_test(name = "named_barriers")

compile_error_tests(
    name = "errors",
    srcs = ["refused.cu"],
)
