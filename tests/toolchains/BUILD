load("@crosswarp_nvidia//:facts.bzl", "CUDA")
load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tests:defs.bzl", "c_test", "generated_page_test", "shell_test")
load(":option_cases.bzl", "option_cases")
load(":options_page.bzl", "options_page")

c_test(
    name = "shim_test",
    srcs = ["shim_test.c"],
    deps = ["//gpus"],
)

SOURCES = glob([
    "cmake/**",
    "old_module/*",
    "openmp/*",
    "shared_library/*",
]) + [
    "host.c",
    "program.cu",
]

shell_test(
    name = "install",
    cccl = True,
    data = SOURCES + [
        "//:docs",
        "//toolchains/release:scripts",
    ],
)

shell_test(
    name = "cmake_test",
    size = "medium",
    src = "cmake.sh",
    cccl = "all",
    data = SOURCES + ["release.cu"],
)

[
    shell_test(
        name = name,
        size = "medium",
        cccl = "all",
        data = SOURCES + [
            "release.cu",
            "relocatable_cub.cu",
            "//toolchains/release:scripts",
        ],
    )
    for name in [
        "nvcc",
        "toolkit",
    ]
]

option_cases(name = "option_cases")

cc_binary(
    name = "print_translation",
    srcs = ["print_translation.c"],
    local_defines = ["_GNU_SOURCE="],
    deps = ["//toolchains/adapters:translate"],
)

shell_test(
    name = "same_translations",
    args = [
        "$(rootpath :option_cases)",
        "$(rootpath :print_translation)",
    ],
    data = [
        "print_translation.cmake",
        ":option_cases",
        ":print_translation",
    ],
    simulator = False,
)

shell_test(
    name = "flags",
    size = "medium",
    data = ["flags.cu"],
)

shell_test(
    name = "dev",
    data = [
        "//:dev",
        "//:environment.yml",
        "//toolchains/dev:scripts",
    ],
    simulator = False,
)

shell_test(
    name = "warnings",
    cccl = True,
    data = ["//toolchains/dev:scripts"],
    simulator = False,
)

# These run Bazel on workspaces of their own, whose files this one can't declare, so their results are never cached.
[
    shell_test(
        name = name,
        size = "large",
        cccl = True,
        data = [
            "workspace.sh",
            "//:dev",
            "//toolchains/release:jit",
            "//toolchains/release:scripts",
        ],
        tags = [
            "external",
            "local",
        ] + tags,
    )
    for name, tags in {
        "archives": ["manual"],
        "bazel": [],
        "bazel_nvidia": ["nvcc"] if CUDA else ["manual"],
        "bzlmod": ["manual"],
        "from_source": ["manual"],
        "local_config_cuda": [],
    }.items()
]

[
    shell_test(
        name = "ship_to_rocm_" + release,
        size = "large",
        src = "ship.sh",
        args = [release],
        cccl = True,
        data = SOURCES + [
            "ship_build.sh",
            "workspace.sh",
            "//:dev",
            "//toolchains/dev:scripts",
            "//toolchains/release:jit",
            "//toolchains/release:scripts",
        ],
        tags = [
            "external",
            "local",
            tag,
        ],
    )
    for release, tag in {
        "6.4": "manual",
        "7.2": "rocm-7.2",
    }.items()
]

options_page(name = "print_options")

generated_page_test(
    name = "options_page",
    generator = ":print_options",
    page = "docs/nvcc-options.md",
)

shell_test(
    name = "support",
    data = [
        ":shim_test",
        "//toolchains/private:launch.sh",
    ] + [
        "//tests/support:%s.sh" % script
        for script in [
            "expect_errors",
            "page",
            "run_lines",
        ]
    ],
    simulator = False,
)

shell_test(
    name = "bench",
    data = ["//tools:files"],
)

shell_test(
    name = "report",
    size = "medium",
    args = ["$(rootpaths //tests/conformance:device_numbers_recipe)"],
    data = [
        "//tests/conformance:device_numbers_recipe",
        "//tools:files",
    ],
)
