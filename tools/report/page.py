"""Keeps the results, and writes them as the report."""

import os
import sys
from collections import deque
from itertools import islice
from pathlib import Path

from tools.report.options import Options
from tools.report.privacy import Privacy

FIRST_LINES, LAST_LINES, LONGEST_LINE = 60, 20, 400
HEADINGS = {
    "tests": "## Tests\n\n| program | level | result |\n|---|---|---|",
    "bench": "## Benchmark\n\n| kernel | built with | result | microseconds a launch |\n|---|---|---|---|",
}


class Page:
    def __init__(self, options: Options, work: Path) -> None:
        self.options = options
        self.privacy = Privacy(work)
        self.facts: list[str] = []
        self.tables: dict[str, list[list[str]]] = {name: [] for name in HEADINGS}
        self.failures: list[str] = []

    def add_fact(self, what: str, value: str) -> None:
        self.facts.append(self.privacy.anonymous(f"- {what}: {' '.join(value.splitlines()) or 'unknown'}"))

    def add_row(self, table: str, program: str, variant: str, result: str, microseconds: str | None = None) -> None:
        time = [microseconds or "-"] if table == "bench" else []
        self.tables[table].append([program, variant, result, *time])
        print(f"{program} {variant}: {result}", *time, file=sys.stderr)

    def add_output(self, title: str, file: Path) -> None:
        """The start and the end of a step's output."""
        with file.open(errors="replace") as output:
            lines = list(islice(output, FIRST_LINES)) or ["(no output)"]
            last = deque(enumerate(output), LAST_LINES)
        lines += [f"({last[0][0]} lines left out)"] if last and last[0][0] else []
        lines += [line for _, line in last]
        shown = ["    " + self.privacy.anonymous(line).rstrip("\n")[:LONGEST_LINE] for line in lines]
        self.failures.append(f"### {title}\n\n" + "\n".join(shown))

    def count(self, result: str) -> int:
        return sum(row[2].startswith(result) for rows in self.tables.values() for row in rows)

    def summary(self) -> str:
        return f"{self.count('pass')} passed, {self.count('FAIL')} failed, {self.count('skipped')} skipped"

    def text(self, state: str) -> str:
        parts = [f"# crosswarp report: {'SIMULATED ' * self.options.simulated}{self.options.gpu}"]
        if self.options.simulated:
            parts.append("No GPU ran these programs, and nothing was timed.")
        if self.options.nvcc:
            parts.append("This is a reference run with NVIDIA's nvcc and runtime.")
        parts += [f"{state}: {self.summary()}.", "\n".join(self.facts)]
        for name, rows in self.tables.items():
            parts += ["\n".join([HEADINGS[name], *(f"| {' | '.join(row)} |" for row in rows)])] if rows else []
        parts += ["## Output of failures", *self.failures] if self.failures else []
        return "\n\n".join(parts) + "\n"

    def write(self, state: str) -> None:
        """The file is whole and on the disk at all times, since a GPU can take the machine down."""
        out = self.options.out
        partial = out.with_name(out.name + ".partial")
        partial.write_text(self.text(state))
        sync(partial)
        partial.replace(out)
        sync(out.parent)


def sync(path: Path) -> None:
    file = os.open(path, os.O_RDONLY)
    os.fsync(file)
    os.close(file)
