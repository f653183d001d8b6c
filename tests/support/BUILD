load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//:__subpackages__"])

exports_files(glob([
    "*.h",
    "*.sh",
]))

cc_library(
    name = "test",
    srcs = ["test.cpp"],
    hdrs = ["test.h"],
    copts = ["-O0"],
    linkstatic = True,
    deps = ["@crosswarp_tools//:gtest"],
)
