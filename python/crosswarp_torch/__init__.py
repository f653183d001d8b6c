"""Builds CUDA extensions for ROCm's PyTorch through crosswarp's toolkit folder, which $CROSSWARP_TORCH names."""

import os


class Unsupported(RuntimeError):
    """A PyTorch, a toolkit or a setting with which no extension can be built."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"crosswarp: {reason}")


def autoload() -> None:
    """`import torch` ends by calling this, as an entry point of the group torch.backends."""
    if toolkit := os.environ.get("CROSSWARP_TORCH"):
        from .switch import install

        install(os.path.abspath(toolkit))
