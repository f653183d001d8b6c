load("//tests:defs.bzl", "ALL_GPUS", "cuda_program_test")

[
    cuda_program_test(
        name = source.removesuffix(".cu"),
        gpus = ALL_GPUS,
        opt_levels = [
            "0",
            "2",
        ],
    )
    for source in glob([
        "core_*.cu",
        "device_*.cu",
    ])
]

[cuda_program_test(name = source.removesuffix(".cu")) for source in glob(["runtime_*.cu"])]
