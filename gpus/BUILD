load("@rules_cc//cc:defs.bzl", "cc_library")

exports_files(["gpus.def"])

cc_library(
    name = "gpus",
    hdrs = ["gpus.h"],
    textual_hdrs = ["gpus.def"],
    visibility = ["//:__subpackages__"],
)
