"""Sets crosswarp up in a WORKSPACE, where its repository must be named crosswarp."""

load("//toolchains/repos:own.bzl", "own_repositories")
load("//toolchains/repos:redist.bzl", _cuda_redist_json = "cuda_redist_json")
load("//toolchains/repos:stand_ins.bzl", "cuda_repository", "local_config_cuda_repository", "rules_cuda_repository")

cuda_redist_json = _cuda_redist_json

# buildifier: disable=unnamed-macro
def crosswarp_repositories(replace_rules_cuda = True, replace_local_config_cuda = True, **locations):
    """Finds the tools and registers the toolchains.

    Args:
        replace_rules_cuda: whether to define @rules_cuda, @cuda and @local_cuda.
        replace_local_config_cuda: whether to define @local_config_cuda, if the workspace has none yet.
        **locations: labels in `llvm`, `rocm`, `cccl`, `cccl2` and `cuda`, or folders in `llvm_path` and so on, where the search
            should not decide.
    """
    own_repositories(locations)
    native.register_toolchains(str(Label("//toolchains:all")))
    if replace_local_config_cuda and not native.existing_rule("local_config_cuda"):
        local_config_cuda_repository(name = "local_config_cuda")
        native.register_toolchains("@local_config_cuda//crosstool:toolchain-linux-x86_64")
    if not replace_rules_cuda:
        return
    if native.existing_rule("rules_cuda"):
        fail("crosswarp: takes the place of @rules_cuda, so remove that repository, or pass replace_rules_cuda = False")
    rules_cuda_repository(name = "rules_cuda")
    cuda_repository(name = "cuda")
    cuda_repository(name = "local_cuda")
