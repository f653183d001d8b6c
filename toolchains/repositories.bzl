"""Sets crosswarp up in a WORKSPACE."""

load("//toolchains/private:tools_repository.bzl", "tools_repository")

def crosswarp_repositories(name = None, **paths):  # buildifier: disable=unused-variable
    """Finds the tools and registers the CUDA toolchains.

    Args:
        name: unused.
        **paths: `llvm_path`, `rocm_path`, `cccl_path` or `cuda_path`, where the search should not decide.
    """
    tools_repository(name = "crosswarp_tools", **paths)
    native.register_toolchains(str(Label("//toolchains:all")))
