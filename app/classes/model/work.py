"""A summary of what a pupil has done: in one game, in a lesson, or added up for a class."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

_HARDEST = 3
_TRIES_WHEN_STUCK = 3


class HardTotal(NamedTuple):
    """A total that was missed at the first try, how often, and out of how many."""

    total: int
    missed: int
    met: int


class Work(Struct, frozen=True, omit_defaults=True):
    """These fields are stored under their own names.

    A *question* is whatever a game asks that has a right answer, such as a sum. Each is about a
    total, so that the report can say which totals need practice.
    """

    met: Mapping[int, int] = {}
    """How many questions were answered, for each total."""
    missed: Mapping[int, int] = {}
    """How many of those were not right first time."""
    gave_up: int = 0
    """In how many the pupil said that there was no answer, when there was one."""
    rolls: Mapping[int, int] = {}
    """How often two dice made each total."""
    wrong_tries: int = 0
    """At the question that is in front of the pupil now."""

    # The rest count only finished games.
    games: int = 0
    wins: int = 0
    score: int | None = None
    """The scores added up, in a game that has them."""
    given_away: float = 0
    run: int = 0
    """How many games in a row, up to the last, were won against the best robot with no hint."""
    best_run: int = 0

    @property
    def questions(self) -> int:
        """How many were answered."""
        return sum(self.met.values())

    @property
    def right(self) -> int:
        """How many were right first time."""
        return self.questions - sum(self.missed.values())

    @property
    def share_right(self) -> float | None:
        """From 0 to 1, once there has been a question."""
        return self.right / self.questions if self.met else None

    @property
    def is_stuck(self) -> bool:
        """Whether the pupil keeps getting one question wrong, which counts as only one miss."""
        return self.wrong_tries >= _TRIES_WHEN_STUCK

    @property
    def average(self) -> float | None:
        """The mean score."""
        return None if self.score is None else self.score / self.games

    @property
    def hardest(self) -> list[HardTotal]:
        """The few totals that were missed most often."""
        totals = [HardTotal(total, times, self.met[total]) for total, times in self.missed.items()]
        return sorted(totals, key=lambda each: (-each.missed, each.met, each.total))[:_HARDEST]

    def followed_by(self, game: "Work") -> "Work":
        """With the same pupil's next game, which may be unfinished."""
        is_broken = game.games and not game.run
        run = 0 if is_broken else self.run + game.run
        both, best_run = added_up([self, game]), max(self.best_run, run)
        return replace(both, run=run, best_run=best_run, wrong_tries=game.wrong_tries)


def added_up(works: Iterable[Work]) -> Work:
    """Several pupils' work as one. Runs of wins and wrong tries are each pupil's own."""
    works = list(works)
    scores = [work.score for work in works if work.score is not None]
    return Work(
        met=_tallied(work.met for work in works),
        missed=_tallied(work.missed for work in works),
        gave_up=sum(work.gave_up for work in works),
        rolls=_tallied(work.rolls for work in works),
        games=sum(work.games for work in works),
        wins=sum(work.wins for work in works),
        score=sum(scores) if scores else None,
        given_away=sum(work.given_away for work in works),
    )


def _tallied(counts: Iterable[Mapping[int, int]]) -> dict[int, int]:
    tally = Counter[int]()
    for each in counts:
        tally.update(each)
    return dict(tally)
