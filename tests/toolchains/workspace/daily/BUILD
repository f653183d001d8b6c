load("@rules_cuda//cuda:defs.bzl", "cuda_library", "cuda_test")

cuda_test(
    name = "overrun_test",
    size = "small",
    srcs = ["overrun_test.cu"],
    tags = ["manual"],
)

cuda_library(
    name = "sign",
    srcs = ["sign.cu"],
)

cuda_test(
    name = "sign_test",
    size = "small",
    srcs = ["sign_test.cu"],
    deps = [":sign"],
)

genrule(
    name = "merger",
    srcs = ["merger.sh"],
    outs = ["merger.run"],
    cmd = "cp $< $@",
    executable = True,
)
