"""One person's answers to puzzles: their level at each game, the daily five, and their streak."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from app.coach.model.mistakes import MOST_KEPT, KeptMistake, Misplay, Mistakes, with_misplays

LEVELS = range(1, 6)
"""How hard a puzzle can be. The daily five have one of each."""

_STEPS_PER_LEVEL = 2
_TOP_STEP = len(LEVELS) * _STEPS_PER_LEVEL
# A level has only so many puzzles, so after this many others one may be asked afresh.
_MOST_REMEMBERED = 50


class DailyAnswer(NamedTuple):
    """What a person answered to one of the daily five."""

    answer: str
    is_right: bool


@dataclass(frozen=True)
class Answers:
    """Everything that is kept about a person's puzzles. Only the first answer to each counts.

    It is stored as JSON under these field names. A day is a number from `date.toordinal`.
    """

    tried: int = 0
    solved: int = 0
    steps: Mapping[str, int] = field(default_factory=dict)
    """Sets each game's level. It goes up one for a right answer, and down one for a wrong one."""
    latest: Mapping[str, str] = field(default_factory=dict)
    """Recent answers by `Puzzle.query`, oldest first. The daily five are not among them."""
    missed: Sequence[str] = ()
    """Those of `latest` that were wrong."""

    days: Mapping[str, Mapping[str, tuple[str, bool]]] = field(default_factory=dict)
    """Answers to the daily five by day and level, as JSON holds them. Read them with `on_day`."""
    runs: Sequence[tuple[int, int]] = ()
    """The first and last day of each unbroken run of days that count, oldest first."""

    mistakes: Mistakes = field(default_factory=dict)
    judged_until: int = 0
    """How format 3 marked the games that it had judged. Only `Record.from_stored` reads it."""

    @classmethod
    def from_json(
        cls, day: int = 0, daily: Any = None, run: int = 0, run_day: int = 0, **stored: Any
    ) -> "Answers":
        """Read what was stored. The named arguments are format 2's: one day, and one run."""
        if daily:
            stored["days"] = {str(day): daily}
        if run:
            stored["runs"] = [(run_day - run + 1, run_day)]
        mistakes = stored.pop("mistakes", {})
        # Before format 4, a wrong answer was marked only by becoming a mistake.
        stored.setdefault("missed", [each for each in stored.get("latest", ()) if each in mistakes])
        return cls(**stored, mistakes={query: KeptMistake(*mistakes[query]) for query in mistakes})

    @property
    def is_nearly_full(self) -> bool:
        """Whether it is time to say that only so many mistakes and days are kept."""
        return max(len(self.mistakes), len(self.days)) >= 0.9 * MOST_KEPT

    def level(self, game: str) -> int:
        """How hard a game's puzzles have become for this person."""
        level = LEVELS[0] + self.steps.get(game, 0) // _STEPS_PER_LEVEL
        return min(level, LEVELS[-1])

    def levels_due(self, game: str) -> range:
        """The levels from which to pick the next puzzle."""
        if self.steps.get(game) == _TOP_STEP:
            # At the top level the obvious move is always wrong, which a player would soon notice.
            return LEVELS[-3:]
        level = self.level(game)
        return range(level, level + 1)

    def on_day(self, day: int) -> dict[int, DailyAnswer]:
        """The answers so far to a day's five, by level."""
        answered = self.days.get(str(day), {})
        return {int(level): DailyAnswer(*given) for level, given in answered.items()}

    def streak(self, today: int) -> int:
        """How many days in a row count, or 0 if the run ended before yesterday."""
        lengths = [last - first + 1 for first, last in self.runs if last >= today - 1]
        return max(lengths, default=0)

    def streak_at_stake(self, today: int) -> int:
        """The length of a run that lacks only yesterday's five, which still count, or else 0."""
        return sum(last - first + 1 for first, last in self.runs if last == today - 2)

    def with_mistake(self, query: str, answer: str, today: int) -> "Answers":
        """A copy in which a missed puzzle is due to come back."""
        mistakes = with_misplays(self.mistakes, [Misplay(today, query, answer)])
        return replace(self, mistakes=mistakes)

    def with_answer(self, game: str, query: str, answer: str, is_right: bool) -> "Answers":
        """A copy that includes an answer to a puzzle that is not one of the daily five."""
        if query in self.latest:
            return self
        step = self.steps.get(game, 0)
        step = min(step + 1, _TOP_STEP) if is_right else max(step - 1, 0)
        latest = dict([*self.latest.items(), (query, answer)][-_MOST_REMEMBERED:])
        missed = self.missed if is_right else [*self.missed, query]
        return replace(
            self._with_one_more_tried(is_right),
            steps={**self.steps, game: step},
            latest=latest,
            missed=[each for each in missed if each in latest],
        )

    def with_daily_answer(
        self, day: int, level: int, answer: str, is_right: bool, today: int
    ) -> "Answers":
        """A copy that includes an answer to one of a day's five.

        The day counts toward the streak if this finishes it, on that day or the next.
        """
        if level in self.on_day(day):
            return self
        days = dict(self.days)
        answered = {**days.pop(str(day), {}), str(level): (answer, is_right)}
        days[str(day)] = answered  # now the last, so that it is the last to be forgotten
        days = dict(list(days.items())[-MOST_KEPT:])
        counts = len(answered) == len(LEVELS) and day >= today - 1
        runs = _joined([*self.runs, (day, day)]) if counts else self.runs
        return replace(self._with_one_more_tried(is_right), days=days, runs=runs)

    def merged(self, other: "Answers", today: int) -> "Answers":
        """With all of `other` too. A puzzle that both answered counts once, as it is here."""
        repeats = [query not in other.missed for query in other.latest if query in self.latest]
        days, runs = dict(self.days), [*self.runs, *other.runs]
        for day, theirs in other.days.items():
            ours = self.days.get(day, {})
            repeats += [is_right for level, (_, is_right) in theirs.items() if level in ours]
            days[day] = {**theirs, **ours}
            is_finished_only_now = max(len(ours), len(theirs)) < len(days[day]) == len(LEVELS)
            if is_finished_only_now and int(day) >= today - 1:
                runs.append((int(day), int(day)))
        return Answers(
            tried=self.tried + other.tried - len(repeats),
            solved=max(self.solved + other.solved - sum(repeats), self.solved),
            steps={
                game: max(self.steps.get(game, 0), other.steps.get(game, 0))
                for game in {**self.steps, **other.steps}
            },
            latest={**other.latest, **self.latest},
            missed=[*(query for query in other.missed if query not in self.latest), *self.missed],
            days=days,
            runs=_joined(runs),
            mistakes={**other.mistakes, **self.mistakes},
        )

    def _with_one_more_tried(self, is_right: bool) -> "Answers":
        solved = self.solved + 1 if is_right else self.solved
        return replace(self, tried=self.tried + 1, solved=solved)


def _joined(runs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The runs, with any that touch or overlap made into one."""
    joined: list[tuple[int, int]] = []
    for first, last in sorted(runs, key=lambda run: run[0]):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined
