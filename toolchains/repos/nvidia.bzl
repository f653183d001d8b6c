"""@crosswarp_nvidia: NVIDIA's toolkit, from labels or from this machine. Only a build for NVIDIA fetches it."""

load(":search.bzl", "first_with", "given_folders", "header_number", "prefix_of", "under", "write_facts")

NVIDIA_ATTRS = {
    "cuda": attr.label_list(doc = "Any label of the package that holds NVIDIA's toolkit, or one for each of its components."),
    "cuda_path": attr.string(doc = "NVIDIA's toolkit, with bin/nvcc. Else $CUDA_PATH."),
}

_PROGRAMS = ["__nvcc_device_query", "bin2c", "crt", "cudafe++", "fatbinary", "nvcc", "nvcc.profile", "nvdisasm", "nvlink", "ptxas"]
_INCLUDE = ["targets/x86_64-linux/include", "include"]
_LIB = ["targets/x86_64-linux/lib", "lib64", "lib/x86_64-linux-gnu", "lib"]

def _merge(ctx, folders, into, wanted = lambda name: True):
    """Links in the entries of several folders. The first with a name wins."""
    for folder in [ctx.path(folder) for folder in folders if folder and ctx.path(folder).is_dir]:
        for entry in folder.readdir():
            place = "%s/%s" % (into, entry.basename)
            if wanted(entry.basename) and entry.exists and not ctx.path(place).exists:
                ctx.symlink(entry, place)

def _installed(ctx, candidates):
    """Returns the root, the headers and the libraries of an installed toolkit. The nvcc on PATH may stand apart from any."""
    root = first_with(ctx, [root for root in candidates if first_with(ctx, under([root], _INCLUDE), "cuda_runtime_api.h")], "bin/nvcc")
    includes = [first_with(ctx, under([root], _INCLUDE), "cuda_runtime_api.h")]
    libraries = [first_with(ctx, under([root], _LIB), "libcudadevrt.a") or "%s/lib" % root]
    return ([root], includes + under([root], ["extras/CUPTI/include"]), libraries + under([root], ["extras/CUPTI/lib64"])) if root else ([], [], [])

def _nvidia_repository_impl(ctx):
    candidates = given_folders(ctx, "cuda", "CUDA_PATH") or [prefix_of(ctx, "nvcc"), "/usr/local/cuda"]
    if ctx.attr.cuda:
        # A toolkit has a folder of this name, which is no root. So has a list of components, and that one holds the other.
        roots = [root for root in candidates if not root.endswith("/nvvm") or ctx.path(root + "/nvvm").exists]
        includes, libraries = under(roots, _INCLUDE), under(roots, _LIB)
    else:
        roots, includes, libraries = _installed(ctx, candidates)
    _merge(ctx, under(roots, ["bin"]), "bin", lambda name: name in _PROGRAMS)
    _merge(ctx, under(roots, ["nvvm"]), "nvvm", lambda name: name != "nvvm")
    _merge(ctx, roots, ".", lambda name: name == "LICENSE")
    _merge(ctx, includes, "include")
    _merge(ctx, libraries, "lib", lambda name: ".so" in name or name.endswith(".a"))
    _merge(ctx, under(libraries, ["stubs"]), "lib/stubs")
    ctx.template("BUILD", Label(":nvidia.BUILD"), executable = False)

    is_whole = ctx.path("bin/nvcc").exists and ctx.path("include/cuda_runtime_api.h").exists
    version = header_number(ctx, ctx.path("include/cuda_runtime_api.h").realpath, "CUDART_VERSION") if is_whole else 0
    write_facts(ctx, {
        "CUDA": first_with(ctx, roots, "bin/nvcc") if is_whole else None,
        "CUDA_INCLUDE_FOLDERS": [] if ctx.attr.cuda else includes,
        "CUDA_VERSION": (version // 1000, version % 1000 // 10),
        "NVIDIA_PROBLEM": None if is_whole else (
            "needs NVIDIA's nvcc and cuda_runtime_api.h; set cuda, cuda_path or $CUDA_PATH. Tried " +
            ", ".join([path for path in candidates if path])
        ),
    })

nvidia_repository = repository_rule(_nvidia_repository_impl, attrs = NVIDIA_ATTRS, configure = True, environ = ["CUDA_PATH"])
