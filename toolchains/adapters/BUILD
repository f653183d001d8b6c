load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load(":table.bzl", "options_table")

package(default_visibility = ["//:__subpackages__"])

# The workspace's own C toolchain may build these, and it does not ask for glibc's extensions.
DEFINES = ["_GNU_SOURCE="]

cc_library(
    name = "words",
    srcs = ["words.c"],
    hdrs = ["words.h"],
    linkstatic = True,
    local_defines = DEFINES,
)

options_table(
    name = "table",
    out = "table.inc",
)

cc_library(
    name = "translate",
    srcs = ["translate.c"],
    hdrs = ["translate.h"],
    linkstatic = True,
    local_defines = DEFINES,
    textual_hdrs = ["table.inc"],
    deps = [":words"],
)

cc_library(
    name = "crosstool_command",
    srcs = ["crosstool.c"],
    hdrs = ["crosstool.h"],
    linkstatic = True,
    local_defines = DEFINES,
    deps = [":translate"],
)

cc_binary(
    name = "crosstool",
    srcs = ["crosstool_main.c"],
    linkstatic = True,
    visibility = ["//visibility:public"],
    deps = [":crosstool_command"],
)
