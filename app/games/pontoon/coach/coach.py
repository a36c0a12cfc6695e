"""Pontoon on the Get better pages."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import url_for

from app.coach.model.games import Credit, Figures
from app.coach.views.coach import (
    Breakdown,
    Coach,
    GameSlip,
    Principle,
    ProgressReport,
    Puzzle,
    Suggestion,
)
from app.games.pontoon.adapter import PONTOON
from app.games.pontoon.coach import addresses, how_to_win, play_on, puzzle
from parlour.draws import Draws
from parlour.messages import _, ngettext, paragraph
from parlour.pontoon import puzzles
from parlour.pontoon.rules import USUAL, PontoonGame
from parlour.pontoon.solver import winning_squares

FRIEND = "friend"
"""The group of games against a person. Any other is named after a robot's strategy."""

_WINS_TO_MOVE_UP = 3


class PontoonCoach(Coach):
    """A person's Pontoon games are grouped by the robot that they played, or as against friends."""

    blueprints = (how_to_win.blueprint, play_on.blueprint)
    position_fields = addresses.FIELDS
    not_counted = _("Not counted: it had house rules, such as another limit or an even deal.")

    def make(self, level: int, draws: Draws) -> Puzzle:
        """A position in which just one value wins."""
        return puzzle.at_position(puzzles.make(level, draws))

    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """Any position that can arise in a game, and that the player to move can win."""
        return puzzle.read(fields)

    def credit(
        self, game: PontoonGame, player: int, strategies: Sequence[str | None]
    ) -> Credit | None:
        """Only games under the usual rules count toward progress."""
        if game.rules != USUAL:
            return None
        # `slips` looks through these later for the player's mistakes.
        moves = {
            "values": list(game.values),
            "taken": list(game.taken),
            "began": game.first == player,
        }
        return Credit(strategies[1 - player] or FRIEND, player in game.winners, detail=moves)

    def slip(self, position: PontoonGame, choice: int) -> GameSlip:
        """The choice is the value that was taken."""
        return GameSlip(puzzle.from_game(position), str(choice))

    def slips(self, group: str, detail: Any) -> Sequence[GameSlip]:
        """The moves with which the player let a win go."""
        game = PontoonGame(tuple(detail["values"]), first=0 if detail["began"] else 1)
        found = []
        for square in detail["taken"]:
            winning = winning_squares(game) if game.turn == 0 else []
            if winning and square not in winning:
                found.append(self.slip(game, game.values[square]))
            game = game.take(square)
        return found

    def principles(self) -> Sequence[Principle]:
        """Advice that starts with a game's last move, and works backward."""
        return how_to_win.principles()

    def report(self, groups: Mapping[str, Figures]) -> ProgressReport:
        """Wins and losses against each robot, from the easiest to the hardest, then friends."""
        robots = [strategy for strategy in PONTOON.computers if strategy in groups]
        records = [(PONTOON.robot(strategy), groups[strategy]) for strategy in robots]
        against_robots = against_friends = suggestion = None
        if robots:
            against_robots = ngettext(
                "You have won {wins} of {count} game against the computer.",
                "You have won {wins} of {count} games against the computer.",
                sum(groups[strategy].games for strategy in robots),
                wins=sum(groups[strategy].wins for strategy in robots),
            )
            suggestion = _suggestion(robots[-1], groups[robots[-1]])
        if FRIEND in groups:
            records.append((_("Friends"), groups[FRIEND]))
            against_friends = ngettext(
                "You have won {wins} of {count} game against friends.",
                "You have won {wins} of {count} games against friends.",
                groups[FRIEND].games,
                wins=groups[FRIEND].wins,
            )
        columns = (_("Against"), _("Won"), _("Lost"))
        rows = [(name, record.wins, record.games - record.wins) for name, record in records]
        breakdown = Breakdown(_("Your wins and losses"), columns, rows)
        return ProgressReport(paragraph(against_robots, against_friends), breakdown, suggestion)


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
            url_for("pontoon_advice.page"),
        )
    return None
