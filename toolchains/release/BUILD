load("//toolchains/private:tree.bzl", "script_binary", "tree")

package(default_visibility = ["//:__subpackages__"])

# ccache and dependency files know nothing of a plugin that a config file names, but they notice a header's text.
genrule(
    name = "plugin_identity",
    srcs = ["//toolchains/amd:plugin"],
    outs = ["plugin_identity.h"],
    cmd = "echo \"typedef int __crosswarp_plugin_$$(sha256sum <$< | cut -c 1-32);\" >$@",
)

# What clang needs.
tree(
    name = "configs",
    configs = True,
    files = {
        "plugin_identity.h": "include/crosswarp/plugin_identity.h",
        "//toolchains/amd:link_plugin": "lib/crosswarp/link_plugin.so",
        "//toolchains/amd:plugin": "lib/libcrosswarp.so",
        "//toolchains/private:device_link.ld": "share/crosswarp/device_link.ld",
        "//toolchains/private:fatbin.ld": "share/crosswarp/fatbin.ld",
    },
    folders = {"//headers:files": "headers/ -> include/"},
)

tree(
    name = "compiler",
    files = {
        "NOTICE": "share/crosswarp/NOTICE",
        "//:LICENSE": "share/crosswarp/LICENSE",
        "//toolchains/cmake:toolchain.cmake": "share/crosswarp/toolchain.cmake",
        "//toolchains/nvcc": "lib/crosswarp/nvcc",
        "//toolchains/nvcc:bin2c": "lib/crosswarp/bin2c",
        "//toolchains/private:launch.sh": "lib/crosswarp/launch.sh",
    },
    folders = {"//toolchains/cmake:modules": "cmake/ -> share/crosswarp/cmake/"},
    parts = [":configs"],
)

tree(
    name = "cccl",
    folders = {"@crosswarp_tools//:cccl": "/cccl/ -> include/cccl/"},
)

# What only the choice of a release and CMake's search need.
tree(
    name = "other_cccl",
    folders = {
        "@crosswarp_tools//:cccl_2": "/cccl-2/ -> lib/crosswarp/cccl-2/",
        "@crosswarp_tools//:cccl_packages": "/cccl-packages/ -> lib/cmake/",
    },
)

tree(
    name = "jit",
    files = {
        "//toolchains/amd:jit": "lib/crosswarp/jit",
        "//toolchains/amd:jit_library": "lib/crosswarp/loadable/libcrosswarp-jit.so.1",
    },
    parts = [":configs"],
)

tree(
    name = "loadable",
    folders = {"//loadable:libraries": "loadable/ -> lib/crosswarp/loadable/"},
    parts = [":jit"],
)

tree(
    name = "python",
    folders = {"//python:files": "python/ -> python/"},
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
        ":loadable",
        ":other_cccl",
        ":python",
        ":simulator",
    ],
)

[
    script_binary(
        name = name,
        src = name + ".sh",
        data = [
            "toolkits.sh",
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
