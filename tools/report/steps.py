"""Builds and runs programs, with a time limit on each step."""

import os
import signal
import subprocess
import time
from pathlib import Path

from tools.report.options import Options
from tools.report.page import Page
from tools.report.programs import Program

BUILD_SECONDS = 1800
TIMED_OUT, KILLED = 124, 128 + signal.SIGKILL


class Steps:
    """Each step gives the cause of its failure, or None. It leaves its output in a file."""

    def __init__(self, options: Options, page: Page, work: Path, hip_headers: Path) -> None:
        self.options, self.page, self.hip_headers = options, page, hip_headers
        self.binary, self.output = work / "program", work / "output"
        self.output.touch()
        self.doing = "setting up"

    def step(self, what: str, limit: int, command: list[str], environment: dict[str, str]) -> str | None:
        self.doing = what
        self.page.write(f"INCOMPLETE, stopped while {what}")
        start = time.monotonic()
        # timeout gives the command a process group, and ends all of that.
        limited = ["timeout", "--kill-after=5", str(limit), *command]
        with (
            self.output.open("w") as output,
            subprocess.Popen(
                limited, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=os.environ | environment
            ) as child,
        ):
            try:
                status = child.wait()
            finally:
                child.terminate()
        status = 128 - status if status < 0 else status
        if status in (TIMED_OUT, KILLED) and time.monotonic() - start >= limit:
            return f"no end after {limit} s"
        if status - 128 in list(signal.Signals):
            return f"signal {signal.Signals(status - 128).name.removeprefix('SIG')}"
        return f"exit status {status}" if status else None

    def build(self, program: Program, variant: str) -> str | None:
        self.binary.unlink(missing_ok=True)
        for command in program.build_commands(self.options, variant, self.hip_headers, self.binary):
            if problem := self.step(f"building {program.name} {variant}", BUILD_SECONDS, command, {}):
                return problem
        return None

    def run(self, program: Program, variant: str) -> str | None:
        """Output goes out by lines, so that a program that hangs or crashes leaves what it printed."""
        simulator = ["crosswarp-sim", "--arch", self.options.gpu, *program.sim_flags, "--"] * self.options.simulated
        command = ["stdbuf", "-oL", *simulator, str(self.binary), *program.arguments]
        return self.step(f"running {program.name} {variant}", self.options.timeout, command, program.environment)

    def printed(self) -> str:
        return self.output.read_text(errors="replace")
