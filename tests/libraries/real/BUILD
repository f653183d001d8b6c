load("//tests:defs.bzl", "generated_page_test")

filegroup(
    name = "harness",
    srcs = [
        "harness.h",
        "matrix.h",
    ],
    visibility = ["//tests/libraries:__subpackages__"],
)

[generated_page_test(
    name = library + "_page",
    args = [library],
    data = [
        "libraries.sh",
        "runs.txt",
        "//headers:files",
    ],
    generator = "page.sh",
    page = "docs/%s-functions.md" % library,
) for library in [
    "cublas",
    "cublaslt",
    "cufft",
    "curand",
    "cusolver",
    "cusparse",
    "nccl",
    "nvml",
]]
