"""Finds LLVM, and links into @crosswarp_tools all of it that actions read."""

load(":search.bzl", "first_with", "given_folders", "header_number", "link_in", "loaded_from", "output_of", "prefix_of", "under")

_VERSIONS = [23, 22, 21, 20]
_PROGRAMS = ["clang", "clang++", "clang-offload-bundler", "ld.lld", "lld", "llvm-ar", "llvm-link", "llvm-objcopy"]

NO_LLVM = {
    "CLANG_ADDS_RUN_PATH": False,
    "CLANG_FLAGS": [],
    "CLANG_HEADERS": "none",
    "CLANG_INCLUDE_FOLDERS": [],
    "CLANG_LIBRARY_FOLDERS": {},
    "CLANG_SYSROOT_FLAGS": [],
    "LLVM": None,
    "LLVM_BUILD": "",
    "LLVM_HAS_RTTI": True,
    "LLVM_IS_CARRIED": False,
    "LLVM_VERSION": 0,
}

def _problem(ctx, prefix):
    """Returns why the plugin can't be built for the clang under a prefix, or None."""
    for file in ["bin/clang", "bin/ld.lld", "bin/llvm-ar", "bin/llvm-link", "include/llvm/Config/llvm-config.h", "include/clang/Basic/Version.h"]:
        if not ctx.path("%s/%s" % (prefix, file)).exists:
            return "has no " + file
    version = int(output_of(ctx, prefix + "/bin/clang", "-dumpversion").split(".")[0])
    headers = header_number(ctx, prefix + "/include/llvm/Config/llvm-config.h", "LLVM_VERSION_MAJOR")
    if version not in _VERSIONS:
        return "is LLVM %d" % version
    if headers != version:
        return "has clang %d but the headers of LLVM %d" % (version, headers)
    return None

def find_llvm(ctx, rocm_roots):
    """Looks for LLVM.

    Args:
        ctx: the repository's context.
        rocm_roots: folders whose llvm/ is the last resort.

    Returns:
        Its prefix and None, or None and the problem.
    """
    candidates = given_folders(ctx, "llvm", "CROSSWARP_LLVM_PATH") or (
        [ctx.os.environ.get("CONDA_PREFIX"), prefix_of(ctx, "clang")] +
        ["/usr/lib/llvm-%d" % version for version in _VERSIONS] + under(rocm_roots, ["llvm"])
    )
    problems = {}
    for prefix in candidates:
        if prefix and ctx.path(prefix).exists:
            problems[prefix] = _problem(ctx, prefix)
            if not problems[prefix]:
                return str(ctx.path(prefix + "/bin").realpath.dirname), None
    return None, "needs LLVM %d to %d with clang, lld and their headers; set llvm, llvm_path or $CROSSWARP_LLVM_PATH.%s" % (
        min(_VERSIONS),
        max(_VERSIONS),
        "".join(["\n  %s %s" % problem for problem in problems.items()]),
    )

def _link_standard_libraries(ctx, llvm, folders):
    """Links in those of the folders that came with LLVM, as conda's do. Returns each one's place by clang's option."""
    places = {}
    for option, folder in folders.items():
        folder = str(ctx.path(folder).realpath) if folder else ""
        if folder.startswith(llvm + "/"):
            places[option] = "llvm" + folder.removeprefix(llvm)
            ctx.symlink(folder, places[option])
    return places

def _extract_for_static_clang(ctx, llvm):
    """A clang or lld with LLVM built in, as in LLVM's own releases, has only the objects that it calls. The plugin brings the rest."""
    if "libLLVM" in ctx.execute(["ldd", llvm + "/bin/clang"]).stdout:
        return
    ctx.file("llvm/objects/.keep")
    for library, member in {"Core": "Core", "Linker": "LinkModules", "Target": "Target"}.items():
        output_of(ctx, llvm + "/bin/llvm-ar", "x", "--output=llvm/objects", "%s/lib/libLLVM%s.a" % (llvm, library), member + ".cpp.o")

def link_llvm(ctx, llvm):
    """Links in clang with all that it loads from its prefix, so that actions can declare it.

    Args:
        ctx: the repository's context.
        llvm: the prefix.

    Returns:
        The facts of NO_LLVM.
    """
    clang = llvm + "/bin/clang"
    ctx.watch(ctx.path(clang).realpath)
    link_in(ctx, llvm + "/bin", _PROGRAMS + ["llvm-symbolizer"], "llvm/bin")
    link_in(ctx, llvm + "/bin", ["llvm-cov"], "llvm/cov")  # Apart, since compiles take all of bin.
    link_in(ctx, llvm + "/include", ["llvm", "llvm-c", "clang", "clang-c"], "llvm/include")
    link_in(ctx, llvm, loaded_from(ctx, llvm, [clang, llvm + "/bin/ld.lld"]) if llvm != "/usr" else [], "llvm")
    archives = ctx.execute([llvm + "/bin/llvm-config", "--link-static", "--libnames", "amdgpudisassembler", "amdgpudesc", "amdgpuinfo"])
    link_in(ctx, llvm + "/lib", [name for name in archives.stdout.strip().split(" ") if name], "llvm/static")
    _extract_for_static_clang(ctx, llvm)

    version = output_of(ctx, clang, "-dumpversion").split(".")[0]
    resources, headers = output_of(ctx, clang, "-print-resource-dir"), "llvm/lib/clang/%s/include" % version
    ctx.symlink(resources + "/include", headers)
    for name in ["libclang_rt.profile.a", "libclang_rt.profile-x86_64.a"]:
        link_in(ctx, first_with(ctx, under([resources + "/lib"], [output_of(ctx, clang, "-dumpmachine"), "linux"]), name), [name], "llvm/profile")

    search = ctx.execute([clang, "-x", "c++", "-E", "-v", "/dev/null"]).stderr
    folders = search.partition("<...> search starts here:\n")[2].partition("End of search list")[0].splitlines()
    folders = [str(ctx.path(folder.strip()).realpath) for folder in folders]
    commands = ctx.execute([clang, "-###", "-x", "c", "/dev/null"]).stderr
    sysroot = commands.partition('"--sysroot=')[2].partition('"')[0]
    gcc = search.partition("Selected GCC installation: ")[2].partition("\n")[0]
    description = output_of(ctx, clang, "--version").splitlines()

    # Tools from a label go to each worker with the action, so no path of this machine may reach a command.
    is_carried = ctx.attr.llvm != None
    return {
        "CLANG_ADDS_RUN_PATH": '"-rpath"' in commands,
        "CLANG_FLAGS": ["--no-default-config", "-no-canonical-prefixes"] if is_carried else [],
        "CLANG_HEADERS": headers,
        "CLANG_INCLUDE_FOLDERS": [folder for folder in folders if not (is_carried and folder.startswith(llvm + "/"))],
        "CLANG_LIBRARY_FOLDERS": _link_standard_libraries(ctx, llvm, {"--gcc-install-dir": gcc, "--sysroot": sysroot} if is_carried else {}),
        "CLANG_SYSROOT_FLAGS": ["--sysroot=" + sysroot] if sysroot else [],
        "LLVM": llvm,
        "LLVM_BUILD": " ".join([version] + [line for line in description if not line.startswith(("InstalledDir", "Configuration file"))]),
        "LLVM_HAS_RTTI": "-fno-rtti" not in ctx.execute([llvm + "/bin/llvm-config", "--cxxflags"]).stdout,
        "LLVM_IS_CARRIED": is_carried,
        "LLVM_VERSION": int(version),
    }
