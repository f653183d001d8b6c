"""./dev report. Paths in the recipes are from $CROSSWARP_RECIPE_ROOT. Without that, this only checks the options."""

import os
import resource
import signal
import sys
import tempfile
from pathlib import Path
from types import FrameType

from tools.bench.measure import microseconds_in
from tools.machine import ROOT, enter_caller_folder, installed_gpus, nvidia_gpus
from tools.report.extension import check_extension
from tools.report.facts import amd_libraries, describe_tools
from tools.report.options import choose_options, parse_arguments
from tools.report.page import Page
from tools.report.programs import Program, choose_programs
from tools.report.steps import Steps

STOPPING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
PROBE = Program("probe", [str(ROOT / "tools/report/probe.cu")])


class Interrupted(Exception):
    pass


def ignore_signals() -> None:
    for number in STOPPING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def interrupt(number: int, _frame: FrameType | None) -> None:
    ignore_signals()
    raise Interrupted(number)


def check(steps: Steps, program: Program, table: str, variant: str) -> None:
    result, time = "pass", None
    if problem := steps.build(program, variant):
        result = f"FAIL to build: {problem}"
    elif problem := steps.run(program, variant):
        result = f"FAIL: {problem}"
    elif table == "bench" and not steps.options.simulated and not (time := microseconds_in(steps.printed())):
        result = "FAIL: printed no time"
    if result != "pass":
        steps.page.add_output(f"{program.name} {variant}", steps.output)
    steps.page.add_row(table, program.name, variant, result, time)


def check_program(steps: Steps, program: Program) -> None:
    table, variants = "tests", [f"-O{level}" for level in program.levels]
    if program.is_named("bench"):
        table, variants = "bench", ["crosswarp"] + ["HIP"] * (steps.hip_headers / "hip/hip_runtime.h").is_file()
        program.environment = {} if steps.options.simulated else {"BENCH_TIMED": "1"}
    if reason := program.reason_to_skip(steps.options):
        steps.page.add_row(table, program.name, "-", f"skipped: {reason}")
        return
    for variant in ["nvcc"] if steps.options.nvcc else variants:
        check(steps, program, table, variant)


def find_device(steps: Steps, variant: str) -> str | None:
    """The first GPU may be another than the one that the code is for, such as a CPU's own. A user's choice stands."""
    variable, gpus = ("CUDA", nvidia_gpus("name")) if steps.options.nvcc else ("HIP", installed_gpus())
    is_chosen = os.environ.get("HIP_VISIBLE_DEVICES") or os.environ.get("CUDA_VISIBLE_DEVICES")
    problem = steps.run(PROBE, variant)
    for index in range(0 if steps.options.simulated or is_chosen or len(gpus) < 2 else len(gpus)):
        if problem:
            os.environ[f"{variable}_VISIBLE_DEVICES"] = str(index)
            problem = steps.run(PROBE, variant)
    return problem


def probe(steps: Steps) -> str | None:
    """If no kernel runs, every other program would only fail in the same way, or hang. Gives the reason to stop."""
    variant = "nvcc" if steps.options.nvcc else "-O2"
    reason, problem = "no program builds", steps.build(PROBE, variant)
    if not problem:
        if not steps.options.nvcc:
            steps.page.add_fact("AMD libraries", amd_libraries(steps.binary))
        reason, problem = "no kernel runs", find_device(steps, variant)
    if not problem:
        steps.page.add_fact(
            "Device", " ".join(line for line in steps.printed().splitlines() if "multiprocessors" in line)
        )
        return None
    steps.page.add_output(f"{PROBE.name} {variant}", steps.output)
    steps.page.add_row("tests", PROBE.name, variant, f"FAIL: {problem}")
    return reason


def run_all(steps: Steps, programs: list[Program]) -> tuple[str, int]:
    """Gives the report's state and the exit status."""
    try:
        for number in STOPPING_SIGNALS:
            signal.signal(number, interrupt)
        for what, value in describe_tools(steps.options).items():
            steps.page.add_fact(what, value)
        reason = probe(steps)
        if steps.options.pytorch and not reason:
            check_extension(steps)
        for program in [] if reason else programs:
            check_program(steps, program)
        ignore_signals()
    except Interrupted as interruption:
        steps.page.add_output(f"Interrupted while {steps.doing}", steps.output)
        return f"INCOMPLETE, interrupted while {steps.doing}", 128 + interruption.args[0]
    return f"STOPPED, as {reason}" if reason else "Complete", int(steps.page.count("FAIL") > 0)


def main() -> int:
    enter_caller_folder()
    given = parse_arguments()
    options = None if given.list else choose_options(given)
    if "CROSSWARP_RECIPE_ROOT" not in os.environ:
        return 0
    hip_headers = Path(os.environ.get("CROSSWARP_HIP_HEADERS") or "/opt/rocm/include").resolve()
    os.chdir(os.environ["CROSSWARP_RECIPE_ROOT"])
    programs = [] if options and options.pytorch and not given.names else choose_programs(given.names)
    if not options:
        print(*(program.name for program in programs), sep="\n")
        return 0
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ.pop("BENCH_TIMED", None)
    place = "a SIMULATED" if options.simulated else "this machine's"
    what = "an extension of PyTorch and " * bool(options.pytorch) + f"{len(programs)} programs"
    print(f"report: running {what} on {place} {options.gpu}; {options.out} is kept up to date", file=sys.stderr)
    with tempfile.TemporaryDirectory() as work:
        page = Page(options, Path(work))
        state, status = run_all(Steps(options, page, Path(work), hip_headers), programs)
    page.write(state)
    print(f"report: {state}: {page.summary()}. Wrote {options.out}", file=sys.stderr)
    return status


sys.exit(main())
