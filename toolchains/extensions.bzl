"""Sets crosswarp up in a MODULE.bazel."""

load("//toolchains/private:stand_ins.bzl", "cuda_repository", "rules_cuda_repository")
load("//toolchains/private:tools_repository.bzl", "PATH_ATTRS", "tools_repository")

def _crosswarp_impl(ctx):
    tags = [tag for module in ctx.modules if module.is_root for tag in module.tags.tools]
    if len(tags) > 1:
        fail("crosswarp: give one tools() tag, not %d" % len(tags))
    tools_repository(name = "crosswarp_tools", **{name: getattr(tag, name) for tag in tags for name in PATH_ATTRS})
    rules_cuda_repository(name = "rules_cuda")
    cuda_repository(name = "cuda")
    cuda_repository(name = "local_cuda")

crosswarp = module_extension(_crosswarp_impl, tag_classes = {"tools": tag_class(attrs = PATH_ATTRS)})
