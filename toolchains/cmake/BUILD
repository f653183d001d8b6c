package(default_visibility = ["//:__subpackages__"])

exports_files(["toolchain.cmake"])

filegroup(
    name = "modules",
    srcs = glob(
        ["*.cmake"],
        exclude = ["toolchain.cmake"],
    ),
)
