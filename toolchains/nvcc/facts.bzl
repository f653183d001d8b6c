"""Writes what the adapter knows of the build that made it, as C."""

load("@crosswarp_gpus//:facts.bzl", "GPUS")
load("@crosswarp_tools//:facts.bzl", "LLVM", "LLVM_VERSION")
load("//toolchains/private:archs.bzl", "LAST_PORTABLE_ARCH", "NVIDIA_ARCHS")
load("//toolchains/private:settings.bzl", "DEFAULT_GPUS")

def _facts_impl(ctx):
    facts = {
        "BUILT_WITH_LLVM": LLVM or "",
        "DEFAULT_GPUS": ",".join(DEFAULT_GPUS),
        "KNOWN_GPUS": ", ".join(GPUS),
        "LLVM_VERSION": LLVM_VERSION,
        "PORTABLE_ARCHS": " ".join([arch for arch in NVIDIA_ARCHS if arch.isdigit() and int(arch) <= LAST_PORTABLE_ARCH]),
    }
    ctx.actions.write(ctx.outputs.out, "".join(["#define %s %s\n" % (name, json.encode(value)) for name, value in facts.items()]))

facts = rule(_facts_impl, attrs = {"out": attr.output()})
