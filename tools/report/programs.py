"""The programs that a report runs, and the commands that build them."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from tools.bench.measure import peer_flags
from tools.machine import ROOT, config_flag, tag_of
from tools.report.options import Options, refuse


@dataclass
class Program:
    """A recipe, as tests/support/recipe.bzl writes it."""

    name: str
    sources: list[str]
    archives: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    copts: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    levels: list[str] = field(default_factory=lambda: ["2"])
    link_flags: list[str] = field(default_factory=list)
    nvcc_flags: list[str] = field(default_factory=list)
    sim_flags: list[str] = field(default_factory=list)
    vendors: list[str] = field(default_factory=lambda: ["amd", "nvidia"])

    def is_named(self, name: str) -> bool:
        return f"{self.name}/".startswith(name.removesuffix("/") + "/")

    def reason_to_skip(self, options: Options) -> str | None:
        oldest = max(
            [0, *(int(flag.removeprefix("-arch=sm_")) for flag in self.nvcc_flags if flag.startswith("-arch="))]
        )
        if not options.simulated and options.vendor not in self.vendors:
            return "not for this vendor" if self.vendors else "needs the simulator"
        if options.nvcc:
            return f"needs sm_{oldest}" if oldest > int(options.gpu.removeprefix("sm_")) else None
        only = tag_of(Path(self.sources[0]), "gpus")
        return f"not for {options.gpu}" if only and options.gpu not in only else None

    def build_commands(self, options: Options, variant: str, hip_headers: Path, output: Path) -> list[list[str]]:
        """`variant` is a level such as -O2, or nvcc, or crosswarp or HIP for the benchmark."""
        linked = [flag.removeprefix("-Wl,") for flag in self.link_flags]
        if variant == "HIP":
            return [
                ["clang++", *peer_flags(options.gpu, hip_headers), "-c", *self.sources, "-o", f"{output}.o"],
                ["clang++", config_flag("link"), f"{output}.o", "-o", str(output)],
            ]
        if variant == "nvcc":
            # nvcc's -O is for the host alone, and it knows neither -Wl nor a library with a version in its name.
            command = [options.nvcc, f"-arch={options.gpu}", "-std=c++17", "-O2", "-w", "-I."]
            command += (
                [flag for flag in self.nvcc_flags if not flag.startswith("-arch=")] + self.sources + self.archives
            )
            command += [word for flag in ["--no-as-needed", *linked] for word in ("-Xlinker", flag)]
        else:
            # cuda.cfg reads every input as CUDA, so libraries go straight to the linker.
            level = "-O3" if variant == "crosswarp" else variant
            command = ["clang++", config_flag("cuda"), f"--offload-arch={options.gpu}", level, "-w", "-I.", *self.copts]
            command += self.sources + [f"-Wl,{word}" for word in self.archives + linked]
        return [[*command, "-o", str(output)]]


def choose_programs(names: list[str]) -> list[Program]:
    """$CROSSWARP_RECIPES has a file on each line."""
    programs = [Program(**json.loads(Path(file).read_text())) for file in os.environ["CROSSWARP_RECIPES"].splitlines()]
    programs += [Program(f"bench/{source.stem}", [str(source)]) for source in sorted(ROOT.glob("bench/kernels/*.cu"))]
    for name in names:
        if not any(program.is_named(name) for program in programs):
            refuse(f"no program or folder '{name}'; see --list")
    return [program for program in programs if not names or any(map(program.is_named, names))]
