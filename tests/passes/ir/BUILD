load("//tests:defs.bzl", "filecheck_tests", "shell_test")

# Each pass alone, under opt.
filecheck_tests(
    name = "alone",
    srcs = glob(["*.ll"]),
)

shell_test(
    name = "every_pass",
    data = glob(["*.ll"]) + ["//plugin:passes.def"],
    simulator = False,
)
