load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "stats",
    srcs = ["stats.c"],
    hdrs = ["stats.h"],
    visibility = ["//visibility:public"],
)

cc_test(
    name = "stats_test",
    size = "small",
    srcs = ["stats_test.c"],
    deps = [":stats"],
)
