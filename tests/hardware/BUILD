load("//tests:defs.bzl", "shell_test")
load("//toolchains/private:tree.bzl", "script_binary")

FILES = [
    "describe.sh",
    "options.sh",
    "page.sh",
    "probe.cu",
    "steps.sh",
    "//bench/kernels:files",
]

script_binary(
    name = "report",
    src = "report.sh",
    data = FILES + [
        "//tests/support:check.h",
        "//toolchains/release:tree",
    ],
)

shell_test(
    name = "report_test",
    size = "medium",
    args = ["$(rootpaths //tests/conformance:device_numbers_recipe)"],
    data = FILES + [
        "report.sh",
        "//tests/conformance:device_numbers_recipe",
    ],
)
