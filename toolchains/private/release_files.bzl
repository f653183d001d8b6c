"""The files of an installed tree that are generated from the one list of flags and the one table of options."""

load("@crosswarp_gpus//:facts.bzl", "GPUS")
load("@crosswarp_tools//:facts.bzl", "CLANG_ADDS_RUN_PATH", "CLANG_SYSROOT_FLAGS", "HAS_CCCL_2", "HIP_HAS_OWN_LIBSTDCXX", "LIBRARY_FOLDERS", "LLVM", "LLVM_BUILD", "LLVM_VERSION")
load(":archs.bzl", "LAST_PORTABLE_ARCH")
load(":flags.bzl", "CUDA_RELEASES", "CUDA_VERSION", "RUNTIME_LIBRARIES", "USUAL_ROCM_FOLDER", "compile_flags", "device_link_flags", "link_flags", "release_macro", "run_path_flags")
load(":nvcc_options.bzl", "CLANG_FLAGS_WITH_VALUE", "CLANG_PREFIXES", "HOST_ONLY_PREFIXES", "LANGUAGE_PREFIXES", "OPTIONS", "RDC_OPTIONS")
load(":settings.bzl", "DEFAULT_GPUS")
load(":stubs.bzl", "EMPTY_ARCHIVE", "STUBS")

_LINK_PLUGIN = "/lib/crosswarp/link_plugin.so"

# Not in lib/ itself, where they could hide NVIDIA's libraries from other builds.
_STUB_FOLDER = "lib/crosswarp/stubs"

_LOADABLE_FOLDER = "/lib/crosswarp/loadable"

_HIP_FOLDER = LIBRARY_FOLDERS["amdhip64"]

# What the name of a file gains for each choice of a release, or for none.
_CHOICES = [struct(suffix = "", flags = [], cccl = "/include/cccl")] + [
    struct(
        suffix = "-" + release,
        flags = ["-D" + release_macro(release)],
        cccl = "/lib/crosswarp/cccl-2/include" if HAS_CCCL_2 and release.startswith("12.") else "/include/cccl",
    )
    for release in CUDA_RELEASES
]

def _hip_folders(prefix):
    return {folder: None for folder in [prefix + "/lib", _HIP_FOLDER, USUAL_ROCM_FOLDER] if folder}.keys()

# Not -L, which a config file's $ would drop, and so would pkg-config for a folder of the system's.
def _search_flags(folders):
    return ["-Wl,-L," + folder for folder in folders]

def _lines(lines):
    return "".join([line + "\n" for line in lines])

def _config(comment, flags):
    return _lines(["# " + comment] + ['"%s"' % flag if " " in flag else flag for flag in flags])

def _clang_configs(folder, prefix, is_release):
    folders = _hip_folders(prefix)
    last = _search_flags(folders) + run_path_flags([USUAL_ROCM_FOLDER] if is_release else folders + [prefix + _LOADABLE_FOLDER]) + RUNTIME_LIBRARIES

    # conda's clang puts its own folder, which may hold another HIP, before all that comes last.
    has_rival = CLANG_ADDS_RUN_PATH and _HIP_FOLDER not in [None, "%s/lib" % LLVM]
    first = _search_flags([_HIP_FOLDER]) + run_path_flags([_HIP_FOLDER]) if has_rival else []
    if is_release:
        first = CLANG_SYSROOT_FLAGS  # All that a link needs of the default configuration.
    return {
        "%s/cuda%s.cfg" % (folder, choice.suffix): _config(
            "Compiles CUDA sources with clang %d, and links them if there is no -c. To link objects, use link.cfg." % LLVM_VERSION,
            compile_flags(prefix + "/lib/libcrosswarp.so", prefix + "/include", prefix + choice.cccl) + choice.flags + ["-includecrosswarp/plugin_identity.h", "@link.cfg"],
        )
        for choice in _CHOICES
    } | {
        # A leading $ puts a flag after the objects, and drops it when there is no link.
        folder + "/link.cfg": _config(
            "Links objects that cuda.cfg compiled" + (", for another machine. Pass --no-default-config too." if is_release else "."),
            link_flags(prefix + _LINK_PLUGIN) + ["-Xoffload-linker", prefix + "/share/crosswarp/device_link.ld", "-L%s/%s" % (prefix, _STUB_FOLDER)] + first + ["$" + flag for flag in last],
        ),
    }

def _package(name, description, cflags):
    def words(flags):
        return " ".join([flag.replace(" ", "\\ ") for flag in flags])

    folders = _hip_folders("${prefix}")

    # A HIP runtime that comes with a libstdc++ of its own needs that one, which may be newer than the host compiler's.
    # The long name of -L puts the folder before the compiler's own, and pkg-config never drops it.
    cxx_library = ["--library-directory=" + _HIP_FOLDER, "-Wl,-rpath-link," + _HIP_FOLDER, "-l:libstdc++.so.6"] if HIP_HAS_OWN_LIBSTDCXX else []
    return {"lib/pkgconfig/%s.pc" % name: _lines([
        "prefix=${pcfiledir}/../..",
        "Name: " + name,
        "Description: " + description,
        "Version: 0.1.0",
        "Cflags: " + words(cflags),
        "Libs: " + words(["-L${prefix}/" + _STUB_FOLDER] + _search_flags(folders) + run_path_flags(folders + ["${prefix}" + _LOADABLE_FOLDER]) + RUNTIME_LIBRARIES + cxx_library),
    ])}

