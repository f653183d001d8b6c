"""Generates kernels, and compares what each stores on a simulated GPU with what it stores in the model.

Each batch takes the next mix of -O level, tuning and rdc, so one kernel meets another mix on each GPU. A kernel that
disagrees is reduced, and printed. It needs clang on PATH and an installed crosswarp in $CROSSWARP_PREFIX.
"""

from __future__ import annotations

import argparse
import hashlib
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import matrices
import scalars
import warps
from tree import Kernel

GENERATORS: dict[str, Callable[[int], Kernel]] = {
    "warps": warps.generate,
    "matrices": matrices.generate,
    "scalars": scalars.generate,
}
# In this order any eight in a row hold each level with and without tuning, and with and without rdc.
MIXES = [
    [f"-O{(2, 0, 3, 1)[i % 4]}"]
    + ["-DCROSSWARP_OPTIONS=tuning=off"] * (i // 4 % 2)
    + ["-fgpu-rdc"] * ((i + i // 4 + i // 8) % 2)
    for i in range(16)
]
HERE = Path(__file__).absolute().parent
LIMIT_SECONDS = 300


class Failure(Exception):
    """A command failed. It holds what the command printed before that, and its complaint."""

    def __init__(self, output: str, complaint: str) -> None:
        super().__init__(complaint)
        self.output = output


def run(*command: str | Path) -> str:
    done = subprocess.run(["timeout", str(LIMIT_SECONDS), *command], capture_output=True, text=True, check=False)
    if done.returncode:
        raise Failure(
            done.stdout, f"{Path(command[0]).name} exited with {done.returncode}: {done.stderr[:600].strip()}"
        )
    return done.stdout


@dataclass(frozen=True)
class Target:
    gpu: str
    mix: list[str]
    nvcc: str | None = None  # If set, the driver loads the PTX that this compiler makes.

    def __str__(self) -> str:
        return " ".join([self.gpu, *(["from nvcc's PTX"] if self.nvcc else self.mix)])


class Bench:
    """Builds and runs kernels, in a scratch folder."""

    def __init__(self, prefix: Path, folder: Path, generator: str) -> None:
        self.prefix, self.folder = prefix, folder
        self.flags = ["-std=c++17", "-w", "-ffp-contract=off", f"-D{generator.upper()}", f"-I{HERE.parent.parent}"]
        run("clang", "-O2", self.flags[-1], "-c", HERE / "model.c", "-o", folder / "model.o")
        link = f"--config={prefix}/share/crosswarp/link.cfg"
        run("clang", link, self.flags[-1], f"-I{prefix}/include", HERE / "launch.c", "-o", folder / "launch")

    @staticmethod
    def write(kernels: list[Kernel], folder: str) -> Path:
        source = Path(folder, "kernels.cu")
        source.write_text('#include "tools/generators/kernel.h"\n' + "".join(kernel.source() for kernel in kernels))
        return source

    def model(self, kernels: list[Kernel]) -> list[str]:
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            program = Path(folder, "model")
            run("clang++", *self.flags, self.folder / "model.o", "-xc++", self.write(kernels, folder), "-o", program)
            return run(program).splitlines()

    def make_ptx(self, kernels: list[Kernel], nvcc: str, folder: str) -> Path:
        source = self.write(kernels, folder)
        ptx = self.folder / f"{hashlib.sha256(source.read_bytes()).hexdigest()}.ptx"
        flags = [flag.replace("-ffp-contract=off", "-fmad=false") for flag in self.flags]
        if not ptx.exists():
            run(nvcc, *flags, "-arch=compute_80", "-ptx", source, "-o", ptx)
        return ptx

    def compile(self, kernels: list[Kernel], target: Target, folder: str) -> Path:
        if target.nvcc:
            return self.make_ptx(kernels, target.nvcc, folder)
        source, code = self.write(kernels, folder), Path(folder, "kernels.co")
        flags = [f"--offload-arch={target.gpu}", "--cuda-device-only", "-fno-crash-diagnostics", *target.mix]
        flags += ["-fverify-intermediate-code", "--hip-link" if "-fgpu-rdc" in target.mix else "-c"]
        run("clang++", f"--config={self.prefix}/share/crosswarp/cuda.cfg", *self.flags, *flags, source, "-o", code)
        return code

    def faults(self, kernels: list[Kernel], expected: list[str], target: Target) -> Iterator[tuple[Kernel, str]]:
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            try:
                code = self.compile(kernels, target, folder)
            except Failure as failure:
                if len(kernels) == 1:
                    yield kernels[0], str(failure)
                    return
                for half in slice(len(kernels) // 2), slice(len(kernels) // 2, None):
                    yield from self.faults(kernels[half], expected[half], target)
                return
            simulator: list[str | Path] = [self.prefix / "bin/crosswarp-sim", "--arch", target.gpu, "--spin-limit", "1"]
            while kernels:
                shapes = [f"{kernel.seed},{kernel.width},{kernel.height}" for kernel in kernels]
                try:
                    lines = run(*simulator, "--threads", "1", "--", self.folder / "launch", code, *shapes).splitlines()
                except Failure as failure:
                    lines = failure.output.splitlines()[: len(kernels) - 1] + [str(failure)]
                for kernel, wanted, line in zip(kernels, expected, lines, strict=False):
                    if line != wanted:
                        yield kernel, "wrong values" if line.startswith(f"{kernel.seed} ") else line
                kernels, expected = kernels[len(lines) :], expected[len(lines) :]

    def reduce(self, kernel: Kernel, target: Target) -> None:
        """Leaves out each statement without which the kernel still disagrees."""
        for block in kernel.blocks():
            for index in reversed(range(len(block))):
                statement = block.pop(index)
                if not any(self.faults([kernel], self.model([kernel]), target)):
                    block.insert(index, statement)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generator", choices=GENERATORS)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=5000, help="how many kernels")
    parser.add_argument("--batch", type=int, default=50, help="how many are compiled together")
    parser.add_argument("--arch", default="gfx942,gfx1100,gfx1201", help="GPUs, with commas between")
    parser.add_argument("--flags", help="such as '-O2 -fgpu-rdc', in place of the mixes")
    parser.add_argument("--nvcc", metavar="PATH", help="also run the PTX that NVIDIA's compiler makes of each kernel")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--reduce", type=int, default=1, metavar="N", help="reduce the first N kernels that disagree")
    options = parser.parse_args()
    if options.count < 1 or options.batch < 1 or options.first < 0:
        parser.error("--count and --batch must be positive, and --first not negative")
    return options


def sweep(bench: Bench, options: argparse.Namespace) -> int:
    generate, gpus = GENERATORS[options.generator], options.arch.split(",")

    def try_batch(number: int, seeds: tuple[int, ...]) -> list[tuple[int, Target]]:
        kernels = [generate(seed) for seed in seeds]
        expected, found = bench.model(kernels), []
        targets = [
            Target(gpu, options.flags.split() if options.flags else MIXES[(number + 5 * place) % len(MIXES)])
            for place, gpu in enumerate(gpus)
        ]
        for target in targets + [Target(gpu, [], options.nvcc) for gpu in gpus if options.nvcc]:
            for kernel, fault in bench.faults(kernels, expected, target):
                print(f"{options.generator} {kernel.seed} on {target}: {fault}", flush=True)
                found.append((kernel.seed, target))
        return found

    batches = itertools.batched(range(options.first, options.first + options.count), options.batch)
    with ThreadPoolExecutor(options.jobs) as pool:
        faults = [fault for found in pool.map(try_batch, range(options.count), batches) for fault in found]
    for seed, target in faults[: options.reduce]:
        kernel = generate(seed)
        bench.reduce(kernel, target)
        print(f"// Reduced, for {target}:\n{kernel.source()}")
    print(f"{options.generator}: {options.count} kernels on {len(gpus)} GPUs, {len(faults)} disagreed")
    return len(faults)


def main() -> int:
    options = read_options()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CUDA_CACHE_PATH"] = folder
        try:
            bench = Bench(Path(os.environ["CROSSWARP_PREFIX"]), Path(folder), options.generator)
            return int(sweep(bench, options) > 0)
        except Failure as failure:
            print(f"sweep: {failure}", file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main())
