"""What the rules ask of a CUDA toolchain.

Its ToolchainInfo has:
    problem: why it can't be used on this machine, or None.
    compile(ctx, toolchain, request, source, output, rdc)
    device_link(ctx, toolchain, request, objects, output)
    device_runtime: archives that a program with relocatable device code must link.
"""

TOOLCHAIN_TYPE = Label("//toolchains:toolchain_type")

_missing_toolchain = rule(
    lambda ctx: [platform_common.ToolchainInfo(problem = ctx.attr.problem)],
    attrs = {"problem": attr.string()},
)

def cuda_toolchain(name, implementation, settings, problem, **kwargs):
    """Declares a toolchain. Where its tools are missing, only a build that needs it fails, and says why."""
    if problem:
        _missing_toolchain(name = name + "_tools", problem = problem, tags = ["manual"])
    else:
        implementation(name = name + "_tools", tags = ["manual"], **kwargs)
    native.toolchain(name = name, toolchain = name + "_tools", toolchain_type = TOOLCHAIN_TYPE, target_settings = settings)

def find_cuda_toolchain(ctx):
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    if toolchain.problem:
        fail("crosswarp: %s %s" % (ctx.label, toolchain.problem))
    return toolchain
