filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        exclude = [
            "BUILD",
            "**/__pycache__/**",
        ],
    ),
    visibility = ["//:__subpackages__"],
)
