"""Checks the two folders that a build needs: PyTorch's, and crosswarp's toolkit."""

import json
import re
import runpy
from pathlib import Path

from . import Unsupported

# Before 2.11, ROCm's builds rename c10::cuda and at::cuda.
OLDEST, NEWEST = (2, 11), (2, 14)
MAPPINGS = "utils/hipify/cuda_to_hip_mappings.py"
NEEDED = (MAPPINGS, "include/ATen/cuda/CUDAContextLight.h", "include/c10/cuda/CUDAException.h")
LIBRARIES = {"libc10_cuda.so": "lib/libc10_hip.so", "libtorch_cuda.so": "lib/libtorch_hip.so"}


def check_torch(torch: Path) -> None:
    """`torch` is the folder of the package."""
    if not (torch / "version.py").is_file():
        raise Unsupported(f"{torch} is not the folder of the package torch")
    facts = runpy.run_path(str(torch / "version.py"))
    version = facts["__version__"]
    if not facts.get("hip"):
        raise Unsupported(f"PyTorch {version} in {torch} is not built for ROCm; unset CROSSWARP_TORCH")
    if not OLDEST <= tuple(map(int, re.findall(r"\d+", version)[:2])) <= NEWEST:
        known = " to ".join(f"{major}.{minor}" for major, minor in (OLDEST, NEWEST))
        raise Unsupported(f"PyTorch {version} is unknown; the known ones are {known}")
    for name in (*NEEDED, *LIBRARIES.values()):
        if not (torch / name).is_file():
            raise Unsupported(f"PyTorch {version} is unknown, since it has no {torch / name}")


def cuda_release(toolkit: Path) -> str:
    """The release that a toolkit folder stands for, such as 12.6."""
    if not (toolkit / "include/crosswarp_toolkit.h").is_file():
        raise Unsupported(f"CROSSWARP_TORCH must name a toolkit folder such as PREFIX/toolkit, not {toolkit}")
    version: str = json.loads((toolkit / "version.json").read_text())["cuda"]["version"]
    return version.rpartition(".")[0]
