"""Writes libraries under the names that a CUDA extension links, which lead to those of ROCm's PyTorch."""

import re
import subprocess
from pathlib import Path

from . import Unsupported
from .installation import LIBRARIES

# Types that are the same under two names, as a symbol spells them.
CUDA_TYPES = {
    "12ihipStream_t": "11CUstream_st",
    "11ihipEvent_t": "10CUevent_st",
    "9ihipGraph": "10CUgraph_st",
    "12hipGraphExec": "14CUgraphExec_st",
    "10hipError_t": "9cudaError",
    "13hipMemcpyKind": "14cudaMemcpyKind",
    "20hipStreamCaptureMode": "21cudaStreamCaptureMode",
}
HIP_TYPE = re.compile("|".join(CUDA_TYPES))

# crosswarp's headers are these libraries, so each only brings in HIP.
IN_HEADERS = ("cublas", "cublasLt", "cuda", "cudart", "cufft", "curand", "cusolver", "cusparse", "nccl", "nvidia-ml")


def run(*command: str | Path, text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode:
        raise Unsupported(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def jumps(library: Path) -> str:
    """Assembly that gives each function with a parameter of such a type its CUDA name too."""
    lines = ['.section .note.GNU-stack, "", @progbits', ".text"]
    for symbol in re.findall(r"^(_Z\w+) T ", run("nm", "-D", "--defined-only", "--portability", library), re.MULTILINE):
        if (name := HIP_TYPE.sub(lambda found: CUDA_TYPES[found[0]], symbol)) != symbol:
            lines += [f".weak {name}", f".hidden {name}", f".type {name}, @function", f"{name}: jmp {symbol}@PLT"]
    return "\n".join(lines) + "\n"


def write_torch_libraries(torch: Path, out: Path) -> None:
    """Each is a linker script, with an object beside it."""
    out.mkdir()
    for name, library in LIBRARIES.items():
        run("as", "-o", out / f"{name}.o", text=jumps(torch / library))
        (out / name).write_text(f'INPUT({name}.o "{torch / library}")\n')


def loaded_hip() -> Path:
    """A second HIP in the process would know none of PyTorch's streams, so an extension must link this one."""
    found = re.search(r" (/.*/libamdhip64[^/\n]*)$", Path("/proc/self/maps").read_text(), re.MULTILINE)
    if not found:
        raise Unsupported("this PyTorch is unknown, since importing it has loaded no libamdhip64")
    return Path(found[1])


def write_cuda_libraries(hip: Path, out: Path) -> None:
    for name in IN_HEADERS:
        (out / f"lib{name}.so").write_text(f'INPUT("{hip}" -ldl -lm -lpthread)\n')
