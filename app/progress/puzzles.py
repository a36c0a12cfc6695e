"""One browser's answers to puzzles: its level at each game, the daily five and its streak."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

LEVELS = range(1, 6)
"""The daily five have one of each."""

_RIGHT_PER_LEVEL = 2
_TOP_STEP = len(LEVELS) * _RIGHT_PER_LEVEL
_REMEMBERED = 50


@dataclass(frozen=True)
class Answers:
    """Only a first answer counts. Days are `date.toordinal`'s."""

    tried: int = 0
    solved: int = 0
    steps: Mapping[str, int] = field(default_factory=dict)
    """For each game: up one for a right answer, and down one for a wrong one."""
    latest: Mapping[str, str] = field(default_factory=dict)
    """By the puzzle's address, oldest first. The daily five are apart from these."""

    day: int = 0
    daily: Mapping[str, tuple[str, bool]] = field(default_factory=dict)
    """By the puzzle's level, that day's answer and whether it was right."""
    run: int = 0
    """How many days in a row had all five answered, up to `run_day`."""
    run_day: int = 0

    def level(self, game: str) -> int:
        """How hard a game's puzzles have become."""
        return min(LEVELS[0] + self.steps.get(game, 0) // _RIGHT_PER_LEVEL, LEVELS[-1])

    def levels_due(self, game: str) -> range:
        """The levels for the next puzzle. Past the top they are mixed, or a trap would be sure."""
        level = self.level(game)
        return LEVELS[-3:] if self.steps.get(game) == _TOP_STEP else range(level, level + 1)

    def on_day(self, day: int) -> dict[int, tuple[str, bool]]:
        """The answers to a day's five, by level."""
        return {int(level): given for level, given in self.daily.items() if day == self.day}

    def streak(self, today: int) -> int:
        """The run of days, while today can still add to it."""
        return self.run if self.run_day >= today - 1 else 0

    def answering(self, game: str, address: str, answer: str, is_right: bool) -> "Answers":
        """After an answer to a puzzle that is not one of the daily five."""
        if address in self.latest:
            return self
        step = min(max(self.steps.get(game, 0) + (1 if is_right else -1), 0), _TOP_STEP)
        latest = dict([*self.latest.items(), (address, answer)][-_REMEMBERED:])
        return replace(self._counting(is_right), steps={**self.steps, game: step}, latest=latest)

    def answering_daily(self, day: int, level: int, answer: str, is_right: bool) -> "Answers":
        """After an answer to one of a day's five."""
        if level in self.on_day(day):
            return self
        daily = {**(self.daily if day == self.day else {}), str(level): (answer, is_right)}
        after = replace(self._counting(is_right), day=day, daily=daily)
        if len(daily) < len(LEVELS) or day <= self.run_day:  # a clock can be put back
            return after
        return replace(after, run=self.streak(day) + 1, run_day=day)

    def _counting(self, is_right: bool) -> "Answers":
        return replace(self, tried=self.tried + 1, solved=self.solved + is_right)
