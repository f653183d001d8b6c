"""Repositories that take the place of rules_cuda and its @cuda."""

load(":libraries.bzl", "LIBRARY_NAMES")

def _rules_cuda_repository_impl(ctx):
    ctx.symlink(ctx.path(Label("//toolchains:BUILD")).dirname.get_child("rules_cuda").get_child("cuda"), "cuda")

def _cuda_repository_impl(ctx):
    alias = 'alias(name = "%s", actual = "%s", visibility = ["//visibility:public"])\n'
    ctx.file("BUILD", "".join([alias % (name, Label("//toolchains/libraries:" + name)) for name in LIBRARY_NAMES]))

rules_cuda_repository = repository_rule(_rules_cuda_repository_impl)
cuda_repository = repository_rule(_cuda_repository_impl)
