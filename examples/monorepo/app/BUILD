load("@crosswarp//toolchains:defs.bzl", "cuda_variant")
load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "app",
    srcs = ["main.cc"],
    local_defines = select({
        "@crosswarp//:is_amd": ["FOR_AMD"],
        "@crosswarp//:is_nvidia": [],
    }),
    deps = [
        "//physics:particles",
        "//stats",
    ],
)

[
    cuda_variant(
        name = "app_" + vendor,
        tags = ["manual"],
        target = ":app",
        vendor = vendor,
    )
    for vendor in [
        "amd",
        "nvidia",
    ]
]
