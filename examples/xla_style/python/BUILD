load("@crosswarp//toolchains:defs.bzl", "cuda_variant_test")
load("@rules_cc//cc:defs.bzl", "cc_binary")
load("@rules_python//python:defs.bzl", "py_test")

cc_binary(
    name = "gpu_math.so",
    srcs = ["gpu_math.c"],
    linkshared = True,
    deps = [
        "//kernels:softmax",
        "@python_headers",
    ],
)

py_test(
    name = "gpu_math_test",
    srcs = ["gpu_math_test.py"],
    data = [":gpu_math.so"],
    tags = ["manual"],
)

# Each runs on such a GPU if the machine has one, and else in the simulator.
[cuda_variant_test(
    name = "gpu_math_%s_test" % gpu,
    size = "small",
    gpus = [gpu],
    target = ":gpu_math_test",
) for gpu in [
    "gfx942",
    "gfx1100",
]]
