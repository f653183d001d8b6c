load("//toolchains/private:tree.bzl", "script_binary")

package(default_visibility = ["//:__subpackages__"])

filegroup(
    name = "files",
    srcs = glob([
        "*.py",
        "bench/*",
        "report/**",
    ]) + [
        "//bench/kernels:files",
        "//gpus:gpus.def",
        "//tests/support:check.h",
        "//toolchains/release:scripts",
    ],
)

[
    script_binary(
        name = name,
        src = "run_module.sh",
        arguments = ["tools." + name],
        data = [
            ":files",
            "//toolchains/release:tree",
        ],
    )
    for name in [
        "bench",
        "report",
    ]
]
