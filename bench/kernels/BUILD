load("//tests:defs.bzl", "shell_test")
load("//toolchains/private:tree.bzl", "script_binary")

FILES = glob([
    "*.cu",
    "support/**",
]) + [
    "//gpus:gpus.def",
    "//toolchains/private:launch.sh",
]

filegroup(
    name = "files",
    srcs = FILES + ["run.sh"],
    visibility = ["//tests/hardware:__pkg__"],
)

script_binary(
    name = "run",
    src = "run.sh",
    data = FILES + ["//toolchains/release:tree"],
)

shell_test(
    name = "smoke_test",
    data = FILES + ["run.sh"],
)
