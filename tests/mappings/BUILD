load("//tests:defs.bzl", "cuda_program_test")

cuda_program_test(name = "seams")
