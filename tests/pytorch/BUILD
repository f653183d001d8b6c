load("//tests:defs.bzl", "shell_test")

# run.sh has the tests that need PyTorch itself.
shell_test(
    name = "switch",
    data = glob(["mock/**/*.py"]) + ["//python:files"],
    simulator = False,
)
