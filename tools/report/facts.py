"""Describes the checkout, the tools and the machine."""

import datetime
import os
import platform
import re
from pathlib import Path

from tools.machine import driver_file, installed_gpus, nvidia_gpus, output_of
from tools.report.options import Options


def commit() -> str:
    checkout = os.environ.get("BUILD_WORKSPACE_DIRECTORY", "")
    if not checkout or not Path(checkout, ".git").exists():
        return ""
    return output_of(
        "git", "-C", checkout, "describe", "--always", "--abbrev=40", "--exclude=*", "--dirty= with local changes"
    )


def version_of(program: str, pattern: str) -> str:
    return "".join(re.findall(pattern, output_of(program, "--version"))[:1])


def amd_libraries(program: Path) -> str:
    """The files' real names hold their versions."""
    paths = re.findall(r"^\s*lib(?:amdhip64|hsa-runtime64|amd_comgr)\S* => (.*) \(0x", output_of("ldd", program), re.M)
    return " ".join(Path(path).resolve().name for path in paths)


def describe_tools(options: Options) -> dict[str, str]:
    facts = {
        "crosswarp commit": commit(),
        "Date": str(datetime.datetime.now(datetime.UTC).date()),
        "System": platform.freedesktop_os_release()["PRETTY_NAME"],
        "Kernel": platform.release(),
    }
    if options.nvcc:
        return facts | {
            "nvcc": version_of(options.nvcc, "release .*"),
            "NVIDIA GPUs and driver": " ".join(nvidia_gpus("name,driver_version")),
        }
    facts["Compiler"] = version_of("clang++", r"clang version \S*")
    if options.simulated:
        return facts
    driver = driver_file("sys/module/amdgpu/version")  # An amdgpu that came with the kernel has none.
    settings = [
        f"{name}={os.environ[name]}"
        for name in ("HSA_OVERRIDE_GFX_VERSION", "HSA_XNACK", "HSA_ENABLE_SDMA")
        if name in os.environ
    ]
    return facts | {
        "AMD GPUs": " ".join(installed_gpus()),
        "amdgpu driver": driver.read_text() if driver.exists() else "the kernel's own",
        "HSA settings": " ".join(settings) or "none",
    }
