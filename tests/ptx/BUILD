load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//tests:defs.bzl", "ALL_GPUS", "c_test", "compile_error_tests", "cuda_program_test", "filecheck_tests", "generated_page_test", "shell_test")
load(":sources.bzl", "front_end_sources")

cc_library(
    name = "model",
    srcs = glob(["model/*.c"]) + ["model/run.h"],
    hdrs = ["model/model.h"],
    linkopts = ["-lm"],
)

cc_library(
    name = "spellings",
    srcs = ["spellings.c"],
    hdrs = ["spellings.h"],
    deps = ["//plugin:linked"],
)

cc_binary(
    name = "generate_cases",
    srcs = ["generate_cases.c"],
    deps = [
        ":model",
        ":spellings",
    ],
)

# The table's instructions against the model: each word of each row, and by hand up to 600 spellings of each row.
MODEL_TESTS = [(
    "instructions",
    "0 1",
    [
        "gfx942",
        "gfx1100",
    ],
    [],
)] + [
    (
        "all_instructions_%d" % part,
        "%d 4 600" % part,
        ALL_GPUS,
        ["manual"],
    )
    for part in range(4)
]

[
    [
        genrule(
            name = name + "_source",
            # As a source, it is the binary that is built already, and not a second one for the build machine.
            srcs = [":generate_cases"],
            outs = [name + ".cu"],
            cmd = "$(execpath :generate_cases) %s > $@" % arguments,
            tags = tags,
        ),
        cuda_program_test(
            name = name,
            hdrs = ["harness.h"],
            gpus = gpus,
            # The table takes some spellings that ptxas refuses.
            nvcc = False,
            tags = tags,
            deps = [":model"],
        ),
    ]
    for name, arguments, gpus, tags in MODEL_TESTS
]

c_test(
    name = "table_test",
    srcs = ["table_test.c"],
    data = [
        "barriers.cu",
        "language.cu",
        "machine.cu",
        "textures.cu",
        "trap.cu",
    ],
    deps = [":spellings"],
)

[
    cuda_program_test(
        name = name,
        nvcc_flags = ["-arch=sm_90"],
        opt_levels = {
            "0": ["gfx942"],
            "2": [
                "gfx942",
                "gfx1100",
            ],
        },
        sim_flags = ["--weak"],
        # Some special registers have the values of AMD's GPUs. An H200 traps where barriers with and without a count meet.
        vendors = ["amd"] if name in ("machine", "exits_and_barriers") else None,
    )
    for name in [
        "barriers",
        "exits_and_barriers",
        "language",
        "machine",
    ]
]

cuda_program_test(name = "textures")

cuda_program_test(
    name = "nvvm",
    nvcc = False,
)

cuda_program_test(
    name = "ptx_forms",
    gpus = [
        "gfx942",
        "gfx1100",
        "gfx1151",
    ],
)

compile_error_tests(
    name = "rejections",
    srcs = glob(["reject_*.cu"]),
)

filecheck_tests(
    name = "compiles",
    srcs = [
        "dead_code.cu",
        "deduction_guides.cu",
        "errors.cu",
        "relocatable.cu",
        "trap.cu",
    ],
    simulator = True,
)

shell_test(
    name = "cost",
    data = ["cost.cu"],
    simulator = False,
)

front_end_sources(name = "front_end_sources")

SANITIZERS = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-sanitize-ignorelist",
]

[
    c_test(
        name = target + "_test",
        srcs = [
            target + ".c",
            target + "_test.c",
            "fuzz.h",
            ":front_end_sources",
            "//tests/loadable:files.h",
        ],
        copts = SANITIZERS + ["-O0"],
        data = ["//tests/loadable:module.ptx"],
        linkopts = SANITIZERS,
        deps = [":spellings"],
    )
    for target in [
        "fuzz",
        "fuzz_module",
    ]
]

[
    cc_binary(
        name = name,
        srcs = [
            source,
            "fuzz.h",
            ":front_end_sources",
        ],
        copts = SANITIZERS + ["-fsanitize=fuzzer"],
        linkopts = SANITIZERS + ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = ["//plugin:linked"],
    )
    for name, source in [
        ("libfuzzer", "fuzz.c"),
        ("libfuzzer_module", "fuzz_module.c"),
    ]
]

cc_binary(
    name = "print_page",
    srcs = ["print_page.c"],
    deps = ["//plugin:linked"],
)

generated_page_test(
    name = "page",
    generator = ":print_page",
    page = "docs/ptx-instructions.md",
)

compile_error_tests(
    name = "generic_timer",
    srcs = ["generic_timer.cu"],
    gpus = ["gfx9-generic"],
)
