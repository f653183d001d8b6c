load("//tests:defs.bzl", "c_test")

c_test(
    name = "shim_test",
    srcs = ["shim_test.c"],
    deps = ["//gpus"],
)
