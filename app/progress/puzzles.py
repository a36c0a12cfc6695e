"""One person's answers to puzzles: their level at each game, the daily five, and their streak."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

LEVELS = range(1, 6)
"""How hard a puzzle can be. The daily five have one of each."""

_STEPS_PER_LEVEL = 2
_TOP_STEP = len(LEVELS) * _STEPS_PER_LEVEL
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

    day: int = 0
    """The last day of whose five puzzles any was answered."""
    daily: Mapping[str, tuple[str, bool]] = field(default_factory=dict)
    """That day's answers, as JSON holds them. Read them with `on_day`."""
    run: int = 0
    """How many days in a row had all five answered, up to `run_day`."""
    run_day: int = 0
    """The last day that had all five answered."""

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
        if day != self.day:
            return {}
        return {int(level): DailyAnswer(*given) for level, given in self.daily.items()}

    def streak(self, today: int) -> int:
        """How many days in a row have had all five answered, or 0 once a day has been missed."""
        return self.run if self.run_day >= today - 1 else 0

    def with_answer(self, game: str, query: str, answer: str, is_right: bool) -> "Answers":
        """A copy that includes an answer to a puzzle that is not one of the daily five."""
        if query in self.latest:
            return self
        step = self.steps.get(game, 0)
        step = min(step + 1, _TOP_STEP) if is_right else max(step - 1, 0)
        latest = [*self.latest.items(), (query, answer)]
        return replace(
            self._with_one_more_tried(is_right),
            steps={**self.steps, game: step},
            latest=dict(latest[-_MOST_REMEMBERED:]),
        )

    def with_daily_answer(self, day: int, level: int, answer: str, is_right: bool) -> "Answers":
        """A copy that includes an answer to one of a day's five."""
        if level in self.on_day(day):
            return self
        daily = dict(self.daily) if day == self.day else {}
        daily[str(level)] = (answer, is_right)
        after = replace(self._with_one_more_tried(is_right), day=day, daily=daily)
        # If the server's clock is put back, a day that has been counted can come round again.
        if len(daily) == len(LEVELS) and day > self.run_day:
            return replace(after, run=self.streak(day) + 1, run_day=day)
        return after

    def _with_one_more_tried(self, is_right: bool) -> "Answers":
        solved = self.solved + 1 if is_right else self.solved
        return replace(self, tried=self.tried + 1, solved=solved)
