load("//toolchains/private:own_build.bzl", "own_build")

package(default_visibility = ["//visibility:public"])

own_build(
    name = "plugin",
    srcs = ["//plugin:libcrosswarp.so"],
    paths = ["libcrosswarp.so"],
)
