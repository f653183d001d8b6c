load("//tests:defs.bzl", "ALL_GPUS", "DEFAULT_GPUS", "compile_error_tests", "cuda_program_test", "filecheck_tests")

# One GPU for each matrix unit.
UNITS = DEFAULT_GPUS + [
    "gfx90a",
    "gfx950",
    "gfx1201",
]

HELPERS = [
    "allowance.h",
    "numbers.h",
    "registers.h",
]

cuda_program_test(
    name = "conformance",
    hdrs = ["allowance.h"],
    opt_levels = {
        "0": DEFAULT_GPUS,
        "2": ALL_GPUS,
    },
)

cuda_program_test(
    name = "mma",
    hdrs = HELPERS,
    gpus = UNITS,
    nvcc_flags = ["-arch=sm_90"],
)

cuda_program_test(
    name = "sparse",
    hdrs = HELPERS,
    nvcc_flags = ["-arch=sm_89"],
)

cuda_program_test(
    name = "half_sums",
    gpus = UNITS,
    vendors = ["amd"],
)

cuda_program_test(
    name = "wmma",
    hdrs = HELPERS,
    gpus = DEFAULT_GPUS + ["gfx1201"],
)

cuda_program_test(
    name = "chains",
    hdrs = HELPERS,
    gpus = UNITS,
)

cuda_program_test(
    name = "quantised",
    gpus = UNITS,
)

cuda_program_test(
    name = "subnormals",
    hdrs = ["allowance.h"],
    gpus = [
        "gfx90a",
        "gfx1100",
    ],
)

cuda_program_test(
    name = "pipeline",
    cccl = True,
    gpus = ["gfx942"],
    sim_flags = ["--weak"],
)

filecheck_tests(
    name = "output",
    srcs = [
        "fragment_errors.cu",
        "raised.cu",
        "raised_blocks.cu",
    ],
    data = ["quantised.cu"],
)

compile_error_tests(
    name = "refused",
    srcs = ["reject_forms.cu"],
)
