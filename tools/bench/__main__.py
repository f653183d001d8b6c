"""./dev bench. To add a kernel, add NAME.cu. It may carry the lines `// group: GROUP` and `// gpus: GPU GPU...`."""

import argparse
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from tools.bench.chart import draw_chart
from tools.bench.figures import NO_GROUP, OURS, PEER, Figures, Pair, write_figures
from tools.bench.measure import StepFailed, measure, our_flags, peer_digest, peer_flags, plugin_seconds
from tools.bench.tables import write_tables
from tools.machine import GPUS, ROOT, enter_caller_folder, tag_of, usable_gpus

SOURCES = {source.stem: source for source in sorted((ROOT / "bench/kernels").glob("*.cu"))}


@dataclass
class Options:
    gpus: list[str]
    kernels: list[str]
    flags: list[str]
    hip_headers: Path | None
    out: Path
    reuse: bool


def say(text: str) -> None:
    print("bench:", text, file=sys.stderr)


def group_of(kernel: str) -> str:
    return " ".join(tag_of(SOURCES[kernel], "group")) or NO_GROUP


def read_options(words: list[str]) -> Options:
    parser = argparse.ArgumentParser(
        "./dev bench",
        "%(prog)s [OPTIONS] [KERNELS] [-- FLAGS]",
        epilog="FLAGS are more compiler flags for crosswarp's side.",
    )
    parser.add_argument(
        "kernels", nargs="*", metavar="KERNELS", help="names of files in bench/kernels, or of groups; all by default"
    )
    parser.add_argument("--arch", metavar="GPU,GPU", help="by default gfx942, gfx1100 and this machine's GPU")
    parser.add_argument(
        "--hip",
        metavar="FOLDER",
        default=os.environ.get("CROSSWARP_HIP_HEADERS"),
        help="the folder that holds AMD's hip/hip_runtime.h; by default $CROSSWARP_HIP_HEADERS or /opt/rocm/include",
    )
    parser.add_argument(
        "--out",
        metavar="FOLDER",
        default="bench-results",
        help="for the report, the chart and each side's assembly; by default bench-results",
    )
    parser.add_argument(
        "--reuse",
        action="store_true",
        help="keep HIP's figures from an earlier run into that folder, where its inputs are unchanged",
    )
    end = [*words, "--"].index("--")
    given = parser.parse_intermixed_args(words[:end])
    gpus = list(dict.fromkeys(given.arch.split(",") if given.arch else ["gfx942", "gfx1100", *usable_gpus()[:1]]))
    for gpu in gpus:
        if gpu not in GPUS:
            parser.error(f"unknown GPU '{gpu}'; the known ones are {', '.join(GPUS)}")
    for word in given.kernels:
        if not any(word in (kernel, group_of(kernel)) for kernel in SOURCES):
            parser.error(f"no kernel or group '{word}'; the kernels are {', '.join(SOURCES)}")
    kernels = [kernel for kernel in SOURCES if not given.kernels or {kernel, group_of(kernel)} & {*given.kernels}]
    hip_headers = Path(given.hip or "/opt/rocm/include").resolve()
    has_peer = (hip_headers / "hip/hip_runtime.h").is_file()
    if given.hip and not has_peer:
        parser.error(f"{given.hip} has no hip/hip_runtime.h")
    if not has_peer:
        say("AMD's HIP headers were not found, so this is crosswarp's side alone; see --hip")
    return Options(
        gpus, kernels, words[end + 1 :], hip_headers if has_peer else None, Path(given.out).resolve(), given.reuse
    )


def measure_side(options: Options, pair: Pair, side: str) -> Figures:
    source, folder = SOURCES[pair.kernel], options.out / pair.gpu / pair.kernel / side
    if side == OURS or not options.hip_headers:
        return measure(our_flags(pair.gpu) + options.flags, pair.gpu, source, folder)
    kept = folder / f"{peer_digest(pair.gpu, source, options.hip_headers)}.json"
    if not (options.reuse and kept.exists()):
        for earlier in folder.glob("*.json"):
            earlier.unlink()
        kept.write_text(json.dumps(measure(peer_flags(pair.gpu, options.hip_headers), pair.gpu, source, folder)))
    return dict(json.loads(kept.read_text()))


def describe_scaling(options: Options) -> str:
    gpu = options.gpus[0]
    usual, more, longer = (
        plugin_seconds(our_flags(gpu) + options.flags, options.out / "scaling", *size)
        for size in [(4, 4), (40, 4), (4, 40)]
    )
    return (
        f"\nThe plugin at ten times the code ({gpu}, linear is 10 or less): "
        f"{more / usual:.1f} times as long for more kernels, {longer / usual:.1f} for longer ones.\n"
    )


def main() -> int:
    enter_caller_folder()
    options = read_options(sys.argv[1:])
    options.out.mkdir(parents=True, exist_ok=True)
    pairs = [
        Pair(gpu, kernel, group_of(kernel))
        for gpu in options.gpus
        for kernel in options.kernels
        if gpu in (tag_of(SOURCES[kernel], "gpus") or GPUS)
    ]
    status = 0
    for pair in pairs:
        for side in [OURS, PEER] if options.hip_headers else [OURS]:
            try:
                pair.side(side).update(measure_side(options, pair, side))
            except StepFailed as failure:
                say(f"{pair.kernel} FAILED on {pair.gpu} ({side})\n{failure}")
                status = 1
    (options.out / "figures.txt").write_text(write_figures(pairs))
    (options.out / "chart.svg").write_text(draw_chart(pairs))
    report = write_tables(pairs) + (
        describe_scaling(options) if options.kernels == list(SOURCES) and not status else ""
    )
    (options.out / "report.md").write_text(report)
    print(report, end="", flush=True)
    say(f"wrote report.md, chart.svg, figures.txt and GPU/KERNEL/SIDE/code.s in {options.out}")
    return status


sys.exit(main())
