"""Builds a target for another vendor or other GPUs than the command line names."""

load("@rules_cc//cc:defs.bzl", "CcInfo")
load(":launcher.bzl", "COVERAGE_ATTRS", "LAUNCHER_ATTRS", "LauncherInfo", "write_launcher")

_GPUS = str(Label("//:gpus"))
_VENDOR = str(Label("//:vendor"))

def _to_variant_impl(settings, attr):
    return {_GPUS: attr.gpus or settings[_GPUS], _VENDOR: attr.vendor or settings[_VENDOR]}

_to_variant = transition(implementation = _to_variant_impl, inputs = [_GPUS, _VENDOR], outputs = [_GPUS, _VENDOR])

def _cuda_variant_impl(ctx):
    target = ctx.attr.target[0]
    info = target[DefaultInfo]
    if not info.files:
        fail("crosswarp: %s: %s builds no file" % (ctx.label, target.label))
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = info.files_to_run.executable or info.files.to_list()[0])
    default = DefaultInfo(executable = link, files = depset([link], transitive = [] if info.files_to_run.executable else [info.files]), runfiles = info.default_runfiles)
    return [default] + ([target[CcInfo]] if CcInfo in target else [])

cuda_variant = rule(
    _cuda_variant_impl,
    doc = "A target as built for one vendor, under this rule's name. One invocation can build several variants.",
    attrs = {
        "gpus": attr.string_list(doc = "In place of --@crosswarp//:gpus."),
        "target": attr.label(cfg = _to_variant, mandatory = True),
        "vendor": attr.string(mandatory = True, values = ["amd", "nvidia"]),
    },
    executable = True,
)

_ArgumentsInfo = provider("A test's `args`, which Bazel passes only when it starts that test itself.", fields = ["words"])

def _arguments_impl(_target, ctx):
    own = ctx.rule.attr
    targets = {target: None for name in ["data", "deps", "srcs"] for target in getattr(own, name, [])}.keys()
    texts = [ctx.expand_make_variables("args", ctx.expand_location(text, targets), {}) for text in getattr(own, "args", [])]
    return [_ArgumentsInfo(words = [word for text in texts for word in ctx.tokenize(text)])]

_arguments = aspect(_arguments_impl)

def _cuda_variant_test_impl(ctx):
    target = ctx.attr.target
    inner = target[LauncherInfo] if LauncherInfo in target else LauncherInfo(program = target, run_on = "")
    default = write_launcher(ctx, inner.program, ctx.attr.run_on or inner.run_on, target[_ArgumentsInfo].words)
    coverage = coverage_common.instrumented_files_info(ctx, dependency_attributes = ["target"])
    return [default, coverage] + ([target[RunEnvironmentInfo]] if RunEnvironmentInfo in target else [])

cuda_variant_test = rule(
    _cuda_variant_test_impl,
    doc = "Any test, as built for a vendor and GPUs, started on a GPU or in the simulator as a cuda_test is.",
    attrs = LAUNCHER_ATTRS | COVERAGE_ATTRS | {
        "gpus": attr.string_list(doc = "In place of --@crosswarp//:gpus."),
        "target": attr.label(aspects = [_arguments], cfg = "target", executable = True, mandatory = True),
        "vendor": attr.string(values = ["", "amd", "nvidia"], doc = "In place of --@crosswarp//:vendor."),
    },
    cfg = _to_variant,
    test = True,
)
