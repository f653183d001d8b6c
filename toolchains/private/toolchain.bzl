"""What the rules ask of a CUDA toolchain.

Its ToolchainInfo has:
    problem: why it can't be used on this machine, or None.
    compile(ctx, toolchain, request, source, output, rdc): returns the result of run_clang, or None.
    device_link(ctx, toolchain, request, objects, output)
    device_runtime: archives that a program with relocatable device code must link.
    crosstool(ctx, toolchain): what the C++ toolchain of @local_config_cuda needs; see crosstool.bzl.
"""

TOOLCHAIN_TYPE = Label("//toolchains:toolchain_type")

_missing_toolchain = rule(
    lambda ctx: [platform_common.ToolchainInfo(problem = ctx.attr.problem)],
    attrs = {"problem": attr.string()},
)

def cuda_toolchain(name, implementation, problem, **kwargs):
    """Declares a toolchain's implementation. Where its tools are missing, only a build that needs it fails, and says why."""
    if problem:
        _missing_toolchain(name = name, problem = problem, tags = ["manual"])
    else:
        implementation(name = name, tags = ["manual"], **kwargs)

def find_cuda_toolchain(ctx):
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    if toolchain.problem:
        fail("crosswarp: %s %s" % (ctx.label, toolchain.problem))
    return toolchain
