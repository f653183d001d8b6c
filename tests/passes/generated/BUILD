load("//tests:defs.bzl", "shell_test")

# The quick slice meets every -O level. The long one is run on request.
[
    shell_test(
        name = generator + suffix,
        size = size,
        src = "sweep.sh",
        args = [generator] + arguments,
        data = ["//tools/generators"],
        tags = tags,
    )
    for generator in [
        "matrices",
        "scalars",
        "warps",
    ]
    for suffix, arguments, size, tags in [
        (
            "",
            [
                "--count=20",
                "--batch=10",
            ],
            "medium",
            [],
        ),
        (
            "_long",
            ["--count=5000"],
            "enormous",
            ["manual"],
        ),
    ]
]

test_suite(
    name = "long",
    tags = ["manual"],
    tests = [
        "matrices_long",
        "scalars_long",
        "warps_long",
    ],
)

# The back end's own passes once made a value here that its structurizer hoisted.
shell_test(
    name = "hoisted_in_back_end",
    src = "sweep.sh",
    args = [
        "warps",
        "--first=2790",
        "--count=4",
        "--arch=gfx942",
        "--flags=-O3 -DCROSSWARP_OPTIONS=tuning=off",
    ],
    data = ["//tools/generators"],
)
