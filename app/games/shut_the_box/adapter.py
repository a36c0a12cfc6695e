"""Shut the Box, as the pages see it."""

from collections.abc import Mapping, Sequence

from app.games.offering import Offering
from app.games.shut_the_box.coach import advisor, lab
from app.games.shut_the_box.coach.coach import BoxCoach
from app.games.shut_the_box.lessons.activities import LESSONS
from app.games.shut_the_box.play.columns import COLUMNS, figures
from app.games.shut_the_box.play.kind import SCORING, SHUT_THE_BOX
from app.games.shut_the_box.play.options import SCORING_RULES, TableOptions
from app.games.shut_the_box.play.review import describe
from app.games.shut_the_box.play.scene import BoxScene, IdleBoxScene
from app.games.shut_the_box.play.variant import Variant
from app.games.shut_the_box.play.work import TurnWork
from app.tables.views.adapter import Adapter
from app.tables.views.review import Review, ToReview
from app.tables.views.scene import Scene, Showing
from app.web.spreadsheets import Cell
from parlour.shut_the_box.rules import BOX_COUNTS, SCORINGS


class BoxAdapter(Adapter):
    """Shut the Box has house rules, an advisor and a lab."""

    kind = SHUT_THE_BOX
    options = TableOptions
    blueprints = (advisor.blueprint, lab.blueprint)
    columns = COLUMNS
    scoring_rules = SCORING_RULES
    """For its rules page."""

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
            f"boxes={boxes}&scoring={name}": SCORING.out_at(Variant(boxes, scoring=name))[0]
            for name, scoring in SCORINGS.items()
            for boxes in BOX_COUNTS
            if boxes <= scoring.most_boxes
        }


OFFERING = Offering(BoxAdapter(), BoxCoach(), LESSONS)
