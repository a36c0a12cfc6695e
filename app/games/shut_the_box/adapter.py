"""Shut the Box, as the pages see it."""

from collections.abc import Mapping, Sequence

from app.games.shut_the_box import advisor, lab, report
from app.games.shut_the_box.coach import BoxCoach
from app.games.shut_the_box.kind import SCORING, SHUT_THE_BOX
from app.games.shut_the_box.lessons import LESSONS
from app.games.shut_the_box.options import SCORING_RULES, TableOptions
from app.games.shut_the_box.review import describe
from app.games.shut_the_box.scene import BoxScene, IdleBoxScene
from app.games.shut_the_box.variant import Variant
from app.games.shut_the_box.wall import WallScene
from app.games.shut_the_box.work import Work
from app.web.spreadsheets import Cell
from app.web.table.adapter import Adapter
from app.web.table.review import Review, ToReview
from app.web.table.scene import Scene, Showing, WallBoard
from parlour.messages import _
from parlour.shut_the_box.rules import BOX_COUNTS, SCORINGS


class BoxAdapter(Adapter):
    """Shut the Box has house rules, an advisor, a lab and a teacher's report."""

    kind = SHUT_THE_BOX
    options = TableOptions
    blueprints = (advisor.blueprint, lab.blueprint, report.blueprint)
    report_page = "report.page"
    columns = report.COLUMNS
    tools = ((_("Advisor for a real box"), "advisor.page"), (_("Strategy lab"), "lab.page"))
    coach = BoxCoach()
    lessons = LESSONS
    scoring_rules = SCORING_RULES
    """For its rules page."""

    def idle(self, rules: Variant) -> Scene:
        """The box with every number up."""
        return IdleBoxScene(rules.house)

    def scene(self, showing: Showing) -> Scene:
        """The box in use."""
        return BoxScene(showing)

    def wall(self, rules: Variant, boards: Sequence[WallBoard]) -> Scene:
        """Everyone's box, small."""
        return WallScene(rules.house, boards)

    def review(self, asked: ToReview) -> Review:
        """What the dice gave, and what the choices cost."""
        return describe(asked)

    def figures(self, work: Work) -> Sequence[Cell]:
        """A player's own sums and choices."""
        return report.figures(work)

    def usual_limits(self) -> Mapping[str, int]:
        """By the boxes and the scoring."""
        return {
            f"boxes={boxes}&scoring={name}": SCORING.out_at(Variant(boxes, scoring=name))[0]
            for name, scoring in SCORINGS.items()
            for boxes in BOX_COUNTS
            if boxes <= scoring.most_boxes
        }
