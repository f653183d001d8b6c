"""What a MODULE.bazel calls to set up rules_cuda."""

load("@crosswarp//toolchains/private:stand_ins.bzl", "cuda_repository")

def _toolchain_impl(ctx):
    names = {"cuda": None}
    for module in ctx.modules:
        for tag in module.tags.toolkit + module.tags.local_toolchain:
            if module.is_root and (tag.toolkit_path or tag.cuda_path):
                fail("crosswarp: move the toolkit's path to crosswarp.tools(cuda_path = ...)")
            names[tag.name] = None
    for name in names:
        cuda_repository(name = name)

_toolkit = tag_class(attrs = {"cuda_path": attr.string(), "name": attr.string(default = "cuda"), "toolkit_path": attr.string()})

toolchain = module_extension(_toolchain_impl, tag_classes = {"local_toolchain": _toolkit, "toolkit": _toolkit})
