"""Changes torch.utils.cpp_extension so that it takes its CUDA route, and changes it back."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from . import Unsupported
from .home import find_home
from .installation import check_torch, cuda_release
from .overlay import search_path

BUILDER = "torch.utils.cpp_extension"
CAPABILITY = (8, 0)  # What crosswarp's nvcc compiles for by default, and its runtime then reports.


def choose_gpus(torch: ModuleType) -> str:
    if named := os.environ.get("CROSSWARP_GPUS") or os.environ.get("PYTORCH_ROCM_ARCH"):
        return named
    names = {torch.cuda.get_device_properties(index).gcnArchName for index in range(torch.cuda.device_count())}
    if not names:
        raise Unsupported("PyTorch sees no GPU; name those to build for in CROSSWARP_GPUS")
    return ",".join(sorted({name.partition(":")[0] for name in names}))


def builder_changes(builder: ModuleType, home: Path) -> dict[str, object]:
    original = dict(vars(builder))

    def include_paths(*arguments: Any, **options: Any) -> list[str]:
        return [*search_path(home / "overlay"), *original["include_paths"](*arguments, **options)]

    def arch_flags(*arguments: Any, **options: Any) -> Any:
        """With no list, PyTorch would take AMD's version of the GPU for a compute capability."""
        if os.environ.get("TORCH_CUDA_ARCH_LIST", "") in ("", "native"):
            return []
        return original["_get_cuda_arch_flags"](*arguments, **options)

    def link_flags(*arguments: Any, **options: Any) -> list[str]:
        flags = original["_prepare_ldflags"](*arguments, **options)
        return [shlex.quote(flag) if flag == f"-L{home}/lib64" else flag for flag in flags]

    changes: dict[str, object] = {
        "CUDA_HOME": str(home),
        "HIP_HOME": None,
        "IS_HIP_EXTENSION": False,
        "ROCM_HOME": None,
        "ROCM_VERSION": None,
        "_check_cuda_version": lambda *_: None,  # It refuses the versions of gcc that NVIDIA's nvcc does.
        "_get_cuda_arch_flags": arch_flags,
        "_prepare_ldflags": link_flags,
        "include_paths": include_paths,
    }
    if missing := sorted(changes.keys() - original.keys()):
        raise Unsupported(f"this PyTorch is unknown, since {BUILDER} has no {', '.join(missing)}")
    return changes


def as_seen_by_builds(values: dict[str, object], is_script: bool) -> type[ModuleType]:
    """A class for a module, which shows these values to the builder, and to a build script if this process is one.

    The rest of PyTorch must go on seeing ROCm: it would look for NVIDIA's driver, and read gfx942 as sm_942.
    """

    class Seen(ModuleType):
        def __getattribute__(self, name: str) -> object:
            if name in values:
                reader = sys._getframe(1).f_globals.get("__name__", "")
                if reader == BUILDER or (is_script and reader.partition(".")[0] != "torch"):
                    return values[name]
            return super().__getattribute__(name)

    return Seen


@contextmanager
def cuda_route(toolkit: Path, is_script: bool) -> Iterator[None]:
    torch, builder = sys.modules["torch"], sys.modules[BUILDER]
    folder = Path(torch.__path__[0])
    check_torch(folder)
    release = cuda_release(toolkit)
    changes = builder_changes(builder, find_home(folder, toolkit, choose_gpus(torch)))
    views: dict[ModuleType, dict[str, object]] = {
        torch.version: {"cuda": release, "hip": None, "rocm": None},
        torch.cuda: {"get_device_capability": lambda device=None: CAPABILITY},
    }
    values, classes = {name: getattr(builder, name) for name in changes}, {module: type(module) for module in views}
    try:
        vars(builder).update(changes)
        for module, view in views.items():
            module.__class__ = as_seen_by_builds(view, is_script)
        yield
    finally:
        vars(builder).update(values)
        for module, original in classes.items():
            module.__class__ = original
