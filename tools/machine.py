"""The checkout, the installed tree, and this machine's GPUs."""

import os
import re
import subprocess
from pathlib import Path

# Not resolved, since under Bazel these files are links into the checkout.
ROOT = Path(__file__).absolute().parent.parent

# The wave size of each GPU that crosswarp knows.
GPUS = {
    name: int(size)
    for name, size in re.findall(r"^GPU\(([\w-]+),(?:[^,]*,){2} *(\d+),", (ROOT / "gpus/gpus.def").read_text(), re.M)
}


def prefix() -> Path:
    return Path(os.environ["CROSSWARP_PREFIX"])


def config_flag(name: str) -> str:
    return f"--config={prefix()}/share/crosswarp/{name}.cfg"


def enter_caller_folder() -> None:
    os.chdir(os.environ.get("CROSSWARP_CALLER_FOLDER", ROOT))


def driver_file(path: str) -> Path:
    """Tests set $CROSSWARP_DRIVER_ROOT to a folder with a driver's files of their own."""
    return Path(os.environ.get("CROSSWARP_DRIVER_ROOT", "/")) / path


def may_use_driver() -> bool:
    return os.access(driver_file("dev/kfd"), os.R_OK | os.W_OK)


def installed_gpus() -> list[str]:
    """AMD's GPUs, from the kernel driver's properties, which number gfx90a as 90010."""
    nodes = driver_file("sys/class/kfd/kfd/topology/nodes").glob("*/properties") if may_use_driver() else []
    readable = [node.read_text() for node in sorted(nodes) if os.access(node, os.R_OK)]
    versions = [int(version) for version in re.findall(r"^gfx_target_version (\d+)", "".join(readable), re.M)]
    return [f"gfx{version // 10000}{version // 100 % 100:x}{version % 100:x}" for version in versions if version]


def usable_gpus() -> list[str]:
    return [gpu for gpu in installed_gpus() if gpu in GPUS]


def output_of(*command: str | Path) -> str:
    """What a command prints, or nothing if it can't run or fails."""
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return ""


def nvidia_gpus(fields: str) -> list[str]:
    return output_of("nvidia-smi", f"--query-gpu={fields}", "--format=csv,noheader").splitlines()


def tag_of(source: Path, name: str) -> list[str]:
    """The words of a line such as `// gpus: gfx942 gfx1100`."""
    return " ".join(re.findall(rf"^// {name}: (.*)", source.read_text(), re.M)).split()
