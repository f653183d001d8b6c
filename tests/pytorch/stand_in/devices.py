"""Stands in for the part of torch._C that knows devices. The stand-in's `import torch` runs it before any backend."""

import ctypes
from pathlib import Path
from types import SimpleNamespace

import torch

library = ctypes.CDLL(str(Path(torch.__path__[0], "lib/libtorch_hip.so")))
library.stand_in_gpu.restype = ctypes.c_char_p


def properties(device: int) -> SimpleNamespace:
    major, minor = divmod(library.stand_in_version(device), 10)
    return SimpleNamespace(gcnArchName=library.stand_in_gpu(device).decode(), major=major, minor=minor)


torch._C._cuda_getDeviceCount = torch.cuda.device_count = library.stand_in_device_count
torch.cuda._lazy_init = lambda: None
torch.cuda.get_device_properties = properties
