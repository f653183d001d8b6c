"""Builds a target for another vendor or other GPUs than the command line names."""

_GPUS = str(Label("//:gpus"))
_VENDOR = str(Label("//:vendor"))

def _to_variant_impl(settings, attr):
    return {_GPUS: attr.gpus or settings[_GPUS], _VENDOR: attr.vendor}

_to_variant = transition(implementation = _to_variant_impl, inputs = [_GPUS], outputs = [_GPUS, _VENDOR])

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
