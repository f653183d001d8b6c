load("@crosswarp_tools//:facts.bzl", "CUDA")
load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tests:defs.bzl", "DEFAULT_GPUS", "compile_error_tests", "cuda_program_test", "filecheck_tests", "generated_page_test", "shell_test")

# These are tests of host code, which one GPU serves. They use functions that CUDA 13 dropped, so nvcc can't check them.
[
    cuda_program_test(
        name = name,
        hdrs = ["api_check.h"],
        gpus = [gpu],
        nvcc = False,
        opt_levels = ["1"],
        sim_flags = [
            "--devices",
            devices,
        ],
        vendors = ["amd"] if devices == "1" else [],
    )
    for name, gpu, devices in [
        ("devices", "gfx942", "2"),
        ("graphs", "gfx942", "1"),
        ("host_random", "gfx1100", "3"),
        ("memory", "gfx1100", "1"),
    ]
]

# Its limits and occupancies are those of AMD's GPUs.
cuda_program_test(
    name = "launches",
    hdrs = ["api_check.h"],
    vendors = ["amd"],
)

cuda_program_test(
    name = "large_grid",
    hdrs = ["api_check.h"],
    nvcc = False,
)

cuda_program_test(
    name = "textures",
    hdrs = ["api_check.h"],
    opt_levels = {
        "0": ["gfx942"],
        "2": DEFAULT_GPUS,
    },
)

cc_binary(
    name = "driver_program",
    testonly = True,
    srcs = [
        "driver.c",
        "driver.h",
        "driver_memory.c",
    ],
    copts = ["-O0"],
    deps = ["//headers:runtime"],
)

shell_test(
    name = "driver",
    args = ["$(rootpath :driver_program)"],
    data = [
        "module.cu",
        ":driver_program",
    ],
)

shell_test(
    name = "process",
    data = [
        "api_check.h",
        "library.c",
        "process.cu",
    ],
)

filecheck_tests(
    name = "code",
    srcs = ["grid_cost.cu"],
)

compile_error_tests(
    name = "refused",
    srcs = ["reject_unsupported.cu"],
)

LISTS = [
    "functions.sh",
    "//headers:files",
]

shell_test(
    name = "coverage",
    data = LISTS + glob([
        "*.c",
        "*.cu",
        "*.h",
    ]),
    simulator = False,
)

shell_test(
    name = "toolkit",
    data = LISTS,
    simulator = False,
    tags = [] if CUDA else ["manual"],
)

generated_page_test(
    name = "page",
    data = LISTS,
    generator = "page.sh",
    page = "docs/runtime-functions.md",
)
