"""Downloads NVIDIA's toolkit by the list of components that NVIDIA publishes for each release."""

_OFFICIAL = "https://developer.download.nvidia.com/compute/cuda/redist/redistrib_%s.json"

def _full_name(listing, component):
    """rules_cuda says "cudart" for the list's "cuda_cudart", and "cublas" for "libcublas"."""
    names = [name % component for name in ["%s", "cuda_%s", "lib%s", "cuda_%s_dev"] if name % component in listing]
    return names[0] if names else fail("crosswarp: this release of CUDA has no component '%s'" % component)

def _cuda_redist_json_impl(ctx):
    urls = ctx.attr.urls + ([_OFFICIAL % ctx.attr.version] if ctx.attr.version else [])
    if not urls:
        fail("crosswarp: cuda_redist_json needs `version` or `urls`")
    ctx.download(urls, "redistrib.json", sha256 = ctx.attr.sha256, integrity = ctx.attr.integrity)
    listing = json.decode(ctx.read("redistrib.json"))
    for component in ctx.attr.components:
        archive = listing[_full_name(listing, component)].get("linux-x86_64", {})
        if "relative_path" not in archive:
            fail("crosswarp: the component '%s' has no archive for linux-x86_64" % component)
        ctx.download_and_extract(
            ["%s/%s" % (url.rpartition("/")[0], archive["relative_path"]) for url in urls],
            output = component,
            sha256 = archive["sha256"],
            stripPrefix = archive["relative_path"].rpartition("/")[2].rpartition(".tar")[0],
        )
    ctx.file("BUILD", "", executable = False)

cuda_redist_json = repository_rule(
    _cuda_redist_json_impl,
    doc = "A repository to name in crosswarp's `cuda`. It has the attributes of the rule of this name in rules_cuda.",
    attrs = {
        "components": attr.string_list(mandatory = True, doc = "Such as cccl, crt, cudart, nvcc and nvvm."),
        "integrity": attr.string(),
        "sha256": attr.string(doc = "Of the list, which holds those of the components."),
        "urls": attr.string_list(doc = "Of the list. The components lie below its folder."),
        "version": attr.string(doc = "Such as 13.0.0. It adds NVIDIA's own URL."),
    },
)
