filegroup(
    name = "files",
    srcs = glob([
        "*.cu",
        "support/**",
    ]),
    visibility = ["//tools:__pkg__"],
)
