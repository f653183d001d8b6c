workspace(name = "crosswarp")

load("//toolchains/dev:offline.bzl", "offline_repositories")

offline_repositories()

load("//toolchains:repositories.bzl", "crosswarp_repositories")

crosswarp_repositories(replace_local_config_cuda = False)

register_toolchains("@crosswarp_tools//:clang_toolchain")
