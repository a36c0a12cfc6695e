"""A match: a series of rounds. Where it stands follows from a balance and the latest outcome."""

from collections.abc import Set
from typing import Literal, NamedTuple

from parlour.game import Outcome

MOST_ROUNDS = 100

Format = Literal["single", "wins", "rounds", "out"]


class Plan(NamedTuple):
    """One game; or first to `target` wins, lowest total over that many rounds, or out at it."""

    format: Format = "single"
    target: int = 1

    @property
    def is_by_total(self) -> bool:
        """Whether every score counts."""
        return self.format in ("rounds", "out")


class Field(NamedTuple):
    """The places in a match: how many, those that have left, and those that missed a round."""

    size: int
    left: Set[int]
    late: Set[int]


class Standing(NamedTuple):
    """Where a match stands. Players are places in its rounds."""

    totals: tuple[int, ...]
    """Points, or under "wins", rounds won."""
    out: frozenset[int]
    contenders: frozenset[int]
    """Those who can still be champion."""
    leaders: tuple[int, ...]
    is_over: bool

    @property
    def champions(self) -> tuple[int, ...]:
        """The leaders, once it is over."""
        return self.leaders if self.is_over else ()


class Match(NamedTuple):
    """A match as one of its rounds begins."""

    plan: Plan
    first_game: int
    """The number of the game that it began with, which tells it from the table's others."""
    order: tuple[int, ...]
    """As it was drawn, but turned so that this round's first player is first."""
    round: int = 1
    totals: tuple[int, ...] = ()
    out: tuple[int, ...] = ()

    def standing(self, field: Field, outcome: Outcome | None) -> Standing:
        """Where it stands, with this round's outcome if it has one."""
        (format_, target), places = self.plan, range(field.size)
        totals = [*self.totals, *[0] * (field.size - len(self.totals))]
        if outcome:
            gains = outcome.scores if self.plan.is_by_total else dict.fromkeys(outcome.winners, 1)
            totals = [total + gains.get(place, 0) for place, total in enumerate(totals)]
        out = frozenset(p for p in places if format_ == "out" and totals[p] >= target)
        began = frozenset(places).difference(field.left, field.late, self.out)
        contenders = began - out

        # If all that were left have just gone out, the least bad of them wins.
        running = contenders or began
        best = (max if format_ == "wins" else min)((totals[p] for p in running), default=0)
        leaders = tuple(sorted(place for place in running if totals[place] == best))
        had_company = field.size - len(field.late) > 1
        if format_ == "rounds":
            decided = self.round >= target
        else:
            decided = (format_ == "wins" and best >= target) or (
                had_company and len(contenders) == 1
            )
        is_over = outcome is not None and (decided or not contenders)
        return Standing(tuple(totals), out, contenders, leaders, is_over)

    def following(self, field: Field, standing: Standing) -> "Match":
        """The match as its next round begins, with the first player one place further on."""
        order = (*self.order[1:], self.order[0], *range(len(self.order), field.size))
        gone = standing.out | field.left
        first = next(nth for nth, place in enumerate(order) if place not in gone)
        turned = order[first:] + order[:first]
        return Match(
            self.plan,
            self.first_game,
            turned,
            self.round + 1,
            standing.totals,
            tuple(sorted(standing.out)),
        )

    def playing(self, field: Field) -> list[int]:
        """Who plays this round, in order."""
        order = (*self.order, *range(len(self.order), field.size))
        return [place for place in order if place not in self.out and place not in field.left]
