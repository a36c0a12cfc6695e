"""What was measured, and which of it misses its mark."""

from collections.abc import Iterable
from typing import NamedTuple

SLOWEST_PAGE = 50
"""Milliseconds, at the usual size."""

_NOISE = 1.3  # two timings of the same work can differ by this much
_WORST = 5
_LINE = "{:2}{:50}{:>7}{:>7}{:>8} |{:>6}{:>8}{:>8}{:>7}  {}"
_HEADINGS = "cold", "warm", "/ base", "job", "cold", "warm", "grew"


class Timing(NamedTuple):
    """Milliseconds of processor time: in a new process, and once it has done the like before."""

    cold: float
    warm: float


class Row(NamedTuple):
    """One job at two sizes. `growth` is how many times as much there is to do at the larger."""

    name: str
    baseline: float
    usual: Timing
    larger: Timing | None = None
    growth: float = 10
    allowed: float | None = None
    """Milliseconds, at the usual size."""
    fault: str = ""

    @property
    def gaps(self) -> dict[str, float]:
        """Each way in which it misses, and by what factor."""
        gaps = {self.fault: _NOISE} if self.fault else {}
        if self.allowed and max(self.usual) > self.allowed:
            gaps[f"over {self.allowed} ms"] = max(self.usual) / self.allowed
        if self.larger and self.larger.warm > self.usual.warm * self.growth * _NOISE:
            gaps["outgrows its job"] = self.larger.warm / self.usual.warm / self.growth
        return gaps

    def __str__(self) -> str:
        figures = [*self.usual, self.usual.warm / self.baseline]
        if self.larger:
            figures += [self.growth, *self.larger, self.larger.warm / self.usual.warm]
        cells = [f"{each:,.{0 if each >= 10 else 1 if each >= 1 else 2}f}" for each in figures]
        cells += [""] * (7 - len(cells))
        return _LINE.format("!" * bool(self.gaps), self.name, *cells, ", ".join(self.gaps)).rstrip()


def print_all(parts: Iterable[tuple[str, Iterable[Row]]]) -> None:
    """Print each part's rows as they come, and then the worst gaps again."""
    print("Milliseconds of processor time. On the right, for a job that is so many times as big.")
    missing = []
    for name, rows in parts:
        print("\n" + _LINE.format("", name.upper(), *_HEADINGS, "").rstrip())
        for row in rows:
            print(row, flush=True)
            if row.gaps:
                missing.append(row)
    print(f"\n{len(missing)} miss their marks.")
    for row in sorted(missing, key=lambda row: -max(row.gaps.values()))[:_WORST]:
        print(row)
