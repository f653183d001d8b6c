"""Writes the headers that go before those of ROCm's PyTorch, and make them CUDA's again.

A ROCm build leaves ATen/cuda/ and c10/cuda/ as they are, beside hipified copies, but it rewrites torch/ in place.
"""

import re
import runpy
import shutil
from pathlib import Path

from .installation import MAPPINGS

BRIDGE = Path(__file__).parent / "include"

# With USE_ROCM, a class of each has other members or virtual functions, and the libraries were built with it.
LAID_OUT_FOR_ROCM = ("ATen/cuda/CUDAGraph.h", "ATen/detail/CUDAHooksInterface.h")

WORD = re.compile(r"[\w/.]*(?:hip|HIP|rccl)[\w/.]*")


def cuda_names(torch: Path) -> dict[str, str]:
    """Turns hipify's own tables around. Of several names for one of HIP's, the runtime API's first one wins."""
    names: dict[str, list[str]] = {}
    for table in runpy.run_path(str(torch / MAPPINGS))["CUDA_TO_HIP_MAPPINGS"]:
        for cuda, hip in table.items():
            names.setdefault(hip.strip("<>"), []).append(cuda.strip("<>"))
    chosen = {hip: min(cuda, key=lambda name: not name.startswith("cuda")) for hip, cuda in names.items()}
    return chosen | {"hip/hip_runtime.h": "cuda_runtime.h"}


def unhipify(text: str, names: dict[str, str]) -> str:
    def restore(found: re.Match[str]) -> str:
        word = found[0]
        if word.startswith(("ATen/", "c10/")):
            return word.replace("/hip/", "/cuda/").replace("HIP", "CUDA")
        return names.get(word) or re.sub(r"\w+", lambda part: names.get(part[0], part[0]), word)

    restored = WORD.sub(restore, text)
    if re.search(r"\bCU(module|function|context)\b", restored):  # hipify gives both APIs one header.
        return restored.replace("<cuda_runtime.h>", "<cuda.h>\n#include <cuda_runtime.h>")
    return restored


def as_cuda(name: str, text: str, names: dict[str, str]) -> str:
    if name in LAID_OUT_FOR_ROCM:
        return re.sub(r"#ifdef USE_ROCM\b", "#if 1", text).replace("defined(USE_ROCM)", "1")
    # Elsewhere USE_ROCM guards what only HIP can compile. In the C API it stands for USE_CUDA.
    return unhipify(text.replace("USE_ROCM", "USE_CUDA") if name.endswith("/c/shim.h") else text, names)


def write_overlay(torch: Path, out: Path) -> None:
    """Only the headers that differ are written."""
    shutil.copytree(BRIDGE, out, copy_function=shutil.copyfile)
    names, headers = cuda_names(torch), torch / "include"
    for header in [*(headers / "torch").rglob("*.*"), *(headers / name for name in LAID_OUT_FOR_ROCM)]:
        if not header.is_file():
            continue
        name, text = header.relative_to(headers), header.read_text("latin-1")
        if (restored := as_cuda(str(name), text, names)) != text:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_text(restored, "latin-1")


def search_path(headers: Path) -> list[str]:
    return [str(headers), str(headers / "torch/csrc/api/include")]
