"""Names of GPUs: AMD's from the table, and NVIDIA's in rules_cuda's notation."""

load("@crosswarp_gpus//:facts.bzl", "GPUS")

NVIDIA_ARCHS = "50 52 53 60 61 62 70 72 75 80 86 87 88 89 90 90a".split(" ") + [
    number + suffix
    for number in ["100", "101", "103", "110", "120", "121"]
    for suffix in ["", "a", "f"]
]

# Code for later architectures takes paths, such as wgmma and TMA, that no AMD GPU has.
LAST_PORTABLE_ARCH = 89

def check_gpu(name, owner):
    if name not in GPUS and not (name.startswith("sm_") and name[3:] in NVIDIA_ARCHS):
        fail("crosswarp: %s: unknown GPU '%s'; the known ones are %s, and NVIDIA's such as sm_80" % (owner, name, ", ".join(GPUS)))

def _arch(name, owner):
    kind, _, arch = name.partition("_")
    if kind not in ["compute", "lto", "sm"] or arch not in NVIDIA_ARCHS:
        fail("crosswarp: %s: '%s' is not a CUDA architecture such as sm_80. AMD GPUs go in --@crosswarp//:gpus" % (owner, name))
    return arch

def _number(arch):
    return int(arch.rstrip("af"))

def parse_archs(text, owner):
    """Returns a `virtual` architecture and its `codes` for each part of "compute_70:sm_70;sm_80,sm_86"."""
    specs = []
    for spec in text.replace(" ", "").split(";"):
        if spec:
            virtual, _, codes = spec.rpartition(":")
            codes = codes.split(",")
            lowest = sorted([_arch(code, owner) for code in codes], key = _number)[0]
            specs.append(struct(virtual = _arch(virtual, owner) if virtual else lowest, codes = codes))
    return specs

def parse_arch_options(values, owner):
    """The same for the values of -gencode and -arch. Those such as `native` name no architecture."""
    specs = []
    for value in values:
        if value not in ["all", "all-major", "native"]:
            text = value.removeprefix("arch=").replace(",code=", ":")
            specs += parse_archs("".join([letter for letter in text.elems() if letter not in '[]"\\']), owner)
    return specs

def cuda_arch_flags(specs):
    """Returns the flag that gives AMD code the __CUDA_ARCH__ of the newest portable architecture, if there is one."""
    numbers = [_number(spec.virtual) for spec in specs if _number(spec.virtual) <= LAST_PORTABLE_ARCH]
    return ["-DCROSSWARP_CUDA_ARCH=%d0" % max(numbers)] if numbers else []
