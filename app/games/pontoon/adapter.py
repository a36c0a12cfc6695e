"""Pontoon, as the pages see it."""

from typing import cast

from app.games.pontoon.coach import PontoonCoach
from app.games.pontoon.kind import PONTOON
from app.games.pontoon.review import describe
from app.games.pontoon.scene import IdlePontoonScene, PontoonScene
from app.table.rounds import Round
from app.web.table.adapter import Adapter, names_in
from app.web.table.review import Review
from app.web.table.scene import Scene, Viewpoint
from parlour.pontoon.rules import Pontoon, PontoonGame


class PontoonAdapter(Adapter):
    """Pontoon has no options."""

    kind = PONTOON
    coach = PontoonCoach()

    def idle(self, rules: Pontoon) -> Scene:
        """The empty grid."""
        return IdlePontoonScene()

    def scene(self, played: Round, seen_from: Viewpoint) -> Scene:
        """The grid and the total."""
        return PontoonScene(cast(PontoonGame, played.game), names_in(played))

    def review(self, played: Round, step: int | None, seen_from: Viewpoint) -> Review:
        """Who was winning after each move."""
        return describe(played, names_in(played), step or 0)
