"""Pontoon on the Get better pages."""

from collections.abc import Mapping, Sequence
from functools import cache

from flask import url_for

from app import effort
from app.games.pontoon import puzzle
from app.games.pontoon.kind import PONTOON
from app.progress.games import Figures
from app.text import percent
from app.web.table.coach import Breakdown, Coach, Principle, Puzzle, Report, Suggestion
from parlour.draws import Draws
from parlour.messages import _, listing, ngettext, paragraph
from parlour.pontoon import principles, puzzles
from parlour.pontoon.puzzles import LADDER, STRIDE
from parlour.pontoon.rules import LIMIT

_WINS_TO_MOVE_UP = 3


class PontoonCoach(Coach):
    """A person's Pontoon games are grouped by the strategy of the robot that they played."""

    position_fields = ("free", "total")

    def make(self, level: int, draws: Draws) -> Puzzle:
        """A position in which just one value wins."""
        return puzzle.PontoonPuzzle(puzzles.make(level, draws))

    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """Any position that can arise in a game, and that the player to move can win."""
        return puzzle.read(fields)

    def principles(self) -> Sequence[Principle]:
        """Advice that starts with a game's last move, and works backward."""
        is_cached = _principles.cache_info().currsize > 0
        return effort.run(_principles, heavy=not is_cached)

    def report(self, groups: Mapping[str, Figures]) -> Report:
        """Wins and losses against each robot, from the easiest to the hardest."""
        played = [strategy for strategy in PONTOON.computers if strategy in groups]
        rows = []
        for strategy in played:
            record = groups[strategy]
            rows.append((PONTOON.robot(strategy), record.wins, record.games - record.wins))
        summary = ngettext(
            "You have won {wins} of {count} game against the computer.",
            "You have won {wins} of {count} games against the computer.",
            sum(groups[strategy].games for strategy in played),
            wins=sum(groups[strategy].wins for strategy in played),
        )
        columns = (_("Against"), _("Won"), _("Lost"))
        breakdown = Breakdown(_("Your record against each computer"), columns, rows)
        hardest = played[-1]
        return Report(summary, breakdown, _suggestion(hardest, groups[hardest]))


def _suggestion(strategy: str, record: Figures) -> Suggestion | None:
    """What to try next, going by the record against the hardest robot played so far."""
    strategies = list(PONTOON.computers)
    robot = PONTOON.robot(strategy)
    if record.wins >= _WINS_TO_MOVE_UP and strategy != strategies[-1]:
        harder = strategies[strategies.index(strategy) + 1]
        beaten = ngettext(
            "You have beaten {robot} {count} time.",
            "You have beaten {robot} {count} times.",
            record.wins,
            robot=robot,
        )
        # The set-up form's fields for two new seats: this person's, and the robot's.
        own_seat = [("seat", ""), ("name", ""), ("player", "person")]
        robot_seat = [("seat", ""), ("name", ""), ("player", harder)]
        return Suggestion(
            paragraph(beaten, _("Try {robot}.", robot=PONTOON.robot(harder))),
            _("Play {robot}", robot=PONTOON.robot(harder)),
            url_for("setup.page", kind=PONTOON),
            form=own_seat + robot_seat,
        )
    losses = record.games - record.wins
    if losses > record.wins + 1:
        return Suggestion(
            _("{robot} has been beating you at Pontoon, but there is a trick to it.", robot=robot),
            _("Learn the trick"),
            url_for("better.how_to_win", kind=PONTOON),
        )
    return None


@cache
def _principles() -> list[Principle]:
    easy_robot = PONTOON.robot("easy")
    won_by_ladder, won_by_counting = principles.openings()
    return [
        Principle(
            _("Make {limit} whenever you can", limit=LIMIT),
            _("Then the other player cannot keep the total below {bust}.", bust=LIMIT + 1),
            _(
                "With five squares of each value, this alone beats {robot} in {chance} of games. "
                "Taking any safe square wins {chance_without}.",
                robot=easy_robot,
                chance=percent(principles.chance_to_win(principles.finishing)),
                chance_without=percent(principles.chance_to_win(principles.careless)),
            ),
        ),
        Principle(
            _("Climb the ladder: {totals}", totals=listing(LADDER)),
            _(
                "Once you have made one of these totals, answer each square with the one that "
                "adds up with it to {gap}. That takes you to the next.",
                gap=STRIDE,
            ),
            _(
                "On the same grid, this beats {robot} in {chance} of games.",
                robot=easy_robot,
                chance=percent(principles.chance_to_win(principles.climbing)),
            ),
        ),
        Principle(
            _("Count what is left"),
            _(
                "The ladder breaks when a value runs out. Before you step on it, check that the "
                "squares you will need are there. If the other player is on it, use up a value "
                "that they will need."
            ),
            _(
                "Against best play, opening with a {value} wins on {by_ladder} of all grids, "
                "but a first player who counts can win on {by_counting}.",
                value=LADDER[0],
                by_ladder=percent(won_by_ladder),
                by_counting=percent(won_by_counting),
            ),
        ),
    ]
