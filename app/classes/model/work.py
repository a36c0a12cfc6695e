"""A summary of what a pupil has done: in one game, in a lesson, or added up for a class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.classes.model.chance import Share

ANY_KIND = "any"
"""Among a pupil's `slips`, the latest of all kinds."""

_SLIPS_KEPT = 3
_MOST_HARD_TOTALS = 3
_BY_CHANCE = 0.05  # that any total at all is called hard, when all are alike


class HardTotal(NamedTuple):
    """A total, and how often it was missed at the first try."""

    total: int
    missed: Share


class Slip(Struct, frozen=True, array_like=True):
    """A wrong answer, with enough to draw it."""

    given: tuple[int, ...]
    """What the pupil had to work from, such as the dice."""
    choices: tuple[int, ...]
    """The numbers that they could choose from."""
    tried: tuple[int, ...]
    answer: tuple[int, ...]
    """What would have been right."""


class Work(Struct, frozen=True, omit_defaults=True):
    """These fields are stored under their own names. None grows with the length of a lesson.

    A *question* is whatever a game asks that has a right answer, such as a sum. Each is about a
    total, so that the report can say which totals need practice. A new field is counted in each
    `Activity.work_in`, and needs a line in `added_up`. Stored lessons are not counted again, so
    give it a default of None, as `score` has: a 0 would be reported as a fact.
    """

    met: Mapping[int, int] = {}
    """How many questions were answered, for each total."""
    missed: Mapping[int, int] = {}
    """How many of those were not right first time."""
    real: Share = Share()
    """How many were right first time, of those that took thought. Verdicts rest on these."""
    signs: Mapping[str, Share] = {}
    """Whatever else a game counts, to find a pattern in the mistakes."""
    slips: Mapping[str, tuple[Slip, ...]] = {}
    """The last few wrong answers that fit each pattern, by its name."""
    gave_up: int = 0
    """In how many questions the pupil said that there was no answer, when there was one."""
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
    def of_all(self) -> Share:
        """How many were right first time, of all the questions."""
        return Share(self.right, self.questions)

    @property
    def average(self) -> float | None:
        """The mean score."""
        return None if self.score is None else self.score / self.games

    @property
    def hard_totals(self) -> list[HardTotal]:
        """Those with a greater share of misses than the rest, and not by chance. Hardest first."""
        all_missed = Share(self.questions - self.right, self.questions)
        totals = [HardTotal(t, Share(times, self.met[t])) for t, times in self.missed.items()]
        hard = [
            each
            for each in totals
            if each.missed.chance_of_lead_over(all_missed - each.missed)
            < _BY_CHANCE / len(self.met)
        ]
        return sorted(hard, key=lambda each: -each.missed.fraction)[:_MOST_HARD_TOTALS]

    def sign(self, name: str) -> Share:
        """One of the `signs`, which may never have had an occasion."""
        return self.signs.get(name, Share())

    def followed_by(self, game: "Work") -> "Work":
        """With the same pupil's next game, which may be unfinished."""
        # A miss is enough, or walking away from a lost game would save a run of wins.
        is_broken = not game.run and (game.games or game.missed)
        run = 0 if is_broken else self.run + game.run
        both, best_run = added_up([self, game]), max(self.best_run, run)
        return replace(both, run=run, best_run=best_run, wrong_tries=game.wrong_tries)


ByLevel = Mapping[str, Work]
"""A pupil's work in a lesson, by the name of each activity that they played. The latest is last."""


def with_game(so_far: ByLevel, level: str, game: Work) -> ByLevel:
    """A lesson's work, with one more game."""
    others = {name: work for name, work in so_far.items() if name != level}
    return {**others, level: so_far.get(level, Work()).followed_by(game)}


def one_question(
    total: int, is_right: bool, real: Share, signs: Mapping[str, bool], slips: Mapping[str, Slip]
) -> Work:
    """The work of a single answer. `added_up` makes a game's of these."""
    return Work(
        met={total: 1},
        missed={} if is_right else {total: 1},
        real=real,
        signs={name: Share.once(happened) for name, happened in signs.items()},
        slips={name: (slip,) for name, slip in slips.items()},
    )


def added_up(works: Iterable[Work]) -> Work:
    """Several pieces of work as one, leaving out runs of wins and wrong tries."""
    works = list(works)
    scores = [work.score for work in works if work.score is not None]
    signs = defaultdict[str, Share](Share)
    slips = defaultdict[str, tuple[Slip, ...]](tuple)
    for work in works:
        for name, share in work.signs.items():
            signs[name] += share
        for name, latest in work.slips.items():
            slips[name] = (slips[name] + latest)[-_SLIPS_KEPT:]
    return Work(
        met=_tallied(work.met for work in works),
        missed=_tallied(work.missed for work in works),
        real=sum((work.real for work in works), Share()),
        signs=dict(signs),
        slips=dict(slips),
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
        for total, times in each.items():
            tally[total] += times
    return dict(tally)
