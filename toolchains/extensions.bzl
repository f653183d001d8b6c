"""Sets crosswarp up in a MODULE.bazel."""

load("//toolchains/repos:own.bzl", "LOCATION_ATTRS", "own_repositories")
load("//toolchains/repos:stand_ins.bzl", "cuda_repository", "local_config_cuda_repository", "rules_cuda_repository")

def _crosswarp_impl(ctx):
    tags = [tag for module in ctx.modules if module.is_root for tag in module.tags.tools]
    if len(tags) > 1:
        fail("crosswarp: give one tools() tag, not %d" % len(tags))
    own_repositories({name: getattr(tag, name) for tag in tags for name in LOCATION_ATTRS})
    rules_cuda_repository(name = "rules_cuda")
    cuda_repository(name = "cuda")
    cuda_repository(name = "local_cuda")
    local_config_cuda_repository(name = "local_config_cuda")

crosswarp = module_extension(_crosswarp_impl, tag_classes = {"tools": tag_class(attrs = LOCATION_ATTRS)})
