load("@crosswarp_nvidia//:facts.bzl", "CUDA")
load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tests:defs.bzl", "shell_test")

filegroup(
    name = "callers",
    srcs = glob(["*.c"]),
    visibility = ["//tests/runtime:__pkg__"],
)

exports_files([
    "files.h",
    "module.ptx",
])

[
    cc_binary(
        name = name,
        testonly = True,
        srcs = [
            name + ".c",
            "files.h",
            "//tests/runtime:driver.h",
        ],
        copts = ["-O0"],
        deps = ["//headers:runtime"],
    )
    for name in [
        "compile",
        "load",
        "nvrtc_test",
        "shared_state",
    ]
]

[
    shell_test(
        name = name,
        size = "medium",
        data = more + [
            "features.cu",
            "module.ptx",
            "support.sh",
            ":compile",
            ":load",
            "//toolchains/release:jit",
        ],
        tags = tags,
    )
    for name, more, tags in [
        ("cache", [], []),
        (
            "libraries",
            [
                ":shared_state",
                "//toolchains/release:loadable",
                "//toolchains/release:scripts",
            ],
            [],
        ),
        ("modules", [], []),
        (
            "nvidias_ptx",
            [],
            ["nvcc"] if CUDA else ["manual"],
        ),
        (
            "nvrtc",
            [":nvrtc_test"],
            [],
        ),
        (
            "outputs",
            ["//toolchains/release:scripts"],
            [],
        ),
    ]
]
