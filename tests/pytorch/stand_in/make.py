"""Makes FOLDER/torch, a stand-in for ROCm's PyTorch, from Debian's for the CPU. usage: make.py FOLDER"""

import shutil
import subprocess
import sys
from pathlib import Path

import torch
from torch.utils.hipify import hipify_python

HERE, DEBIAN, OUT = Path(__file__).parent, Path(torch.__path__[0]), Path(sys.argv[1]).absolute() / "torch"


def link_all_but(source: Path, out: Path, *names: str) -> None:
    out.mkdir(parents=True)
    for entry in source.iterdir():
        if entry.name not in names:
            (out / entry.name).symlink_to(entry.resolve())


def insert(text: str, before: str, line: str) -> str:
    place = text.index("\n" + before)
    return f"{text[:place]}\n{line}{text[place:]}"


def write_package() -> None:
    link_all_but(DEBIAN, OUT, "__init__.py", "__pycache__", "include", "lib", "version.py")
    link_all_but(DEBIAN / "lib", OUT / "lib")
    (OUT / "version.py").write_text((DEBIAN / "version.py").read_text() + "hip = rocm = '7.2.0'\n")
    shutil.copy(HERE / "devices.py", OUT / "_stand_in.py")
    text = (DEBIAN / "__init__.py").read_text()
    # PyTorch looks for a GPU's hooks only once, and early.
    text = insert(text, "def _load_global_deps(", "ctypes.CDLL(__path__[0] + '/lib/libtorch_hip.so')")
    text = insert(text, "if _is_device_backend_autoload_enabled():", "import torch._stand_in")
    (OUT / "__init__.py").write_text(text)


def write_headers() -> None:
    """As PyTorch's build for ROCm does: hipify rewrites torch/ in place, and copies the folders named cuda."""
    headers = OUT / "include"
    shutil.copytree(DEBIAN / "include", headers)
    folders = [f"{headers}/{name}/*" for name in ("ATen/cuda", "ATen/native/cuda", "c10/cuda", "torch")]
    hipify_python.hipify(
        str(headers), output_directory=str(headers), includes=folders, hip_clang_launch=True, show_progress=False
    )
    (headers / "c10/hip/impl/hip_cmake_macros.h").touch()


def write_library(name: str, *libraries: str) -> None:
    flags = ["-std=c++20", "-shared", "-fPIC", "-DUSE_ROCM", "-D__HIP_PLATFORM_AMD__", "-DROCM_VERSION=70200", "-w"]
    places = [f"-I{OUT}/include", f"-L{OUT}/lib", "-Wl,-z,defs,-rpath,$ORIGIN", f"-Wl,-soname,lib{name}.so"]
    files = [HERE / f"{name}.cpp", "-o", OUT / f"lib/lib{name}.so"]
    subprocess.run(["g++", *flags, *places, *files, "-lc10", "-lamdhip64", *libraries], check=True)


write_package()
write_headers()
write_library("c10_hip")
write_library("torch_hip", "-lc10_hip", "-ltorch_cpu", "-lhipblas")
