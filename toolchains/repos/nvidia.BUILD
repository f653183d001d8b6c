# The BUILD file of @crosswarp_nvidia: NVIDIA's toolkit, or empty targets where it is not installed.
load("@crosswarp//toolchains/private:libraries.bzl", "NVIDIA_DRIVER_LIBRARIES", "NVIDIA_FILES", "NVIDIA_LIBRARIES")
load("@rules_cc//cc:defs.bzl", "cc_import", "cc_library")

package(default_visibility = ["//visibility:public"])

[filegroup(
    name = name,
    srcs = glob(
        patterns,
        allow_empty = True,
    ),
) for name, patterns in (NVIDIA_FILES | {
    "all_files": [
        "bin/**",
        "include/**",
        "lib/**",
        "nvvm/**",
    ],
    "device_runtime": ["lib/libcudadevrt*.a"],
    "header_files": ["include/**"],
    "license": ["LICENSE"],
    "programs": [
        "bin/**",
        "nvvm/bin/*",
        "nvvm/libdevice/*",
    ],
}).items()]

cc_library(
    name = "headers",
    includes = [
        "include",
        "include/cccl",
    ],
    textual_hdrs = [":header_files"],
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

[cc_import(
    name = name,
    interface_library = "lib/stubs/" + file,
    system_provided = True,
    deps = [":headers"],
) for name, file in NVIDIA_DRIVER_LIBRARIES.items()]
