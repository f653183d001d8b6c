"""What a MODULE.bazel calls to set up rules_cuda."""

load("@crosswarp//toolchains/repos:stand_ins.bzl", "cuda_repository")
load(":repositories.bzl", "DOWNLOADS_HAVE_MOVED")

def _toolchain_impl(ctx):
    names = {"cuda": None}
    for module in ctx.modules:
        if module.is_root and (module.tags.component or module.tags.redist_json):
            fail(DOWNLOADS_HAVE_MOVED)
        for tag in module.tags.toolkit + module.tags.local_toolchain:
            if module.is_root and (tag.toolkit_path or tag.cuda_path):
                fail("crosswarp: move the toolkit's path to crosswarp.tools(cuda_path = ...)")
            names[tag.name] = None
    for name in names:
        cuda_repository(name = name)

def _tag(strings, lists = [], **others):
    return tag_class({name: attr.string() for name in strings} | {name: attr.string_list() for name in lists} | others)

_toolkit = _tag(["cuda_path", "nvcc_version", "toolkit_path", "version"], name = attr.string(default = "cuda"), components_mapping = attr.string_dict())
_PINNED = ["integrity", "name", "sha256", "version"]

toolchain = module_extension(_toolchain_impl, tag_classes = {
    "component": _tag(_PINNED + ["component_name", "descriptive_name", "strip_prefix", "url"], ["urls"]),
    "local_toolchain": _toolkit,
    "redist_json": _tag(_PINNED, ["components", "platforms", "urls"]),
    "toolkit": _toolkit,
})
