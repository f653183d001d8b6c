import torch

CUDA_HOME, HIP_HOME, IS_HIP_EXTENSION, ROCM_HOME, ROCM_VERSION = None, "rocm/hip", True, "rocm", (7, 2)


def _check_cuda_version(compiler, version):
    raise RuntimeError("this gcc is too new")


def _get_cuda_arch_flags(flags=None):
    return ["from the list"]


def _prepare_ldflags():
    return [f"-L{CUDA_HOME}/lib64"]


def include_paths(device_type="cpu"):
    return [f"{torch.__path__[0]}/include"]


def CUDAExtension():
    return "hipified" if IS_HIP_EXTENSION else f"CUDA {torch.version.cuda}, HIP {torch.version.hip}"


def load(during=lambda: None):
    during()
    return "hipified" if IS_HIP_EXTENSION else f"CUDA {torch.version.cuda}, HIP {torch.version.hip}"


load_inline = load
