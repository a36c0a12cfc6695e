"""Pontoon on the Get better pages."""

from collections.abc import Mapping, Sequence
from functools import cache

from flask import url_for

from app import effort
from app.games.pontoon import puzzle
from app.games.pontoon.kind import PONTOON
from app.games.pontoon.scene import BUST
from app.progress.games import Figures
from app.text import count, percent
from app.web.table.coach import Breakdown, Coach, Principle, Puzzle, Report, Suggestion
from parlour.draws import Draws
from parlour.messages import listing
from parlour.pontoon import principles, puzzles
from parlour.pontoon.puzzles import LADDER, STRIDE
from parlour.pontoon.rules import LIMIT

_WINS_TO_MOVE_UP = 3


class PontoonCoach(Coach):
    """Progress is the record against each computer."""

    def make(self, level: int, draws: Draws) -> Puzzle:
        """A position with one winning value."""
        return puzzle.PontoonPuzzle(puzzles.make(level, draws))

    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """Any position that can arise, and can be won."""
        return puzzle.read(fields)

    def principles(self) -> Sequence[Principle]:
        """From the last move backward."""
        return effort.run(_principles, heavy=not _principles.cache_info().currsize)

    def report(self, groups: Mapping[str, Figures]) -> Report:
        """Wins and losses, from the easiest computer to the hardest."""
        records = {name: groups[name] for name in PONTOON.computers if name in groups}
        wins = sum(figures.wins for figures in records.values())
        games = sum(figures.games for figures in records.values())
        rows = [
            (f"{PONTOON.robot(name)} ({name.capitalize()} strategy)", f.wins, f.games - f.wins)
            for name, f in records.items()
        ]
        return Report(
            [f"You have won {wins:,} of {count(games, 'game')} against the computer."],
            Breakdown("Your record against each computer", ("Against", "Won", "Lost"), rows),
            _suggestion(records),
        )


def _suggestion(records: Mapping[str, Figures]) -> Suggestion | None:
    *_, (hardest, record) = records.items()
    robot, levels = PONTOON.robot(hardest), list(PONTOON.computers)
    if record.wins >= _WINS_TO_MOVE_UP and hardest != levels[-1]:
        harder = levels[levels.index(hardest) + 1]
        return Suggestion(
            f"You have beaten {robot} {record.wins:,} times. "
            f"Try {PONTOON.robot(harder)}, which plays the {harder.capitalize()} strategy.",
            f"Play {PONTOON.robot(harder)}",
            url_for("setup.page", kind=PONTOON),
            [
                (field, value)
                for player in ("person", harder)
                for field, value in (("seat", ""), ("name", ""), ("player", player))
            ],
        )
    if record.games - record.wins > record.wins + 1:
        return Suggestion(
            f"{robot} has been beating you at Pontoon, but there is a trick to it.",
            "Learn the trick",
            url_for("better.how_to_win", kind=PONTOON),
        )
    return None


@cache
def _principles() -> list[Principle]:
    habits = principles.careless, principles.finishing, principles.climbing
    careless, finishing, climbing = (percent(principles.chance_to_win(each)) for each in habits)
    by_ladder, by_counting = map(percent, principles.openings())
    easy = PONTOON.robot("easy")
    return [
        Principle(
            f"Make {LIMIT} whenever you can",
            f"Then the other player cannot keep the total below {BUST}.",
            f"With five squares of each value, this alone beats {easy} (Easy strategy) in "
            f"{finishing} of games. Taking any safe square wins {careless}.",
        ),
        Principle(
            f"Climb the ladder: {listing(LADDER)}",
            f"Once you have made one of these totals, answer each square with the one that adds "
            f"up with it to {STRIDE}. That takes you to the next.",
            f"On the same grid, this beats {easy} in {climbing} of games.",
        ),
        Principle(
            "Count what is left",
            "The ladder breaks when a value runs out. Before you step on it, check that the "
            "squares you will need are there. If the other player is on it, use up a value "
            "that they will need.",
            f"Against best play, opening with a {LADDER[0]} wins on "
            f"{by_ladder} of all grids, but a first player who counts can win on {by_counting}.",
        ),
    ]
