load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains/private:bitcode.bzl", "bitcode_library")

package(default_visibility = ["//:__subpackages__"])

filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        allow_empty = True,
        exclude = ["BUILD"],
    ),
)

bitcode_library(
    name = "library",
    srcs = glob(
        ["**/*.c"],
        allow_empty = True,
    ),
    hdrs = glob(
        [
            "**/*.def",
            "**/*.h",
            "**/*.inc",
        ],
        allow_empty = True,
    ) + [
        "//gpus:gpus.def",
        "//headers:device_facts",
    ],
)

# For host code that includes a table or a source from here.
cc_library(
    name = "text",
    textual_hdrs = [":files"],
)
