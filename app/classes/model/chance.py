"""Telling what a few answers show from what chance alone would do."""

from math import comb, sqrt
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.9)  # for an interval that holds the truth 80% of the time


class Share(Struct, frozen=True, array_like=True):
    """How many times something happened, out of the times that it could have."""

    times: int = 0
    out_of: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.times + other.times, self.out_of + other.out_of)

    def __sub__(self, part: "Share") -> "Share":
        return Share(self.times - part.times, self.out_of - part.out_of)

    @classmethod
    def once(cls, happened: bool) -> "Share":
        """One occasion."""
        return cls(int(happened), 1)

    @property
    def fraction(self) -> float:
        """From 0 to 1. With no occasions it is 0."""
        return self.times / self.out_of if self.out_of else 0

    def is_likely_under(self, rate: float) -> bool:
        """Whether the whole of the 80% Wilson interval lies below a rate."""
        return self.times < self.out_of * rate - self._margin(rate)

    def is_likely_over(self, rate: float) -> bool:
        """Whether the whole of the 80% Wilson interval lies above a rate."""
        return self.times > self.out_of * rate + self._margin(rate)

    def chance_at(self, rate: float) -> float:
        """The chance of this many times or more, if each occasion had that chance."""
        tries = self.out_of
        as_many = range(self.times, tries + 1)
        return sum(comb(tries, n) * rate**n * (1 - rate) ** (tries - n) for n in as_many)

    def chance_of_lead_over(self, other: "Share") -> float:
        """The chance of so great a lead, if the two had one rate. This is Fisher's exact test."""
        both = self + other
        as_many = range(self.times, min(self.out_of, both.times) + 1)
        ways = sum(comb(self.out_of, n) * comb(other.out_of, both.times - n) for n in as_many)
        return ways / comb(both.out_of, both.times)

    def _margin(self, rate: float) -> float:
        return _Z * sqrt(self.out_of * rate * (1 - rate))
