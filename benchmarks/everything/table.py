"""What was measured, and which of it misses its mark."""

from collections.abc import Iterable
from typing import NamedTuple

SLOWEST_PAGE = 50
"""Milliseconds, at the usual size."""

_LONGEST_HOLD_UP = 100
_NOISE = 1.3  # two timings of the same work can differ by this much
_WORST = 5
_LINE = "{:2}{:50}{:>7}{:>7}{:>8} |{:>6}{:>8}{:>8}{:>7}{:>7}  {}"
_HEADINGS = "cold", "warm", "/ base", "job", "cold", "warm", "grew", "holds"


class Timing(NamedTuple):
    """Milliseconds of processor time: in a new process, and once it has done the like before."""

    cold: float
    warm: float
    holds_up: float | None = None
    """For a long job, the most of it that somebody else's move had to wait for."""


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
        slowest = max(self.usual.cold, self.usual.warm)
        if self.allowed and slowest > self.allowed:
            gaps[f"over {self.allowed} ms"] = slowest / self.allowed
        if self.larger and (self.larger.holds_up or 0) > _LONGEST_HOLD_UP:
            gaps["holds up a move"] = self.larger.holds_up / _LONGEST_HOLD_UP
        if self.larger and self.larger.warm > self.usual.warm * self.growth * _NOISE:
            gaps["outgrows its job"] = self.larger.warm / self.usual.warm / self.growth
        return gaps

    def __str__(self) -> str:
        usual, larger = self.usual, self.larger
        figures = [usual.cold, usual.warm, usual.warm / self.baseline]
        if larger:
            figures += [self.growth, larger.cold, larger.warm, larger.warm / usual.warm]
            figures += [larger.holds_up] if larger.holds_up else []
        cells = [f"{each:,.{0 if each >= 10 else 1 if each >= 1 else 2}f}" for each in figures]
        cells += [""] * (len(_HEADINGS) - len(cells))
        return _LINE.format("!" * bool(self.gaps), self.name, *cells, ", ".join(self.gaps)).rstrip()


def print_all(parts: Iterable[tuple[str, Iterable[Row]]]) -> None:
    """Print each part's rows as they come, and then the worst gaps again."""
    print("Milliseconds of processor time. On the right, for a job that is so many times as big.")
    print("The last column is how much of a long job somebody else's move had to wait for.")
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
