"""Where everything goes in a chart, for the reviews, the class report and the lab.

`web/charts.html` draws the result as SVG. Positions are in the SVG's units, from its top
left corner.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from parlour.messages import Figure, Message, _

Label = Message | Figure | str
"""Words are a `Message`. A figure or a person's name needs no translating, so is a string."""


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
    """A label, and its position along an axis."""

    at: float
    label: Label


class Mark(NamedTuple):
    """A line from one point to another, or a bar with those points as opposite corners."""

    style: str
    """Its CSS class."""
    x1: float
    y1: float
    x2: float
    y2: float


class Chart(NamedTuple):
    """A picture, and the same figures as a table for those who cannot see it."""

    title: Label
    x_label: Label
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    bars: list[Mark]
    lines: list[Mark]
    dot: tuple[float, float] | None
    """A point to pick out, such as the move that a review is showing."""
    key: Mapping[str, Label]
    """The legend: what each style of mark means. If there are bars, their style is first."""
    columns: Sequence[Label]
    rows: Sequence[Sequence[object]]


class Axes:
    """Turns figures into positions in the picture.

    The whole numbers from `first` to `last` share its width equally. Upward, it runs from 0 to
    `top`.
    """

    def __init__(self, first: int, last: int, top: float) -> None:
        self._first = first
        self._last = last
        self._top = top
        self._width_of_each = (FRAME.right - FRAME.left) / (last - first + 1)

    def x(self, value: float) -> float:
        """How far across a value is. A whole number is in the middle of its share of the width."""
        return round(FRAME.left + (value - self._first + 0.5) * self._width_of_each, 1)

    def y(self, value: float) -> float:
        """How far down a value is."""
        return round(FRAME.bottom - value / self._top * (FRAME.bottom - FRAME.top), 1)

    def line(self, style: str, start: tuple[float, float], end: tuple[float, float]) -> Mark:
        """The mark between two points, each given as an (x, y) of figures."""
        return Mark(style, self.x(start[0]), self.y(start[1]), self.x(end[0]), self.y(end[1]))

    def x_ticks(self) -> list[Tick]:
        """Labels for the bottom: at most twelve whole numbers, so that they fit on a phone."""
        step = math.ceil(_round_step((self._last - self._first) / 11))
        return [Tick(self.x(n), str(n)) for n in range(self._first, self._last + 1, step)]

    def y_ticks(self, label: Callable[[float], Label]) -> list[Tick]:
        """Labels for the side: round figures from 0 to the top, each written by `label`."""
        step = _round_step(self._top / 5)
        steps = int(self._top / step + 0.001)  # so that a rounding error does not lose the top one
        return [Tick(self.y(n * step), label(n * step)) for n in range(steps + 1)]


def as_number(value: float) -> Message:
    """A label for an axis of scores, with only the decimals that it needs."""
    return Message("{number}").format(number=value)


def as_percent(share: float) -> Message:
    """A label for an axis that runs from 0 to 1."""
    return _("{number}%", number=share * 100)


def against_exact(
    title: Label,
    what: Label,
    first: int,
    seen: Sequence[int],
    exact: Sequence[float],
    top: float = 0,
) -> Chart:
    """Bars for how often each number came up, with a line across each at its exact chance.

    `seen` and `exact` have an item for each number from `first` up, and `what` names the numbers.
    To draw several charts on one scale, give each the highest of their peaks as `top`.
    """
    shares = _shares(seen)
    headroom = 1.05
    axes = Axes(first, first + len(seen) - 1, (top or peak(seen, exact)) * headroom)
    bars, lines, rows = [], [], []
    for index, times in enumerate(seen):
        number = first + index
        share, chance = shares[index], exact[index]
        bars.append(axes.line("simulated", (number - 0.4, share), (number + 0.4, 0)))
        lines.append(axes.line("exact", (number - 0.5, chance), (number + 0.5, chance)))
        rows.append((number, Figure(times, 0), _in_full(share), _in_full(chance)))
    return Chart(
        title=title,
        x_label=what,
        x_ticks=axes.x_ticks(),
        y_ticks=axes.y_ticks(as_percent),
        bars=bars,
        lines=lines,
        dot=None,
        key={"simulated": _("This run"), "exact": _("Exact")},
        columns=(what, _("Times"), _("This run"), _("Exact")),
        rows=rows,
    )


def peak(seen: Sequence[int], exact: Sequence[float]) -> float:
    """The highest point that `against_exact` would draw for these figures."""
    return max(*_shares(seen), *exact)


def _shares(seen: Sequence[int]) -> list[float]:
    total = max(sum(seen), 1)
    return [times / total for times in seen]


def _in_full(share: float) -> Message:
    return _("{number}%", number=Figure(share * 100, 3))


def _round_step(at_least: float) -> float:
    """The smallest of ... 0.2, 0.5, 1, 2, 5, 10, 20 ... that is big enough."""
    scale = 10.0 ** math.floor(math.log10(at_least or 1))
    for multiple in (1, 2, 5):
        if scale * multiple >= at_least * 0.999:  # allowing for a rounding error
            return scale * multiple
    return scale * 10
