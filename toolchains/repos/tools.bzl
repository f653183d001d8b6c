"""@crosswarp_tools: LLVM, ROCm and CCCL, from labels or from this machine."""

load(":llvm.bzl", "NO_LLVM", "find_llvm", "link_llvm")
load(":search.bzl", "first_with", "given_folders", "link_in", "loaded_from", "prefix_of", "under", "write_facts")

TOOLS_ATTRS = {
    "cccl": attr.label(doc = "Any label of the package that holds CCCL."),
    "cccl2": attr.label(doc = "Any label of the package that holds CCCL 2, for a choice of CUDA 12."),
    "cccl2_path": attr.string(doc = "The folder that holds cub/, thrust/ and cuda/ of CCCL 2. Else $CROSSWARP_CCCL2_PATH."),
    "cccl_path": attr.string(doc = "The folder that holds cub/, thrust/ and cuda/. Else $CROSSWARP_CCCL_PATH."),
    "llvm": attr.label(doc = "Any label of the package that holds LLVM."),
    "llvm_path": attr.string(doc = "LLVM 20 to 23, with bin/clang and its headers. Else $CROSSWARP_LLVM_PATH."),
    "rocm": attr.label(doc = "Any label of the package that holds ROCm."),
    "rocm_path": attr.string(doc = "ROCm, with libamdhip64.so and the device libraries. Else $CROSSWARP_ROCM_PATH."),
}

# What programs load of a ROCm that they carry: libraries that are linked or opened by name, and folders of data.
_CARRIED = [
    struct(name = "hip", libraries = ["amdhip64", "amd_comgr"], data = []),
    struct(name = "blas", libraries = ["hipblas", "hipblaslt", "rocsolver"], data = ["hipblaslt", "rocblas"]),
    struct(name = "fft", libraries = ["rocfft"], data = ["rocfft"]),
    struct(name = "nccl", libraries = ["rccl"], data = []),
    struct(name = "rand", libraries = ["rocrand"], data = []),
    struct(name = "sparse", libraries = ["hipsolver", "hipsparse"], data = []),
]

_CCCL_PARTS = ["cub", "cuda", "nv", "thrust"]

def _link_libraries(ctx, roots, names):
    """Returns the folder of each shared library, where it was found."""
    found = {}
    for name in names:
        file = "lib%s.so" % name
        folder = first_with(ctx, under(roots, ["lib", "lib64", "lib/%s-linux-gnu" % ctx.os.arch.replace("amd64", "x86_64")]), file)
        link_in(ctx, folder, [file], "lib")
        found[name] = folder
    return found

def _link_carried(ctx, folder):
    """Lays out under rocm/ the libraries in `folder`, each under the name by which it is loaded, with all that they load."""
    sonames = [entry for entry in ctx.path(folder).readdir() if entry.basename.partition(".so.")[2].isdigit()]
    owners = {}
    for part in _CARRIED:
        own = [entry for entry in sonames if entry.basename.partition(".so.")[0].removeprefix("lib") in part.libraries]
        for path in [entry.basename for entry in own] + loaded_from(ctx, folder, own) + part.data:
            # A file lies in one part. All parts come with hip, and sparse comes with blas.
            owner = owners.setdefault(path, part.name)
            if owner != part.name and (owner, part.name) != ("blas", "sparse"):
                owners[path] = "hip"
    for part in _CARRIED:
        link_in(ctx, folder, [path for path, owner in owners.items() if owner == part.name], "rocm/" + part.name)

def _bitcode_folders(llvm_version):
    """Debian keeps the device libraries with the clang that built them. LLVM reads no newer bitcode than its own."""
    debian = ["lib/llvm-%d/lib/clang/%d/amdgcn/bitcode" % (version, version) for version in range(llvm_version, 16, -1)]
    return ["amdgcn/bitcode", "lib/amdgcn/bitcode", "lib/llvm/amdgcn/bitcode", "lib/x86_64-linux-gnu/amdgcn/bitcode"] + debian

def _link_rocm(ctx, roots, other_roots, llvm_version):
    hip = _link_libraries(ctx, roots, ["amdhip64"])["amdhip64"]
    own_libstdcxx = None if (hip or "").startswith(("/lib", "/usr/lib")) else first_with(ctx, [hip], "libstdc++.so.6")
    link_in(ctx, own_libstdcxx, ["libstdc++.so.6"], "lib")
    if hip and ctx.attr.rocm:
        ctx.watch(ctx.path(hip + "/libamdhip64.so").realpath)
        _link_carried(ctx, hip)

    # The device libraries are compiled in, so they need not come from the ROCm that programs load.
    bitcode = first_with(ctx, under(roots + other_roots, _bitcode_folders(llvm_version)), "ocml.bc")
    link_in(ctx, bitcode, ["ocml.bc", "ockl.bc"], "rocm/bitcode")
    link_in(ctx, first_with(ctx, under(roots, ["include"]), "hsa/hsa.h"), ["hsa"], "rocm/include")
    problem = None if bitcode and hip else (
        "needs ROCm's libamdhip64.so and device libraries (ocml.bc); set rocm, rocm_path or $CROSSWARP_ROCM_PATH. Tried " +
        ", ".join([root for root in roots if root])
    )
    return struct(hip = hip, has_own_libstdcxx = own_libstdcxx != None, problem = problem)

