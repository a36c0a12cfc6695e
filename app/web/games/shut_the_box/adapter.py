"""Shut the Box, as the pages see it."""

from typing import cast

from app.games.kind import Pending
from app.games.shut_the_box.kind import SHUT_THE_BOX
from app.games.shut_the_box.rules import BoxGame
from app.games.shut_the_box.tray import Tray
from app.games.shut_the_box.variant import Variant
from app.table.rounds import Round
from app.web.games.shut_the_box import advisor, lab
from app.web.games.shut_the_box.options import TableOptions
from app.web.games.shut_the_box.review import describe
from app.web.games.shut_the_box.scene import BoxScene, IdleBoxScene
from app.web.table.adapter import Adapter, names_in
from app.web.table.review import Review
from app.web.table.scene import Scene


class BoxAdapter(Adapter):
    """Shut the Box has house rules, an advisor and a lab."""

    kind = SHUT_THE_BOX
    options = TableOptions
    blueprints = (advisor.blueprint, lab.blueprint)
    tools = (("Advisor", "advisor.page"), ("Strategy lab", "lab.page"))

    def idle(self, rules: Variant) -> Scene:
        """The box with every number up."""
        return IdleBoxScene(rules.house)

    def scene(self, played: Round, pending: Pending = frozenset()) -> Scene:
        """The boxes, flipped ones too, and the dice."""
        tray = Tray(cast(BoxGame, played.game), pending)
        return BoxScene(tray, names_in(played), cast(Variant, played.rules).practice)

    def review(self, played: Round, step: int) -> Review:
        """What the dice gave, and what the choices cost."""
        return describe(cast(BoxGame, played.game), names_in(played), step)
