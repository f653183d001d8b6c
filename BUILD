load("//toolchains/private:own_build.bzl", "own_build")
load("//toolchains/private:settings.bzl", "choice_flag", "list_flag")

package(default_visibility = ["//visibility:public"])

exports_files(["LICENSE"])

choice_flag(
    name = "vendor",
    build_setting_default = "amd",
    values = [
        "amd",
        "nvidia",
    ],
)

list_flag(
    name = "gpus",
    build_setting_default = [],
)

own_build(
    name = "simulator",
    srcs = [
        "//sim:crosswarp-sim",
        "//sim:libhsa-runtime64.so.1",
    ] if subpackages(
        include = ["sim"],
        allow_empty = True,
    ) else [],
    paths = [
        "bin/crosswarp-sim",
        "lib/crosswarp/sim/libhsa-runtime64.so.1",
    ],
)

filegroup(
    name = "docs",
    srcs = glob(
        ["docs/**"],
        allow_empty = True,
    ),
    visibility = ["//:__subpackages__"],
)
