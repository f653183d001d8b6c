"""Runs in the user's Python, with the switch on. usage: check.py build | CHECK     Each process loads the one build."""

import os
import sys
from pathlib import Path

import torch  # type: ignore
from torch.utils import cpp_extension  # type: ignore

LIBRARY = Path(os.environ["TORCH_EXTENSIONS_DIR"], "bridge/bridge.so")


def state() -> object:
    return dict(vars(cpp_extension)), torch.version.hip, torch.version.cuda, type(torch.version), dict(os.environ)


if sys.argv[1] == "build":
    print("PyTorch", torch.__version__, "for HIP", torch.version.hip)
    before = state()
    cpp_extension.load("bridge", [str(Path(__file__).with_name("bridge.cu"))], is_python_module=False)
    if state() != before:
        sys.exit("load has left a trace in the process")
else:
    torch.ops.load_library(LIBRARY)
    torch.zeros(1).cuda()  # PyTorch sets the GPU up at its first use from Python.
    getattr(torch.ops.crosswarp_bridge, sys.argv[1])()
