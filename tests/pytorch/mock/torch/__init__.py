"""The least of ROCm's PyTorch that the switch touches. switch.sh adds its headers and libraries."""

import ctypes
from importlib.metadata import entry_points

from . import cuda as cuda
from . import version as version

ctypes.CDLL(f"{__path__[0]}/lib/libamdhip64.so")
for backend in entry_points(group="torch.backends"):
    backend.load()()
