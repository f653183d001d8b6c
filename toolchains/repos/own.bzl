"""The repositories that crosswarp itself loads. They are apart, so that a build fetches only its vendor's tools."""

load(":nvidia.bzl", "NVIDIA_ATTRS", "nvidia_repository")
load(":search.bzl", "write_facts")
load(":tools.bzl", "TOOLS_ATTRS", "tools_repository")

LOCATION_ATTRS = TOOLS_ATTRS | NVIDIA_ATTRS

def _gpus_repository_impl(ctx):
    rows = ctx.read(Label("//gpus:gpus.def")).splitlines()
    write_facts(ctx, {"GPUS": [row[len("GPU("):].partition(",")[0] for row in rows if row.startswith("GPU(")]})
    ctx.file("BUILD", "", executable = False)

_gpus_repository = repository_rule(_gpus_repository_impl)

# buildifier: disable=unnamed-macro
def own_repositories(locations):
    """`locations` has values for some of LOCATION_ATTRS."""
    _gpus_repository(name = "crosswarp_gpus")
    tools_repository(name = "crosswarp_tools", **{name: value for name, value in locations.items() if name != "cuda"})
    nvidia_repository(name = "crosswarp_nvidia", **{name: value for name, value in locations.items() if name in NVIDIA_ATTRS})
