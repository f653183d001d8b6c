"""Reads the options of ./dev report, and chooses the GPU."""

import argparse
import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from tools.machine import GPUS, driver_file, installed_gpus, may_use_driver, nvidia_gpus, usable_gpus


@dataclass
class Options:
    gpu: str
    simulated: bool
    out: Path
    timeout: int
    nvcc: str  # Empty for an AMD GPU.
    pytorch: str  # An interpreter that has ROCm's PyTorch, or empty.

    @property
    def vendor(self) -> str:
        return "nvidia" if self.nvcc else "amd"


def refuse(reason: str) -> NoReturn:
    print("report:", reason, file=sys.stderr)
    sys.exit(2)


def seconds(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise argparse.ArgumentTypeError(f"it takes a whole number of seconds, not '{text}'")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "./dev report",
        description="Runs the test programs and the benchmark on this machine's GPU, and writes one file to attach to a bug.",
    )
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAMES",
        help="programs such as device/atomics, or folders such as conformance or bench; all by default",
    )
    parser.add_argument(
        "--arch",
        metavar="GPU",
        help="such as gfx1100, or sm_89 for nvcc; by default this machine's, AMD's before NVIDIA's",
    )
    parser.add_argument(
        "--simulate", action="store_true", help="use the simulator, and label the report so; by default as gfx942"
    )
    parser.add_argument("--out", metavar="FILE", help="by default crosswarp-report-GPU.md")
    parser.add_argument("--timeout", metavar="SECONDS", type=seconds, default=300, help="for each run; by default 300")
    parser.add_argument(
        "--pytorch", metavar="PYTHON", help="check an extension with this interpreter's PyTorch, and run only NAMES"
    )
    parser.add_argument("--list", action="store_true", help="print the names, and run nothing")
    return parser.parse_intermixed_args()


def refuse_without_gpu(vendors: str) -> NoReturn:
    if installed_gpus():
        cause = f"this machine has {' '.join(installed_gpus())}, and crosswarp knows only {', '.join(GPUS)}."
    elif driver_file("dev/kfd").exists() and not may_use_driver():
        cause = "no GPU can be used: you may not open /dev/kfd. Join the group that owns it, usually render."
    else:
        cause = f"no {vendors} GPU was found."
    refuse(f"{cause}\nNothing was run. To run in the simulator instead, pass --simulate.")


def first_gpu() -> str:
    gpus = usable_gpus() or ["sm_" + capability.replace(".", "") for capability in nvidia_gpus("compute_cap")]
    return gpus[0] if gpus else refuse_without_gpu("AMD or NVIDIA")


def find_nvcc(gpu: str, simulated: bool) -> str:
    if simulated:
        refuse("the simulator has no NVIDIA GPUs")
    if not nvidia_gpus("name"):
        refuse("nvidia-smi finds no NVIDIA GPU")
    if int(gpu.removeprefix("sm_")) < 80:
        refuse(f"the programs need sm_80 or later, and this is {gpu}")
    toolkit = os.environ.get("CUDA_PATH")
    nvcc = shutil.which("nvcc", path=f"{toolkit}/bin" if toolkit else os.environ["PATH"] + ":/usr/local/cuda/bin")
    return os.path.abspath(
        nvcc or refuse("an NVIDIA GPU needs nvcc: put it on PATH, or set CUDA_PATH to the toolkit's folder")
    )


def find_python(name: str, nvcc: str) -> str:
    if nvcc:
        refuse("--pytorch is for an AMD GPU")
    return os.path.abspath(shutil.which(name) or refuse(f"--pytorch needs a Python interpreter, not '{name}'"))


def choose_options(given: argparse.Namespace) -> Options:
    simulated = given.simulate or bool(os.environ.get("CROSSWARP_SIMULATE"))
    gpu = given.arch or ((os.environ.get("CROSSWARP_SIMULATE") or "gfx942") if simulated else first_gpu())
    nvcc = find_nvcc(gpu, simulated) if re.fullmatch(r"sm_[1-9][0-9]+", gpu) else ""
    if not nvcc and gpu not in GPUS:
        refuse(f"unknown GPU '{gpu}'; the known ones are {', '.join(GPUS)} and sm_NN")
    if not nvcc and not simulated and not installed_gpus():
        refuse_without_gpu("AMD")
    out = Path(given.out or f"crosswarp-report-{'simulated-' * simulated}{gpu}.md").resolve()
    # The page is renamed into place, which would replace a device such as /dev/null.
    if not out.parent.is_dir() or not os.access(out.parent, os.W_OK) or (out.exists() and not out.is_file()):
        refuse(f"can't write the file {out}")
    pytorch = "" if given.pytorch is None else find_python(given.pytorch, nvcc)
    return Options(gpu, simulated, out, given.timeout, nvcc, pytorch)
