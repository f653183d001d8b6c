"""Decides when the CUDA route is on: for the length of a `load`, and for the whole of a build script."""

import functools
import importlib
import os
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from . import Unsupported
from .route import BUILDER, cuda_route


class Switch:
    """Loads in several threads share the route, and the last one to end turns it off."""

    def __init__(self, toolkit: Path) -> None:
        self.toolkit, self.lock, self.route, self.users = toolkit, threading.Lock(), ExitStack(), 0

    def turn_on(self, is_script: bool) -> None:
        with self.lock:
            if not self.users:
                self.route.enter_context(cuda_route(self.toolkit, is_script))
            self.users += 1

    @contextmanager
    def for_a_load(self) -> Iterator[None]:
        self.turn_on(is_script=False)
        try:
            yield
        finally:
            with self.lock:
                self.users -= 1
                if not self.users:
                    self.route.close()

    def for_good(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def switched(*arguments: Any, **options: Any) -> Any:
            self.turn_on(is_script=True)
            return function(*arguments, **options)

        return switched


def is_in_setup_script() -> bool:
    """pip runs the script through exec, so only its __file__ tells."""
    files = (frame.f_globals.get("__file__") for frame, _ in traceback.walk_stack(None))
    return any(os.path.basename(str(file)) == "setup.py" for file in files)


def install(toolkit: str) -> None:
    builder, switch = importlib.import_module(BUILDER), Switch(Path(toolkit))
    for name in ("load", "load_inline"):
        setattr(builder, name, switch.for_a_load()(getattr(builder, name)))
    # A script of another name shows itself only here.
    vars(builder)["CUDAExtension"] = switch.for_good(builder.CUDAExtension)
    if is_in_setup_script():  # It may branch on torch.version before it calls anything.
        try:
            switch.turn_on(is_script=True)
        except Unsupported as reason:
            raise SystemExit(str(reason)) from None
