load("@crosswarp_nvidia//:facts.bzl", "CUDA")
load("//tests:defs.bzl", "ALL_GPUS", "cuda_program_test", "filecheck_tests", "shell_test")

exports_files(["libdevice.txt"])

[cuda_program_test(
    name = name,
    hdrs = ["compare.h"],
    opt_levels = {
        "0": [plain],
        "2": tuned,
    },
    # nvcc only warns of std::complex in device code, and drops the calls.
    vendors = ["amd"] if name == "library" else None,
) for name, plain, tuned in [
    (
        "conversions",
        "gfx1201",
        [
            "gfx950",
            "gfx1100",
        ],
    ),
    (
        "float16",
        "gfx90a",
        [
            "gfx942",
            "gfx1201",
        ],
    ),
    (
        "integers",
        "gfx1201",
        [
            "gfx942",
            "gfx1100",
        ],
    ),
    (
        "library",
        "gfx942",
        ["gfx1100"],
    ),
]]

cuda_program_test(
    name = "float_modes",
    opt_levels = {
        "0": ["gfx942"],
        "2": ALL_GPUS,
    },
)

[cuda_program_test(
    name = "float_modes_" + name,
    srcs = ["float_modes.cu"],
    copts = flags,
    nvcc = False,
    opt_levels = levels,
) for name, flags, levels in [
    (
        "fast",
        ["-DCROSSWARP_USE_FAST_MATH"],
        {
            "0": ["gfx1100"],
            "2": ["gfx942"],
        },
    ),
    (
        "flushing",
        ["-DCROSSWARP_FTZ=1"],
        {"2": ["gfx1100"]},
    ),
    (
        "relaxed",
        [
            "-DCROSSWARP_PREC_DIV=0",
            "-DCROSSWARP_PREC_SQRT=0",
        ],
        {"2": ["gfx942"]},
    ),
    (
        "all_fused",
        ["-ffp-contract=fast"],
        {"2": ["gfx1100"]},
    ),
    (
        "unfused",
        [
            "-ffp-contract=off",
            "-DFUSES=0",
        ],
        {"2": ["gfx942"]},
    ),
]]

filecheck_tests(
    name = "code",
    srcs = [
        "cost.cu",
        "kernel_fast_math.cu",
    ],
)

shell_test(
    name = "host",
    size = "medium",
    data = [
        "host_results.cpp",
        "host_types.cpp",
    ],
    simulator = False,
)

shell_test(
    name = "libdevice",
    args = ["$(rootpath //intrinsics:library)"],
    data = [
        "libdevice.txt",
        "//intrinsics:library",
    ],
    simulator = False,
)

cuda_program_test(
    name = "kept_subnormals",
    copts = ["-DCROSSWARP_FTZ=1"],
    nvcc_flags = ["-ftz=true"],
    opt_levels = {
        "0": ["gfx1100"],
        "2": [
            "gfx942",
            "gfx950",
            "gfx1201",
        ],
    },
)

shell_test(
    name = "host_against_toolkit",
    data = ["host_types.cpp"],
    simulator = False,
    tags = ["nvcc" if CUDA else "manual"],
)

shell_test(
    name = "libdevice_against_toolkit",
    src = "libdevice.sh",
    args = ["--toolkit"],
    data = ["libdevice.txt"],
    simulator = False,
    tags = ["nvcc" if CUDA else "manual"],
)
