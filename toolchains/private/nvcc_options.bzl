"""nvcc's options in clang's words. The Bazel rules translate with this table, and the copies for CMake and C are generated from it."""

_FAST_MATH = ["-fgpu-flush-denormals-to-zero", "-fgpu-approx-transcendentals"]

def _option(names, amd = [], nvidia = None, value = None):
    """A row of the table.

    Args:
        names: its spellings.
        amd: clang's flags for AMD, where {} is the value; or a dict of such lists, by value.
        nvidia: the same for `clang -x cuda`, where that differs.
        value: None if it takes none. "plain", or "list" if commas split it. "host" marks flags for the host
            compiler, and "arch" a value that names compute capabilities.
    """
    return struct(names = names.split(" "), amd = amd, nvidia = amd if nvidia == None else nvidia, value = value)

def _switch(names, on, off, nvidia = None):
    return _option(names, {"false": off, "true": on}, nvidia, value = "plain")

OPTIONS = [
    _option("-Xcompiler --compiler-options", value = "host"),
    _option("-gencode --generate-code -arch --gpu-architecture -code --gpu-code --cuda-gpu-arch", value = "arch"),
    _option("--define-macro", ["-D{}"], value = "list"),
    _option("--undefine-macro", ["-U{}"], value = "list"),
    _option("--include-path", ["-I{}"], value = "list"),
    _option("--system-include", ["-isystem{}"], value = "list"),
    _option("--pre-include", ["-include", "{}"], value = "list"),
    _option("-std --std", ["-std={}"], value = "plain"),
    _option("--optimize", ["-O{}"], value = "plain"),
    _option("--debug", ["-Xarch_host", "-g"]),
    _option("-G --device-debug", ["-Xarch_device", "-O0", "-Xarch_device", "-g"], ["-g", "--cuda-noopt-device-debug"]),
    _option("-lineinfo --generate-line-info", ["-Xarch_device", "-gline-tables-only"]),
    _option("-use_fast_math --use_fast_math", ["-DCROSSWARP_USE_FAST_MATH"], _FAST_MATH),
    _switch("-ftz --ftz", ["-DCROSSWARP_FTZ=1"], ["-DCROSSWARP_FTZ=0"], {"false": [], "true": _FAST_MATH[:1]}),
    _switch("-prec-div --prec-div", ["-DCROSSWARP_PREC_DIV=1"], ["-DCROSSWARP_PREC_DIV=0"], []),
    _switch("-prec-sqrt --prec-sqrt", ["-DCROSSWARP_PREC_SQRT=1"], ["-DCROSSWARP_PREC_SQRT=0"], []),
    _switch("-fmad --fmad", [], ["-ffp-contract=off"]),
    _option("-expt-relaxed-constexpr --expt-relaxed-constexpr", [], ["-D__CUDACC_RELAXED_CONSTEXPR__"]),
    _option("-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda", [], ["-D__CUDACC_EXTENDED_LAMBDA__"]),
    _option("-default-stream --default-stream", {"legacy": [], "null": [], "per-thread": ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM"]}, value = "plain"),
    _option("--disable-warnings", ["-w"]),
    _option("-Werror --Werror", {
        "all-warnings": ["-Werror"],
        "cross-execution-space-call": ["-DCROSSWARP_STRICT_CALLS"],
        "default-stream-launch": [],
        "deprecated-declarations": ["-Werror=deprecated-declarations"],
        "ext-lambda-captures-this": [],
        "missing-launch-bounds": [],
        "reorder": ["-Werror=reorder"],
    }, value = "list"),
    _option("--Wno-deprecated-declarations", ["-Wno-deprecated-declarations"]),
    _option("-noeh --no-exceptions", ["-fno-exceptions"]),
    _option("-ftemplate-depth --ftemplate-depth", ["-ftemplate-depth={}"], value = "plain"),
    _option("-ftemplate-backtrace-limit --ftemplate-backtrace-limit", ["-ftemplate-backtrace-limit={}"], value = "plain"),
    _option("-pg --profile", ["-pg"]),
    _option("-m --machine", {"64": []}, value = "plain"),
    _option("-res-usage --resource-usage", ["-Rpass-analysis=kernel-resource-usage"], ["-Xcuda-ptxas", "-v"]),

    # These tune NVIDIA's register allocation and code, and never change a result.
    _option("-maxrregcount --maxrregcount", [], ["-Xcuda-ptxas", "--maxrregcount={}"], value = "plain"),
    _option("-Xptxas --ptxas-options -Xcuda-ptxas", [], ["-Xcuda-ptxas", "{}"], value = "list"),
    _option("-extra-device-vectorization --extra-device-vectorization -restrict --restrict -dlto --dlink-time-opt"),
    _option("-lto --lto -gen-opt-lto --gen-opt-lto -ewp --extensible-whole-program -keep-device-functions --keep-device-functions"),
    _option("-Ofc --Ofast-compile -jtd --jump-table-density -opt-info --optimization-info", value = "plain"),

    # Clang always lets device code use these parts of the standard library.
    _option("-nohdinitlist --no-host-device-initializer-list -nohdmoveforward --no-host-device-move-forward"),

    # These steer nvcc itself.
    _option("-Xcudafe -Xfatbin --fatbin-options -Xnvlink --nvlink-options -Xcuda-fatbinary", value = "plain"),
    _option("-diag-suppress --diag-suppress -diag-warn --diag-warn -diag-error --diag-error", value = "plain"),
    _option("-t --threads -split-compile --split-compile -dopt --dopt -compress-mode --compress-mode", value = "plain"),
    _option("-ccbin --compiler-bindir -cudart --cudart -cudadevrt --cudadevrt", value = "plain"),
    _option("-static-global-template-stub --static-global-template-stub -brief-diag --brief-diagnostics", value = "plain"),
    _option("-device-entity-has-hidden-visibility --device-entity-has-hidden-visibility", value = "plain"),
    _option("-split-compile-extended --split-compile-extended -ldir --libdevice-directory -keep-dir --keep-dir", value = "plain"),
    _option("-Wdefault-stream-launch --Wdefault-stream-launch -Wmissing-launch-bounds --Wmissing-launch-bounds"),
    _option("-no-err-no --no-display-error-number -noprof --dont-use-profile -jobserver --jobserver -keep --keep --m64"),
    _option("-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -Wreorder --Wreorder -err-no --display-error-number"),
    _option("-Wext-lambda-captures-this --Wext-lambda-captures-this -src-in-ptx --source-in-ptx -m64 -no-compress --no-compress"),
    _option("-allow-unsupported-compiler --allow-unsupported-compiler -objtemp --objdir-as-tempdir"),
    _option("-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler -forward-unknown-opts --forward-unknown-opts"),
    _option("-forward-unknown-to-host-linker --forward-unknown-to-host-linker"),
]

_BY_NAME = {name: option for option in OPTIONS for name in option.names}

# Relocatable device code needs a device link, which an option of a compile can't ask for.
RDC_OPTIONS = ["-rdc", "--relocatable-device-code", "-dc", "--device-c", "-fgpu-rdc"]

# Clang's own flags pass through, and clang names any that it does not know.
CLANG_PREFIXES = ("-D", "-U", "-I", "-W", "-R", "-f", "-g", "-m", "-w", "-std", "-isystem", "-iquote", "-include", "-pthread", "-pedantic", "--offload-", "--cuda-", "--no-cuda-", "--gpu-", "--sysroot", "-idirafter", "-pipe", "-rdynamic", "-nostdinc", "-save-temps", "-Qunused-arguments", "--coverage", "--gcc-")
CLANG_FLAGS_WITH_VALUE = ["-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include", "-mllvm", "-Xclang", "-Xarch_host", "-Xarch_device"]

# A host compiler's other flags also reach the device pass, as under nvcc, where it preprocesses both.
# Clang 20 takes no -O after -Xarch_host.
HOST_ONLY_PREFIXES = ("-f", "-g", "-m")

# These change the language or its data layout, on which both passes must agree.
LANGUAGE_PREFIXES = ("-fno-rtti", "-frtti", "-fno-exceptions", "-fexceptions", "-fsigned-char", "-funsigned-char", "-fshort-", "-fpack-struct", "-fms-extensions", "-m64")

def host_flags(flags):
    """Returns flags for the host compiler in a form that keeps them from changing device code."""
    result = []
    for index, flag in enumerate(flags):
        is_value = index and flags[index - 1] in CLANG_FLAGS_WITH_VALUE
        if flag.startswith(HOST_ONLY_PREFIXES) and not flag.startswith(LANGUAGE_PREFIXES + ("-mllvm",)) and not is_value:
            result.append("-Xarch_host")
        result.append(flag)
    return result

def split_host_options(value):
    """Splits the value of -Xcompiler as nvcc and its shell do."""
    words = value.replace("\\,", "\r").replace('"', "").replace(",", " ").split(" ")
    return [word.replace("\r", ",") for word in words if word]

def _flags_for(option, name, value, vendor, problems):
    flags = getattr(option, vendor)
    if type(flags) == "dict":
        if value not in flags:
            problems.append("'%s' is not a value of %s, which takes %s" % (value, name, ", ".join(flags)))
        return flags.get(value, [])
    return [flag.replace("{}", value or "") for flag in flags]

def _is_clang_werror(word, following):
    kinds = word.partition("=")[2] or (following or "")
    return word.partition("=")[0] == "-Werror" and kinds.split(",")[0] not in _BY_NAME["-Werror"].amd

def translate(options, vendor, owner):
    """Translates nvcc's options.

    Args:
        options: nvcc's options, with clang's own among them if need be.
        vendor: "amd" or "nvidia".
        owner: what an error should blame. With None, it is only listed.

    Returns:
        Clang's `flags`, those for the `host` compiler, the values of the options that name `archs`, and the `problems`.
    """
    words = [word for option in options for word in _split_option(option)]
    flags, host, archs, problems = [], [], [], []
    taken = False
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        name, equals, value = word.partition("=")
        option = None if _is_clang_werror(word, following) else _BY_NAME.get(name)
        if taken:
            taken = False
        elif option and option.value:
            taken = not equals
            if taken and following == None:
                problems.append(name + " needs a value")
                break
            value = following if taken else value
            if option.value == "host":
                host += split_host_options(value)
            elif option.value == "arch":
                archs.append(value)
            else:
                for item in value.split(",") if option.value == "list" else [value]:
                    flags += _flags_for(option, name, item, vendor, problems)
        elif option and not equals:
            flags += _flags_for(option, name, None, vendor, problems)
        elif word in CLANG_FLAGS_WITH_VALUE and following != None:
            taken = True
            flags += [word, following]
        elif name in RDC_OPTIONS:
            problems.append("write `rdc = True` in place of the option " + word)
        elif word.startswith("-O"):
            host.append(word)
        elif word.startswith(CLANG_PREFIXES):
            flags.append(word)
        else:
            problems.append("unknown nvcc option '%s'; docs/nvcc-options.md lists the known ones, and " % word +
                            "select() on @crosswarp//:is_nvidia keeps an option for that vendor")
    if problems and owner:
        fail("crosswarp: %s: %s" % (owner, problems[0]))
    if vendor == "amd":
        flags, host = _without_toolkit_headers(flags), _without_toolkit_headers(host)
    return struct(flags = flags, host = host, archs = archs, problems = problems)

def _is_toolkit_folder(folder):
    is_in_toolkit = folder.startswith(("/usr/local/cuda/", "/usr/local/cuda-", "/opt/cuda/"))
    return is_in_toolkit and folder.rstrip("/").removesuffix("/cccl").endswith("/include") and "/extras/" not in folder

def _without_toolkit_headers(flags):
    """Drops the include folders of NVIDIA's toolkit, whose headers would hide ours."""
    options = ["-I", "-idirafter", "-iquote", "-isystem"]
    kept = []
    for flag in flags:
        if kept and kept[-1] in options and _is_toolkit_folder(flag):
            kept.pop()
        elif not any([flag.startswith(option) and _is_toolkit_folder(flag.removeprefix(option)) for option in options]):
            kept.append(flag)
    return kept

def _split_option(option):
    """Splits "-Xcompiler -Wall", which BUILD files often hold as one string."""
    name, space, value = option.strip().partition(" ")
    return [name, value.strip()] if space and (name in _BY_NAME or name in CLANG_FLAGS_WITH_VALUE) else [option]
