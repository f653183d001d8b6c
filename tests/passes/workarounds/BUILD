load("//tests:defs.bzl", "DEFAULT_GPUS", "cuda_program_test", "filecheck_tests", "shell_test")

[
    cuda_program_test(
        name = name,
        nvcc_flags = ["--extended-lambda"],
        opt_levels = {
            "0": ["gfx942"],
            "1": ["gfx942"],
            "2": DEFAULT_GPUS + [
                "gfx950",
                "gfx1201",
            ],
        },
    )
    for name in [
        "branches",
        "expressions",
        "small_values",
    ]
]

filecheck_tests(
    name = "assembly",
    srcs = [
        "back_end.cu",
        "instructions.cu",
        "scalar_cache.cu",
        "write_back.cu",
    ],
    data = ["write_back.awk"],
)

# Run this with each new release of LLVM.
shell_test(
    name = "needed",
    size = "large",
    data = glob([
        "*.awk",
        "*.cu",
    ]) + [
        "//plugin:files",
        "//tests/conformance:wrong_low_optimisation.cu",
        "//tests/conformance:wrong_rdc_static.cu",
        "//tests/support:run_lines.sh",
    ],
    tags = ["manual"],
)
