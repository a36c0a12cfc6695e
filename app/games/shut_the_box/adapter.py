"""Shut the Box, as it is played at a table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.common.errors import Malformed
from app.games.shut_the_box.play.columns import COLUMNS, figures
from app.games.shut_the_box.play.options import HELPS, SCORING_RULES, TableOptions
from app.games.shut_the_box.play.review import describe
from app.games.shut_the_box.play.scene import BoxScene, IdleBoxScene
from app.games.shut_the_box.play.sums import SumsTray, tray_for
from app.games.shut_the_box.play.variant import RoundRules, Variant
from app.games.shut_the_box.play.work import TurnWork, work_of
from app.tables.model.kind import NO_SUCH_BUTTON, Button, Pending, Reply, Summary
from app.tables.views.adapter import Adapter
from app.tables.views.review import Review, ToReview
from app.tables.views.scene import Scene, Showing
from app.web.spreadsheets import Cell
from parlour.messages import Message, _, ngettext
from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import BOX_COUNTS, SCORINGS, SEATS, BoxGame, Shut

_ROBOTS = {
    "random": _("Easy Robot"),
    "highest": _("Tricky Robot"),
    "perfect": _("Expert Robot"),
}
_STYLES = {
    "random": _("Random: it shuts any boxes that fit."),
    "highest": _("Highest: it shuts the biggest box that it can."),
    "perfect": _("Perfect: it works out the odds of every move."),
}
_LADDER = {strategy: PLAYERS[strategy] for strategy in _ROBOTS}


class BoxAdapter(Adapter):
    """Each player has one turn at the box, and the lowest score wins."""

    slug = "shut-the-box"
    title = _("Shut the Box")
    rules = Variant
    seats = SEATS
    computers = _LADDER
    robot_names = _ROBOTS
    robot_styles = _STYLES
    helps = HELPS
    stand_in = "highest"
    piece = "box"
    summary = Summary(TurnWork, work_of)
    has_scores = True
    best_score = _("Lowest score: {score}.")
    total_rule = _("The lowest total wins.")
    options = TableOptions
    columns = COLUMNS
    scoring_rules = SCORING_RULES
    """For its rules page."""

    def reply(self, game: BoxGame, pending: Pending, button: Button) -> Reply:
        """Flipped boxes are pending until Roll makes them one move."""
        tray = tray_for(game, pending)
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

    def own_board(self, rules: RoundRules, player: int) -> BoxGame:
        """A game in which only this player has a turn."""
        return rules.with_help(BoxGame.begun(rules.variant.house, (player,)))

    def stopped(self, board: BoxGame) -> BoxGame:
        """The open boxes are the score."""
        assert board.current
        return replace(board, finished=(board.current,), current=None, halted=True)

    def last_move(self, board: BoxGame, pending: Pending) -> Shut | None:
        """Flipped boxes count as shut if they make the roll."""
        return Shut(tuple(pending)) if pending and sum(pending) == board.to_make else None

    def for_round(self, rules: Variant, helps: tuple[str, ...], for_total: bool) -> RoundRules:
        """For a total, everyone has their turn."""
        return RoundRules(rules, helps, everyone_plays=for_total)

    def house_of(self, rules: Variant) -> dict[str, object]:
        """Help makes no difference to the odds."""
        return dict(vars(rules.house))

    def triumphs(self, count: int) -> Message:
        """A score of 0 is a shut box."""
        return ngettext("{count} shut box", "{count} shut boxes", count)

    def out_at(self, rules: Variant) -> tuple[int, int]:
        """Printed rules use the score of a turn that shuts nothing. By digits that is too long."""
        worst = rules.house.worst_score
        return min(worst, 1000), max(worst, 5000)

    def idle(self, rules: Variant) -> Scene:
        """The box with every number up."""
        return IdleBoxScene(rules.house)

    def scene(self, showing: Showing) -> Scene:
        """The box in use."""
        return BoxScene(showing)

    def review(self, asked: ToReview) -> Review:
        """What the dice gave, and what the choices cost."""
        return describe(asked)

    def figures(self, work: TurnWork) -> Sequence[Cell]:
        """A player's own sums and choices."""
        return figures(work)

    def usual_limits(self) -> Mapping[str, int]:
        """By the boxes and the scoring."""
        return {
            f"boxes={boxes}&scoring={name}": self.out_at(Variant(boxes, scoring=name))[0]
            for name, scoring in SCORINGS.items()
            for boxes in BOX_COUNTS
            if boxes <= scoring.most_boxes
        }


SHUT_THE_BOX = BoxAdapter()
