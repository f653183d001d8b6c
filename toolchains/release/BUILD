load("//toolchains/private:tree.bzl", "script_binary", "tree")

package(default_visibility = ["//:__subpackages__"])

tree(
    name = "compiler",
    configs = True,
    files = {
        "NOTICE": "share/crosswarp/NOTICE",
        "//:LICENSE": "share/crosswarp/LICENSE",
        "//toolchains/amd:link_plugin": "lib/crosswarp/link_plugin.so",
        "//toolchains/cmake:toolchain.cmake": "share/crosswarp/toolchain.cmake",
        "//toolchains/private:device_link.ld": "share/crosswarp/device_link.ld",
        "//toolchains/private:fatbin.ld": "share/crosswarp/fatbin.ld",
        "//toolchains/private:launch.sh": "lib/crosswarp/launch.sh",
        "//toolchains/amd:plugin": "lib/libcrosswarp.so",
    },
    folders = {
        "//headers:files": "headers/ -> include/",
        "//toolchains/cmake:modules": "cmake/ -> share/crosswarp/cmake/",
    },
)

tree(
    name = "cccl",
    folders = {"@crosswarp_tools//:cccl": "/cccl/ -> include/cccl/"},
)

tree(
    name = "simulator",
    folders = {"//toolchains/amd:simulator": "simulator/ -> "},
)

tree(
    name = "tree",
    parts = [
        ":cccl",
        ":compiler",
        ":simulator",
    ],
)

[
    script_binary(
        name = name,
        src = name + ".sh",
        data = [
            ":tree",
            "//toolchains/private:launch.sh",
        ],
    )
    for name in [
        "install",
        "package",
        "run",
    ]
]

filegroup(
    name = "scripts",
    srcs = glob(["*.sh"]) + ["//toolchains/private:launch.sh"],
)
