"""Shut the Box, as a table sees it."""

from dataclasses import replace

from app.common.errors import Malformed
from app.games.shut_the_box.coach.progress import credit
from app.games.shut_the_box.play.sums import SumsTray, tray_for
from app.games.shut_the_box.play.variant import Variant, VariantForTotals
from app.games.shut_the_box.play.work import TurnWork, work_of
from app.tables.model.kind import NO_SUCH_BUTTON, Button, Kind, Pending, Reply, Scoring, Summary
from parlour.messages import _
from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import SEATS, BoxGame, Shut


def _reply(game: BoxGame, flipped: Pending, button: Button) -> Reply:
    tray = tray_for(game, flipped)
    if button.name == "box":
        return tray.flip(button.number)
    match button:
        case "action", "roll":
            return tray.roll()
        case "action", "roll-one":
            return tray.roll(dice=1)
        case "action", "stuck" if isinstance(tray, SumsTray):
            return tray.give_up()
    raise Malformed(NO_SUCH_BUTTON)


class BoxScoring(Scoring):
    """The lowest score wins."""

    best_score = _("Lowest score: {score}.")
    total_rule = _("The lowest total wins.")

    def rank(self, score: int) -> int:
        """Lower is better."""
        return score

    def own_board(self, rules: Variant, player: int) -> BoxGame:
        """A game in which only this player has a turn."""
        return rules.game_class.begun(rules.house, (player,))

    def stopped(self, board: BoxGame) -> BoxGame:
        """The open boxes are the score."""
        assert board.current
        return replace(board, finished=(board.current,), current=None, halted=True)

    def last_move(self, board: BoxGame, pending: Pending) -> Shut | None:
        """Flipped boxes count as shut if they make the roll."""
        return Shut(tuple(pending)) if pending and sum(pending) == board.to_make else None

    def for_a_total(self, rules: Variant) -> Variant:
        """Everyone has their turn."""
        return VariantForTotals(**vars(rules))

    def out_at(self, rules: Variant) -> tuple[int, int]:
        """Printed rules use the score of a turn that shuts nothing. By digits that is too long."""
        worst = rules.house.worst_score
        return min(worst, 1000), max(worst, 5000)


SCORING = BoxScoring()

SHUT_THE_BOX = Kind(
    slug="shut-the-box",
    title=_("Shut the Box"),
    rules=Variant,
    seats=SEATS,
    computers=PLAYERS,
    robot_names={
        "random": _("Easy Robot"),
        "highest": _("Tricky Robot"),
        "perfect": _("Expert Robot"),
    },
    stand_in="highest",
    piece="box",
    reply=_reply,
    scoring=SCORING,
    credit=credit,
    summary=Summary(TurnWork, work_of),
)
