"""Keeps a folder like /usr/local/cuda for each PyTorch, toolkit and list of GPUs, in the user's cache."""

import hashlib
import os
import shlex
import tempfile
from pathlib import Path

from .installation import LIBRARIES
from .links import loaded_hip, write_cuda_libraries, write_torch_libraries
from .overlay import BRIDGE, write_overlay


def write_home(torch: Path, toolkit: Path, gpus: str, home: Path) -> None:
    (home / "bin").mkdir(parents=True)
    nvcc = shlex.quote(str(toolkit / "bin/nvcc"))
    (home / "bin/nvcc").write_text(f'#!/bin/sh\nCROSSWARP_GPUS={shlex.quote(gpus)} exec {nvcc} "$@"\n')
    (home / "bin/nvcc").chmod(0o755)
    for name in ("include", "version.json"):
        (home / name).symlink_to(toolkit / name)
    write_overlay(torch, home / "overlay")
    write_torch_libraries(torch, home / "lib64")
    write_cuda_libraries(loaded_hip(), home / "lib64")


def find_home(torch: Path, toolkit: Path, gpus: str) -> Path:
    """Its name changes with all that it is made from, and so do the commands that ninja compares."""
    inputs = [torch / "version.py", *(torch / name for name in LIBRARIES.values()), loaded_hip()]
    inputs += sorted([*BRIDGE.parent.glob("*.py"), *BRIDGE.rglob("*.*")])
    facts = (toolkit, gpus, [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in inputs])
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "crosswarp-torch"
    home = cache / hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
    if not home.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as work:
            write_home(torch, toolkit, gpus, Path(work, "home"))
            try:
                Path(work, "home").rename(home)
            except OSError:
                if not home.exists():  # Else another process was first.
                    raise
    return home
