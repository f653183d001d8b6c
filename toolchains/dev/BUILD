# What only ./dev and this checkout's WORKSPACE use.
filegroup(
    name = "scripts",
    srcs = glob(["*.sh"]),
    visibility = ["//tests:__subpackages__"],
)
