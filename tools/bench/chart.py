"""A bar for each kernel and GPU, as SVG: its ratio to HIP's instructions, or its count where there is no peer."""

from html import escape

from tools.bench.figures import NO_GROUP, Pair, by_group, gpus_of

LEFT, TOP, SPAN, BAR = 190, 66, 480, 11
COLOURS = ["#2b6cb0", "#dd6b20", "#2f855a", "#805ad5", "#b83280", "#718096", "#b7791f"]


def label(x: float, y: float, anchor: str, text: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def draw_chart(pairs: list[Pair]) -> str:
    gpus = gpus_of(pairs)
    groups = {pair.kernel: pair.group for pair in by_group(pairs)}
    ratios = {(pair.gpu, pair.kernel): pair.ratio("instructions") for pair in pairs if pair.has_both("instructions")}
    values = ratios or {(pair.gpu, pair.kernel): pair.ours["instructions"] for pair in pairs if pair.ours}
    scale, row = SPAN / max([1, *values.values()]), BAR * len(gpus) + 6
    width, height = LEFT + SPAN + 90, TOP + row * len(groups) + 10
    title = f"Instructions executed in the simulator{', relative to the HIP port' if ratios else ''} (lower is better)"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="11">',
        box(0, 0, width, height, "white"),
        label(LEFT, 18, "start", title),
    ]
    colours = {gpu: COLOURS[index % len(COLOURS)] for index, gpu in enumerate(gpus)}
    for index, gpu in enumerate(gpus):
        parts += [box(LEFT + 80 * index, 28, BAR, BAR, colours[gpu]), label(LEFT + 80 * index + 15, 38, "start", gpu)]
    if ratios:
        parts += [
            box(LEFT + scale, TOP - 6, 1, row * len(groups) + 6, "#a0aec0"),
            label(LEFT + scale, TOP - 10, "middle", "HIP"),
        ]
    for place, (kernel, group) in enumerate(groups.items()):
        top = TOP + row * place
        parts.append(label(LEFT - 8, top + row / 2, "end", kernel if group == NO_GROUP else f"{kernel} ({group})"))
        for index, gpu in enumerate(gpus):
            if value := values.get((gpu, kernel)):
                parts.append(box(LEFT, top + BAR * index, scale * value, BAR - 1, colours[gpu]))
                text = f"{value:.{2 if ratios else 0}f}"
                parts.append(label(LEFT + scale * value + 4, top + BAR * (index + 1) - 2, "start", text))
    return "\n".join([*parts, "</svg>\n"])
