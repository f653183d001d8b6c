load("//tests:defs.bzl", "ALL_GPUS", "DEFAULT_GPUS", "cuda_program_test")

[
    cuda_program_test(
        name = source.removesuffix(".cu"),
        opt_levels = {
            "0": DEFAULT_GPUS,
            "2": ALL_GPUS,
        },
    )
    for source in glob(["*.cu"])
]