def _link_cccl(ctx, roots):
    given = given_folders(ctx, "cccl", "CROSSWARP_CCCL_PATH")
    cccl = first_with(ctx, given + under(given or roots, ["include/cccl", "include"]), "cub/cub.cuh")
    if given and not cccl:
        fail("crosswarp: cccl (or cccl_path or $CROSSWARP_CCCL_PATH) is %s, which has no cub/cub.cuh" % given[0])
    link_in(ctx, cccl, _CCCL_PARTS, "cccl")

    # They look for the headers from their own place, so only those of this layout can be moved to the installed tree.
    if cccl and cccl.endswith("/include/cccl"):
        _link_cccl_packages(ctx, cccl.removesuffix("/include/cccl"), "cccl-packages")

def _link_cccl_packages(ctx, prefix, into):
    folder = first_with(ctx, under([prefix], ["lib/cmake", "lib64/cmake"]), "thrust/thrust-config.cmake")
    link_in(ctx, folder, ["cccl", "cub", "libcudacxx", "thrust"], into)

def _link_cccl_2(ctx, roots):
    """Returns whether it was found. Where the user has named one CCCL, that serves every release."""
    given = given_folders(ctx, "cccl2", "CROSSWARP_CCCL2_PATH")
    own = given_folders(ctx, "cccl", "CROSSWARP_CCCL_PATH")
    cccl = first_with(ctx, given + under(given or own or roots, ["targets/x86_64-linux/include", "include"]), "cub/iterator/counting_input_iterator.cuh")
    if given and not cccl:
        fail("crosswarp: cccl2 (or cccl2_path or $CROSSWARP_CCCL2_PATH) is %s, which has no CUB 2" % given[0])
    if cccl:
        link_in(ctx, cccl, _CCCL_PARTS, "cccl-2/include")
        _link_cccl_packages(ctx, cccl.removesuffix("/include"), "cccl-2/lib/cmake")
    return cccl != None

def _tools_repository_impl(ctx):
    conda = ctx.os.environ.get("CONDA_PREFIX")
    given_rocm = given_folders(ctx, "rocm", "CROSSWARP_ROCM_PATH")
    system_rocm = [ctx.os.environ.get("ROCM_PATH"), conda, "/opt/rocm"]
    llvm, llvm_problem = find_llvm(ctx, given_rocm or system_rocm)
    facts = link_llvm(ctx, llvm) if llvm else NO_LLVM
    rocm = _link_rocm(ctx, given_rocm or system_rocm + [llvm, "/usr"], system_rocm + [llvm], facts["LLVM_VERSION"])
    toolkits = [ctx.attr.cuda_path, ctx.os.environ.get("CUDA_PATH"), prefix_of(ctx, "nvcc"), "/usr/local/cuda"]
    _link_cccl(ctx, [conda, llvm, "/usr"] + toolkits)

    built_for = ctx.path("%s/share/crosswarp/built-for" % ctx.path(Label("//:BUILD")).dirname)
    write_facts(ctx, facts | {
        "AMD_PROBLEM": llvm_problem or rocm.problem,
        "FILECHECK_FOLDER": first_with(ctx, under([llvm], ["bin", "libexec/llvm"]), "FileCheck"),
        "HAS_CCCL_2": _link_cccl_2(ctx, [conda, llvm, "/usr"] + toolkits),
        "HIP_HAS_OWN_LIBSTDCXX": rocm.has_own_libstdcxx,
        "LIBRARY_FOLDERS": {"amdhip64": rocm.hip} | _link_libraries(ctx, [llvm, "/usr"], ["LLVM", "clang-cpp", "gtest", "mpfr", "gmp"]),
        "RELEASE_FITS": built_for.exists and ctx.read(built_for) == facts["LLVM_BUILD"] + "\n",
        "ROCM_IS_CARRIED": ctx.attr.rocm != None,
    })
    ctx.template("BUILD", Label(":tools.BUILD"), executable = False)

tools_repository = repository_rule(
    _tools_repository_impl,
    attrs = TOOLS_ATTRS | {"cuda_path": attr.string(doc = "NVIDIA's toolkit, whose CCCL is the last resort.")},
    configure = True,
    environ = ["CONDA_PREFIX", "CROSSWARP_CCCL2_PATH", "CROSSWARP_CCCL_PATH", "CROSSWARP_LLVM_PATH", "CROSSWARP_ROCM_PATH", "CUDA_PATH", "ROCM_PATH"],
)
