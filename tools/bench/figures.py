"""The figures of a whole run. figures.txt has one on each line: GPU KERNEL GROUP SIDE NAME VALUE."""

from dataclasses import dataclass, field

Figures = dict[str, float]
OURS, PEER = "crosswarp", "hip"
NO_GROUP = "other"


@dataclass
class Pair:
    """One kernel on one GPU."""

    gpu: str
    kernel: str
    group: str
    ours: Figures = field(default_factory=dict)
    peer: Figures = field(default_factory=dict)

    def side(self, name: str) -> Figures:
        return self.ours if name == OURS else self.peer

    def has_both(self, name: str) -> bool:
        return name in self.ours and name in self.peer

    def ratio(self, name: str) -> float:
        return self.ours[name] / self.peer[name]


def write_figures(pairs: list[Pair]) -> str:
    return "".join(
        f"{pair.gpu} {pair.kernel} {pair.group} {side} {name} {value:.12g}\n"
        for pair in pairs
        for side in (OURS, PEER)
        for name, value in pair.side(side).items()
    )


def gpus_of(pairs: list[Pair]) -> list[str]:
    return list(dict.fromkeys(pair.gpu for pair in pairs))


def groups_of(pairs: list[Pair]) -> list[str]:
    return list(dict.fromkeys(pair.group for pair in pairs))


def by_group(pairs: list[Pair]) -> list[Pair]:
    groups = groups_of(pairs)
    return sorted(pairs, key=lambda pair: groups.index(pair.group))
