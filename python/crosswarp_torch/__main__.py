"""Writes the overlay and the libraries for a build that does not go through Python, such as Bazel's."""

import argparse
import sys
from pathlib import Path

from . import Unsupported
from .installation import check_torch
from .links import write_torch_libraries
from .overlay import write_overlay

parser = argparse.ArgumentParser("python3 -m crosswarp_torch", description=__doc__)
parser.add_argument("torch", type=Path, help="the folder of ROCm's package torch")
parser.add_argument("out", type=Path, help="where overlay/ and lib64/ go")
given = parser.parse_args()
try:
    check_torch(given.torch)
    write_overlay(given.torch, given.out / "overlay")
    write_torch_libraries(given.torch.absolute(), given.out / "lib64")
except (Unsupported, OSError) as reason:
    sys.exit(str(reason))
