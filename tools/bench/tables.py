"""The figures as Markdown: two tables for each GPU, then the ratios to HIP."""

from statistics import geometric_mean

from tools.bench.figures import NO_GROUP, Pair, by_group, gpus_of, groups_of

# Other groups stand alone.
WHOLE_SET = ("warp", NO_GROUP)
CLASSES = [
    "vector_alu",
    "scalar_alu",
    "cross_lane",
    "lds",
    "vector_memory",
    "scalar_memory",
    "branch",
    "barrier",
    "wait",
]
RESOURCES = ["ds_bpermute", "global_traffic", "lds_traffic", "vgprs", "sgprs", "scratch_bytes", "occupancy"]


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows]
    lines = ["| " + " | ".join(row) + " |" for row in cells]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n" + "\n".join(lines)


def cell(pair: Pair, name: str) -> str:
    if name == "ratio":
        return f"{pair.ratio('instructions'):.3f}" if pair.has_both("instructions") else "-"
    digits = 2 if "seconds" in name else 0
    ours = f"{pair.ours[name]:.{digits}f}" if name in pair.ours else "-"
    return f"{ours} / {pair.peer[name]:.{digits}f}" if name in pair.peer else ours


def kernel_table(pairs: list[Pair], names: list[str], optional: str) -> str:
    names = names + [optional] * any(pair.ours.get(optional) for pair in pairs)
    heading = ["kernel", *("estimated_cycles" if name == "cycles" else name for name in names)]
    return table([heading, *([pair.kernel, *(cell(pair, name) for name in names)] for pair in pairs if pair.ours)])


def summary(pairs: list[Pair], groups: list[str]) -> list[tuple[str, str, str]]:
    """Each figure of one GPU, with its target."""

    def compared(name: str, *among: str) -> list[Pair]:
        return [pair for pair in pairs if pair.has_both(name) and pair.group in (among or WHOLE_SET)]

    def mean(name: str, *among: str) -> str:
        ratios = [pair.ratio(name) for pair in compared(name, *among)]
        return f"{geometric_mean(ratios):.3f}" if ratios else "-"

    def beyond(name: str, sign: int) -> str:
        return ", ".join(p.kernel for p in compared(name) if sign * (p.ours[name] - p.peer[name]) > 0) or "none"

    worst = max(compared("instructions"), key=lambda pair: pair.ratio("instructions"), default=None)
    permutes = [(pair.ours["ds_bpermute"], pair.peer["ds_bpermute"]) for pair in compared("ds_bpermute")]
    plugin, traced = (sum(pair.ours.get(name, 0) for pair in pairs) for name in ("plugin_seconds", "traced_seconds"))
    return [
        ("Instructions, kernels on warp primitives", "0.70", mean("instructions", "warp")),
        ("Instructions, whole set", "0.85", mean("instructions")),
        ("Instructions, worst kernel", "1.05", f"{worst.ratio('instructions'):.3f} ({worst.kernel})" if worst else "-"),
        *(
            (f"Instructions, {group} kernels", "", mean("instructions", group))
            for group in groups
            if group not in WHOLE_SET
        ),
        ("Kernels with lower occupancy", "none", beyond("occupancy", -1)),
        ("Kernels with more scratch", "none", beyond("scratch_bytes", 1)),
        ("ds_bpermute executed, crosswarp / HIP", "", " / ".join(f"{sum(p[i] for p in permutes):.0f}" for i in (0, 1))),
        ("Compile time", "1.00", mean("compile_seconds")),
        ("The plugin's share of compile time", "5%", f"{plugin / traced:.1%}" if traced else "-"),
        ("Cycles (an estimate)", "0.80", mean("cycles")),
        ("Real time", "", mean("microseconds")),
    ]


def write_tables(pairs: list[Pair]) -> str:
    parts = [
        "Counts come from the simulator and are not hardware timings. Pairs are crosswarp / HIP. Traffic is in bytes.",
        "Cycles are the simulator's estimate, which has not been compared with a GPU.",
    ]
    on_gpu = {gpu: [pair for pair in by_group(pairs) if pair.gpu == gpu] for gpu in gpus_of(pairs)}
    for gpu, own in on_gpu.items():
        parts.append(f"\n## {gpu}")
        if any("microseconds" in pair.ours for pair in own):
            parts.append("\nMicroseconds are for one launch on this machine's GPU, at a larger size than the counts.")
        parts.append(kernel_table(own, ["ratio", "instructions", *CLASSES], "matrix"))
        parts.append(kernel_table(own, [*RESOURCES, "cycles", "compile_seconds"], "microseconds"))
    if any(pair.peer for pair in pairs):
        columns = [summary(own, groups_of(pairs)) for own in on_gpu.values()]
        rows = [[*row[0][:2], *(entry[2] for entry in row)] for row in zip(*columns, strict=True)]
        parts += [
            "\n## Ratios to HIP (geometric means; lower is better)",
            table([["figure", "target", *on_gpu], *rows]),
        ]
    return "\n".join(parts) + "\n"
