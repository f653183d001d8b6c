"""Builds an extension for the user's own PyTorch, and runs its checks of the bridge."""

import os
from pathlib import Path

from tools.machine import ROOT, prefix
from tools.report.steps import BUILD_SECONDS, Steps

CHECKS = ("properties", "numbers", "streams", "errors", "blas")


def environment_for(steps: Steps, tree: Path) -> dict[str, str]:
    """The user's own compiler and linker build an extension, not those that ./dev brings."""
    tools = os.environ.get("CROSSWARP_LLVM_PATH")
    path = [folder for folder in os.get_exec_path() if not (tools and Path(folder).is_relative_to(tools))]
    return {
        "CROSSWARP_GPUS": steps.options.gpu,
        "CROSSWARP_TORCH": f"{tree}/toolkit",
        "PATH": os.pathsep.join([os.path.dirname(steps.options.pytorch), *path, os.defpath]),
        "PYTHONPATH": os.pathsep.join(filter(None, [f"{tree}/python", os.environ.get("PYTHONPATH")])),
        "TORCH_EXTENSIONS_DIR": str(tree.parent / "extensions"),
        "XDG_CACHE_HOME": str(tree.parent / "cache"),
    }


def record(steps: Steps, name: str, problem: str | None) -> None:
    if problem:
        steps.page.add_output(f"pytorch/{name}", steps.output)
    steps.page.add_row("tests", f"pytorch/{name}", "-", f"FAIL: {problem}" if problem else "pass")


def check_extension(steps: Steps) -> None:
    tree = steps.binary.with_name("tree")  # The toolkit folder exists only in an installed one.
    install = ["bash", "-euo", "pipefail", str(ROOT / "toolchains/release/install.sh"), str(tree)]
    script = [steps.options.pytorch, "-B", str(ROOT / "tools/report/pytorch/check.py")]
    simulator = [str(prefix() / "bin/crosswarp-sim"), "--arch", steps.options.gpu, "--"] * steps.options.simulated
    environment = environment_for(steps, tree)
    problem = steps.step("installing crosswarp", BUILD_SECONDS, install, {"CROSSWARP_CALLER_FOLDER": str(ROOT)})
    problem = problem or steps.step("building pytorch", BUILD_SECONDS, [*script, "build"], environment)
    versions = [line for line in steps.printed().splitlines() if line.startswith("PyTorch ")]
    steps.page.add_fact("PyTorch", "".join(versions[:1]).removeprefix("PyTorch "))
    record(steps, "build", problem)
    for name in () if problem else CHECKS:
        command = [*simulator, *script, name]
        record(steps, name, steps.step(f"running pytorch/{name}", steps.options.timeout, command, environment))
