"""Sets crosswarp up in a WORKSPACE, where its repository must be named crosswarp."""

load("//toolchains/private:stand_ins.bzl", "cuda_repository", "rules_cuda_repository")
load("//toolchains/private:tools_repository.bzl", "tools_repository")

# buildifier: disable=unnamed-macro
def crosswarp_repositories(replace_rules_cuda = True, **paths):
    """Finds the tools and registers the CUDA toolchains.

    Args:
        replace_rules_cuda: whether to define @rules_cuda, @cuda and @local_cuda.
        **paths: `llvm_path`, `rocm_path`, `cccl_path` or `cuda_path`, where the search should not decide.
    """
    tools_repository(name = "crosswarp_tools", **paths)
    native.register_toolchains(str(Label("//toolchains:all")))
    if not replace_rules_cuda:
        return
    if native.existing_rule("rules_cuda"):
        fail("crosswarp: takes the place of @rules_cuda, so remove that repository, or pass replace_rules_cuda = False")
    rules_cuda_repository(name = "rules_cuda")
    cuda_repository(name = "cuda")
    cuda_repository(name = "local_cuda")
