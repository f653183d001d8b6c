"""Compares the CPU time to compile a PyTorch extension's CUDA files with that of NVIDIA's nvcc, for one GPU each.

It repeats the commands in the log of `pip install -v`, from a build with CROSSWARP_TORCH. Files of C++ are left out,
since the same compiler builds them either way.
"""

import argparse
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = re.compile(r"^\s*\[\d+/\d+\] (\S*/crosswarp-torch/\w+)/bin/nvcc (.*)", re.MULTILINE)
TAKE_VALUE = ("-gencode", "-o", "-MF", "--threads")


def neutral_flags(home: str, command: str) -> list[str]:
    """Without the outputs, the choice of GPUs and crosswarp's headers."""
    words = shlex.split(command)
    return [
        word
        for before, word in zip(["", *words], words, strict=False)
        if before not in TAKE_VALUE and word not in (*TAKE_VALUE, "-MD", f"-I{home}/include")
        if not word.startswith("-gencode=")
    ]


def seconds_for(compiler: list[str], flags: list[str], gpu: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as work:
        command = [*compiler, *flags, "-gencode=arch=compute_80,code=sm_80", "-o", f"{work}/out.o"]
        done = subprocess.run(command, env=os.environ | {"CROSSWARP_GPUS": gpu}, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="the installed tree")
    parser.add_argument("log", type=argparse.FileType())
    parser.add_argument("--nvcc", type=shlex.split, default="/usr/local/cuda/bin/nvcc", help="with flags of its own")
    parser.add_argument("--arch", default="gfx942", help="AMD's GPU; NVIDIA's is sm_80")
    given = parser.parse_args()
    commands = [neutral_flags(*found) for found in COMMAND.findall(given.log.read())]
    if not commands:
        sys.exit(f"{given.log.name} shows no compile of a CUDA file through crosswarp")
    compilers, totals = ([str(given.prefix / "toolkit/bin/nvcc")], given.nvcc), [0.0, 0.0]

    def print_row(name: str, ours: float, theirs: float) -> None:
        print(f"| {name} | {ours:.1f} s | {theirs:.1f} s | {ours / theirs:.2f} |", flush=True)

    print("| file | crosswarp | nvcc | ratio |\n|---|---|---|---|")
    for flags in commands:
        times = [seconds_for(compiler, flags, given.arch) for compiler in compilers]
        totals = [total + time for total, time in zip(totals, times, strict=True)]
        print_row(next(Path(flag).name for flag in flags if flag.endswith(".cu")), *times)
    print_row("all", *totals)


main()