def _pkg_config():
    files = {}
    for choice in _CHOICES:
        includes = ["-I${prefix}/include", "-I${prefix}" + choice.cccl] + choice.flags
        config = "--config=${prefix}/share/crosswarp/cuda%s.cfg" % choice.suffix
        files |= _package("crosswarp" + choice.suffix, "Compiles CUDA for AMD GPUs with clang %d" % LLVM_VERSION, [config])
        files |= _package("crosswarp-runtime" + choice.suffix, "CUDA's runtime API on AMD GPUs, for any C or C++ compiler", includes)
        for name in ["cublas", "cuda", "cudart", "cufft", "curand", "cusolver", "cusparse", "nccl", "nvidia-ml", "nvjitlink", "nvrtc"]:
            files["lib/pkgconfig/%s%s.pc" % (name, choice.suffix)] = _lines([
                "Name: " + name,
                "Description: NVIDIA's name for a part of crosswarp-runtime",
                "Version: " + (choice.suffix[1:] or CUDA_VERSION),
                "Requires: crosswarp-runtime" + choice.suffix,
            ])
    return files

def _toolkit_files():
    flags = device_link_flags("<CFGDIR>/../.." + _LINK_PLUGIN, "<CFGDIR>/fatbin.ld") + ["-Xoffload-linker", "<CFGDIR>/device_link.ld"]
    without_cccl = [flag for flag in compile_flags("<CFGDIR>/../../lib/libcrosswarp.so", "<CFGDIR>/../../include", "CCCL") if flag != "-isystemCCCL"]
    return {
        "share/crosswarp/nvrtc.cfg": _config("Compiles a source of NVRTC's, which has no header of the host.", without_cccl + ["-nostdinc", "-fgnuc-version=0", "-D__CUDACC_RTC__=1"]),
        "share/crosswarp/device_link.cfg": _config("Links relocatable device code to one object with no host code.", flags),
        "share/crosswarp/hip-folder": _lines([_HIP_FOLDER or USUAL_ROCM_FOLDER]),
    }

def _cmake_facts():
    prefix = "${CROSSWARP_PREFIX}"
    facts = {
        "CLANG_FLAGS_WITH_VALUE": CLANG_FLAGS_WITH_VALUE,
        "CLANG_PREFIXES": ["|".join(CLANG_PREFIXES)],
        "CUDA_RELEASES": CUDA_RELEASES,
        "DEFAULT_GPUS": DEFAULT_GPUS,
        "DEVICE_LINK_FLAGS": device_link_flags(prefix + _LINK_PLUGIN, prefix + "/share/crosswarp/fatbin.ld"),
        "HIP_FOLDERS": _hip_folders(prefix),
        "HOST_ONLY_PREFIXES": ["|".join(HOST_ONLY_PREFIXES)],
        "KNOWN_GPUS": GPUS,
        "LANGUAGE_PREFIXES": ["|".join(LANGUAGE_PREFIXES)],
        "LAST_PORTABLE_ARCH": [str(LAST_PORTABLE_ARCH)],
        "LLVM": [LLVM or ""],
        "LLVM_VERSION": [str(LLVM_VERSION)],
        "RDC_OPTIONS": RDC_OPTIONS,
        "STUBS": STUBS,
        "STUB_FOLDER": [prefix + "/" + _STUB_FOLDER],
        "SYSROOT_FLAGS": CLANG_SYSROOT_FLAGS,
        "USUAL_RELEASE": [CUDA_VERSION],
        "USUAL_ROCM_FOLDER": [USUAL_ROCM_FOLDER],
    }
    for choice in _CHOICES:
        facts |= {"CCCL" + choice.suffix: [prefix + choice.cccl], "VERSION_FLAGS" + choice.suffix: choice.flags}
    for option in OPTIONS:
        for name in option.names:
            facts["KIND_" + name] = [option.value or "none"]
            if type(option.amd) == "dict":
                facts |= {"FLAGS_%s.%s" % (name, value): flags for value, flags in option.amd.items()}
            else:
                facts["FLAGS_" + name] = option.amd
    lines = ['set(_CROSSWARP_%s "%s")' % (name, ";".join(values)) for name, values in facts.items()]
    return {"share/crosswarp/cmake/facts.cmake": _lines(["# Generated from the Bazel rules' tables."] + lines)}

def _stubs():
    return {"%s/lib%s.a" % (_STUB_FOLDER, name): EMPTY_ARCHIVE for name in STUBS}

_CLANG_CONFIGS = (
    _clang_configs("share/crosswarp", "<CFGDIR>/../..", is_release = False) |
    _clang_configs("share/crosswarp/release", "<CFGDIR>/../../..", is_release = True)
)

# The Bazel rules reuse a release's programs where this names the build of LLVM that they found.
RELEASE_FILES = _CLANG_CONFIGS | _pkg_config() | _cmake_facts() | _toolkit_files() | _stubs() | {"share/crosswarp/built-for": LLVM_BUILD + "\n"}
