"""Pontoon, as it is played at a table."""

from app.common.errors import Malformed
from app.games.pontoon.play.options import PontoonRulesForm
from app.games.pontoon.play.review import describe
from app.games.pontoon.play.scene import IdlePontoonScene, PontoonScene
from app.tables.model.kind import NO_SUCH_BUTTON, Button, Pending, Reply
from app.tables.views.adapter import Adapter
from app.tables.views.review import Review, ToReview
from app.tables.views.scene import Scene, Showing
from parlour.messages import _
from parlour.pontoon.players import PLAYERS
from parlour.pontoon.rules import Pontoon, PontoonGame, Take

_ROBOTS = {
    "easy": _("Easy Robot"),
    "medium": _("Tricky Robot"),
    "perfect": _("Expert Robot"),
}
_STYLES = {
    "easy": _("Random: it takes any square that is safe."),
    "medium": _("Medium: it thinks ahead half of the time."),
    "perfect": _("Perfect: it wins whenever that can be done."),
}
_HELPS = {"on": _("Show where I will land")}


class PontoonAdapter(Adapter):
    """Two players take squares from one grid, and a move can be taken back."""

    slug = "pontoon"
    title = _("Pontoon")
    rules = Pontoon
    seats = range(2, 3)
    computers = PLAYERS
    robot_names = _ROBOTS
    robot_styles = _STYLES
    helps = _HELPS
    stand_in = "medium"
    piece = "square"
    takes_back = True
    options = PontoonRulesForm

    def reply(self, game: PontoonGame, pending: Pending, button: Button) -> Reply:
        """A press takes a square."""
        if button.name != "square":
            raise Malformed(NO_SUCH_BUTTON)
        return Reply((Take(button.number),))

    def idle(self, rules: Pontoon) -> Scene:
        """The empty grid."""
        return IdlePontoonScene(rules)

    def scene(self, showing: Showing) -> Scene:
        """The grid and the total."""
        return PontoonScene(showing)

    def review(self, asked: ToReview) -> Review:
        """Who was winning after each move."""
        return describe(asked)


PONTOON = PontoonAdapter()
