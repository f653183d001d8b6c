"""Repositories that take the place of rules_cuda, its @cuda, and @local_config_cuda."""

load("//toolchains/private:libraries.bzl", "LIBRARY_NAMES")
load(":search.bzl", "write_facts")

def _folder(ctx, path):
    return ctx.path("%s/%s" % (ctx.path(Label("//toolchains:BUILD")).dirname, path))

def _rules_cuda_repository_impl(ctx):
    ctx.symlink(_folder(ctx, "rules_cuda/cuda"), "cuda")

def _cuda_repository_impl(ctx):
    alias = 'alias(name = "%s", actual = "%s", visibility = ["//visibility:public"])\n'
    ctx.file("BUILD", "".join([alias % (name, Label("//toolchains/libraries:" + name)) for name in LIBRARY_NAMES]))

def _setting(ctx, name):
    return ctx.os.environ.get("HERMETIC_CUDA_" + name) or ctx.os.environ.get("TF_CUDA_" + name) or ""

def _local_config_cuda_repository_impl(ctx):
    for entry in _folder(ctx, "local_config_cuda").readdir():
        ctx.symlink(entry, entry.basename)

    # "8.0" is the old way to say "compute_80", which is that GPU's code and its PTX.
    names = [name.strip() for name in _setting(ctx, "COMPUTE_CAPABILITIES").split(",") if name.strip()]
    write_facts(ctx, {
        "CAPABILITIES": [name if "_" in name else "compute_" + name.replace(".", "") for name in names],
        "NEEDS_CUDA": {"0": False, "1": True}.get(ctx.os.environ.get("TF_NEED_CUDA")),
        "VERSION": _setting(ctx, "VERSION"),
    })

rules_cuda_repository = repository_rule(_rules_cuda_repository_impl)
cuda_repository = repository_rule(_cuda_repository_impl)
local_config_cuda_repository = repository_rule(
    _local_config_cuda_repository_impl,
    environ = ["TF_NEED_CUDA"] + [family + name for family in ["HERMETIC_CUDA_", "TF_CUDA_"] for name in ["COMPUTE_CAPABILITIES", "VERSION"]],
)
