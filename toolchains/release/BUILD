load("//toolchains/private:tree.bzl", "script_binary", "tree")

package(default_visibility = ["//:__subpackages__"])

tree(
    name = "compiler",
    configs = True,
    files = {
        "//:LICENSE": "share/crosswarp/LICENSE",
        "//toolchains:plugin": "lib/libcrosswarp.so",
    },
    folders = {
        "//headers:files": "headers/ -> include/",
    },
)

tree(
    name = "cccl",
    folders = {"@crosswarp_tools//:cccl": "/cccl/ -> include/cccl/"},
)

tree(
    name = "simulator",
    folders = {"//:simulator": "simulator/ -> "},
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
