load("//tests:defs.bzl", "ALL_GPUS", "DEFAULT_GPUS", "cuda_program_test")

[
    cuda_program_test(
        name = source.removesuffix(".cu"),
        opt_levels = {
            "0": DEFAULT_GPUS,
            "2": ALL_GPUS,
        },
    )
    for source in glob([
        "core_*.cu",
        "device_*.cu",
    ])
]

[cuda_program_test(name = source.removesuffix(".cu")) for source in glob(["runtime_*.cu"])]
