# The BUILD file of @crosswarp_tools//nvidia: NVIDIA's toolkit, or empty targets where it is not installed.
load("@crosswarp//toolchains/private:libraries.bzl", "NVIDIA_LIBRARIES")
load("@rules_cc//cc:defs.bzl", "cc_import", "cc_library")

package(default_visibility = ["//visibility:public"])

exports_files(glob(
    ["bin/*"],
    allow_empty = True,
))

filegroup(
    name = "programs",
    srcs = glob(
        [
            "bin/**",
            "nvvm/bin/*",
            "nvvm/libdevice/*",
        ],
        allow_empty = True,
    ),
)

filegroup(
    name = "device_runtime",
    srcs = glob(
        ["lib/libcudadevrt*.a"],
        allow_empty = True,
    ),
)

cc_library(
    name = "headers",
    includes = [
        "include",
        "include/cccl",
    ],
    textual_hdrs = glob(
        ["include/**"],
        allow_empty = True,
    ),
)

[
    cc_library(
        name = name,
        # One glob would sort the archives, whose order matters.
        srcs = [file for pattern in patterns for file in glob(
            ["lib/" + pattern],
            allow_empty = True,
        )],
        linkopts = [
            "-ldl",
            "-lpthread",
            "-lrt",
        ],
        deps = [":headers"],
    )
    for name, patterns in NVIDIA_LIBRARIES.items()
]

# The toolkit has only a stub to link against. The driver's own library is loaded at run time.
cc_import(
    name = "cuda",
    interface_library = "lib/stubs/libcuda.so",
    system_provided = True,
    deps = [":headers"],
)
