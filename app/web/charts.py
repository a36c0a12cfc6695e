"""The geometry of the charts. `components/charts.html` draws them as SVG."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple


class _Frame(NamedTuple):
    width: int = 340
    height: int = 180
    left: int = 58
    right: int = 332
    top: int = 10
    bottom: int = 146


FRAME = _Frame()
"""The size of every picture, and the edges of the plot inside it."""


class Tick(NamedTuple):
    """A label on an axis."""

    at: float
    label: str


class Mark(NamedTuple):
    """A bar, or a stretch of a line, from one corner to the other."""

    style: str
    x1: float
    y1: float
    x2: float
    y2: float


class Chart(NamedTuple):
    """A picture, and the same figures as a table for those who cannot see it."""

    title: str
    x_label: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    bars: list[Mark]
    lines: list[Mark]
    dot: tuple[float, float] | None
    key: dict[str, str]
    """A label for each style of mark."""
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


class Axes:
    """Turns figures into places in the picture. Across, each whole number has a slot."""

    def __init__(self, first: int, last: int, top: float) -> None:
        self._first, self._last, self._top = first, last, top
        self.slot = (FRAME.right - FRAME.left) / (last - first + 1)

    def x(self, value: float) -> float:
        """The middle of a value's slot."""
        return round(FRAME.left + (value - self._first + 0.5) * self.slot, 1)

    def y(self, value: float) -> float:
        """The height of a value."""
        return round(FRAME.bottom - value / self._top * (FRAME.bottom - FRAME.top), 1)

    def line(self, style: str, start: tuple[float, float], end: tuple[float, float]) -> Mark:
        """A stretch of line between two points."""
        return Mark(style, self.x(start[0]), self.y(start[1]), self.x(end[0]), self.y(end[1]))

    def x_ticks(self) -> list[Tick]:
        """At most twelve whole numbers."""
        step = math.ceil(round_step((self._last - self._first) / 11))
        return [Tick(self.x(n), str(n)) for n in range(self._first, self._last + 1, step)]

    def y_ticks(self, label: Callable[[float], str]) -> list[Tick]:
        """Round figures from 0 to the top."""
        step = round_step(self._top / 5)
        return [
            Tick(self.y(n * step), label(n * step)) for n in range(int(self._top / step + 1.001))
        ]


def round_step(at_least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, at any scale, that is big enough."""
    scale = 10.0 ** math.floor(math.log10(at_least or 1))
    return next(scale * n for n in (1, 2, 5, 10) if scale * n >= at_least * 0.999)


def as_percent(share: float) -> str:
    """A label for an axis of shares."""
    return f"{share * 100:g}%"


def against_exact(
    title: str, what: str, first: int, seen: Sequence[int], exact: Sequence[float], top: float = 0
) -> Chart:
    """Bars for how often each number came up, with a line across each at its exact chance.

    Charts that are given the same `top`, as high as the `peak` of any, share a scale.
    """
    shares = _shares(seen)
    axes = Axes(first, first + len(seen) - 1, (top or peak(seen, exact)) * 1.05)
    bars, lines, rows = [], [], []
    for number, (times, share, chance) in enumerate(zip(seen, shares, exact, strict=True), first):
        bars.append(axes.line("simulated", (number - 0.4, share), (number + 0.4, 0)))
        lines.append(axes.line("exact", (number - 0.5, chance), (number + 0.5, chance)))
        rows.append((number, f"{times:,}", f"{share:.3%}", f"{chance:.3%}"))
    key = {"simulated": "This run", "exact": "Exact"}
    columns = (what, "Times", *key.values())
    ticks = axes.x_ticks(), axes.y_ticks(as_percent)
    return Chart(title, what, *ticks, bars, lines, None, key, columns, rows)


def peak(seen: Sequence[int], exact: Sequence[float]) -> float:
    """The highest point of a chart `against_exact`."""
    return max(*_shares(seen), *exact)


def _shares(seen: Sequence[int]) -> list[float]:
    return [times / max(sum(seen), 1) for times in seen]
