"""Pontoon, as the pages see it."""

from app.games.offering import Offering
from app.games.pontoon.coach import how_to_win, play_on
from app.games.pontoon.coach.coach import PontoonCoach
from app.games.pontoon.lessons.activities import LESSONS
from app.games.pontoon.play.kind import PONTOON
from app.games.pontoon.play.options import PontoonRulesForm
from app.games.pontoon.play.review import describe
from app.games.pontoon.play.scene import IdlePontoonScene, PontoonScene
from app.tables.views.adapter import Adapter
from app.tables.views.review import Review, ToReview
from app.tables.views.scene import Scene, Showing
from parlour.pontoon.rules import Pontoon


class PontoonAdapter(Adapter):
    """Pontoon has house rules, and pages for How to win and for playing a puzzle out."""

    kind = PONTOON
    options = PontoonRulesForm
    blueprints = (how_to_win.blueprint, play_on.blueprint)

    def idle(self, rules: Pontoon) -> Scene:
        """The empty grid."""
        return IdlePontoonScene(rules)

    def scene(self, showing: Showing) -> Scene:
        """The grid and the total."""
        return PontoonScene(showing)

    def review(self, asked: ToReview) -> Review:
        """Who was winning after each move."""
        return describe(asked)


OFFERING = Offering(PontoonAdapter(), PontoonCoach(), LESSONS)
