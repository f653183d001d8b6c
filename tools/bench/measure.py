"""Builds and runs one side of one kernel."""

import hashlib
import json
import os
import re
import resource
import subprocess
from collections import Counter
from pathlib import Path

from tools.bench.figures import Figures
from tools.machine import GPUS, ROOT, config_flag, installed_gpus, output_of

SUPPORT = ROOT / "bench/kernels/support"


class StepFailed(Exception):
    pass


def run(*command: str | Path, text: str | None = None, environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, input=text, env=environment, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise StepFailed(done.stderr + done.stdout[-2000:])
    return done.stdout


def common_flags(gpu: str) -> list[str]:
    return ["-O3", "-std=c++17", f"--offload-arch={gpu}", f"-I{ROOT}"]


def our_flags(gpu: str) -> list[str]:
    return [*common_flags(gpu), config_flag("cuda")]


def peer_flags(gpu: str, hip_headers: Path) -> list[str]:
    rocm = Path(os.environ.get("CROSSWARP_ROCM_PATH", "/opt/rocm"))
    libraries = rocm / ("lib/amdgcn/bitcode" if (rocm / "lib/amdgcn/bitcode").is_dir() else "amdgcn/bitcode")
    return [
        *common_flags(gpu),
        *["-x", "hip", f"--rocm-path={rocm}", "--hip-version=6.3", f"--rocm-device-lib-path={libraries}"],
        *["-munsafe-fp-atomics", "-idirafter", str(hip_headers), "-DBENCH_HIP", "-D__HIP_PLATFORM_AMD__"],
        *[f"-D__AMDGCN_WAVEFRONT_SIZE={GPUS[gpu]}", "-Wno-macro-redefined", "-Wno-deprecated-pragma"],
    ]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed_compile(flags: list[str], source: Path, folder: Path) -> Figures:
    """Leaves FOLDER/program.o. Both sides pay for the trace alike. The driver's own would be of the host's half alone."""
    folder.mkdir(parents=True, exist_ok=True)
    start = children_seconds()
    traces = run("clang++", *flags, source, "-Xclang", "-ftime-trace=-", "-c", "-o", folder / "program.o")
    figures = {"compile_seconds": children_seconds() - start, "traced_seconds": 0.0, "plugin_seconds": 0.0}
    while traces := traces.lstrip():
        trace, end = json.JSONDecoder().raw_decode(traces)
        traces = traces[end:]
        for event in trace["traceEvents"]:
            if event["name"] == "Total ExecuteCompiler":
                figures["traced_seconds"] += event["dur"] / 1e6
            elif event["name"].startswith("Total crosswarp-"):
                figures["plugin_seconds"] += event["dur"] / 1e6
    return figures


def disassemble(gpu: str, folder: Path) -> None:
    """Leaves FOLDER/code.s, without the padding after each function."""
    run("llvm-objcopy", "--dump-section", f".hip_fatbin={folder}/bundle", folder / "program.o")
    files = [f"--input={folder}/bundle", f"--output={folder}/code.o"]
    run("clang-offload-bundler", "--unbundle", "--type=o", f"--targets=hipv4-amdgcn-amd-amdhsa--{gpu}", *files)
    layout = ["--symbolize-operands", "--no-leading-addr", "--no-show-raw-insn"]
    code = re.sub(r"[ \t]*//.*", "", run("llvm-objdump", "-d", "-C", *layout, folder / "code.o"))
    code = re.sub(r"(.*s_(?:endpgm|branch|setpc).*\n)(?:.*s_(?:nop|code_end).*\n)+", r"\1", code)
    (folder / "code.s").write_text(code)


def read_statistics(file: Path) -> Figures:
    """Adds up the kernels of one program, and keeps the worst of their resources."""
    kernels = json.loads(file.read_text())["kernels"]
    sums: Counter[str] = Counter()
    for kernel in kernels:
        sums.update(kernel["classes"] | {name: kernel[name] for name in ("instructions", "ds_bpermute", "cycles")})
        for moved in kernel["bytes_read"], kernel["bytes_written"]:
            sums.update({f"{memory}_traffic": count for memory, count in moved.items()})
    largest = {name: max(kernel[name] for kernel in kernels) for name in ("vgprs", "sgprs", "scratch_bytes")}
    return {**sums, **largest, "occupancy": min(kernel["occupancy"] for kernel in kernels)}


def checked_run(*command: str | Path, timed: bool) -> str:
    """The program must pass its own check."""
    environment = {name: value for name, value in os.environ.items() if name != "BENCH_TIMED"}
    output = run(*command, environment=environment | ({"BENCH_TIMED": "1"} if timed else {}))
    if "PASS" not in output.splitlines():
        raise StepFailed(output)
    return output


def microseconds_in(output: str) -> str | None:
    found = re.search(r"^microseconds ([0-9.]+)$", output, re.M)
    return found[1] if found else None


def is_timed(gpu: str) -> bool:
    return not os.environ.get("CROSSWARP_SIMULATE") and gpu in installed_gpus()


def measure(flags: list[str], gpu: str, source: Path, folder: Path) -> Figures:
    figures = timed_compile(flags, source, folder)
    disassemble(gpu, folder)
    program, statistics = folder / "program", folder / "stats.json"
    run("clang++", config_flag("link"), folder / "program.o", "-o", program)
    checked_run("crosswarp-sim", "--arch", gpu, "--time", "--stats", statistics, "--", program, timed=False)
    figures |= read_statistics(statistics)
    if is_timed(gpu):
        output = checked_run("timeout", "--verbose", "--kill-after=5", "600", program, timed=True)
        if (time := microseconds_in(output)) is None:
            raise StepFailed("it printed no time\n" + output)
        figures["microseconds"] = float(time)
    return figures


def peer_digest(gpu: str, source: Path, hip_headers: Path) -> str:
    """A digest of everything that the peer's figures depend on."""
    headers = [
        (str(file), file.stat().st_size, file.stat().st_mtime) for file in sorted(hip_headers.glob("hip/**/*.*"))
    ]
    texts = [file.read_text() for file in (source, *sorted(SUPPORT.glob("*.h")), Path(__file__))]
    timing = is_timed(gpu) and os.environ.get("BENCH_REPEATS", "")
    facts = [peer_flags(gpu, hip_headers), output_of("clang++", "--version"), timing, headers, texts]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def plugin_seconds(flags: list[str], folder: Path, kernels: int, steps: int) -> float:
    """The least of three compiles."""
    sized = [*flags, f"-DKERNELS={kernels}", f"-DSTEPS={steps}"]
    return min(timed_compile(sized, SUPPORT / "scaling.cu", folder)["plugin_seconds"] for _ in range(3))
