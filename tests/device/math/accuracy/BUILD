load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tests:defs.bzl", "cuda_program_test", "generated_page_test", "shell_test")

# The page covers gfx942 more closely.
cuda_program_test(
    name = "accuracy",
    size = "medium",
    srcs = [
        "accuracy.h",
        "evaluate.cu",
        "exact.c",
        "exact.h",
        "measure.c",
        "samples.c",
    ],
    hdrs = ["rows.def"],
    args = ["1000"],
    deps = [
        ":rows",
        "@crosswarp_tools//:mpfr",
    ],
)

cc_library(
    name = "rows",
    linkopts = ["-lm"],
    textual_hdrs = ["rows.def"],
)

generated_page_test(
    name = "page",
    size = "medium",
    args = ["$(rootpath :accuracy_O2_bin)"],
    data = [
        ":accuracy_O2_bin",
        "//tests/device/math:libdevice.txt",
        "//toolchains/release:simulator",
    ],
    generator = "page.sh",
    page = "docs/math-accuracy.md",
)

shell_test(
    name = "long",
    size = "enormous",
    src = "//tests/support:exec.sh",
    args = [
        "crosswarp-sim",
        "--arch",
        "gfx1100",
        "--",
        "$(rootpath :accuracy_O2_bin)",
        "100000",
    ],
    data = [":accuracy_O2_bin"],
    tags = ["manual"],
)
