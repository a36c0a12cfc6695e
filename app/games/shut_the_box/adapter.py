"""Shut the Box, as the pages see it."""

from collections.abc import Mapping, Sequence
from typing import cast

from app.games.shut_the_box import advisor, lab, report, wall
from app.games.shut_the_box.coach import BoxCoach
from app.games.shut_the_box.kind import SHUT_THE_BOX
from app.games.shut_the_box.options import TableOptions
from app.games.shut_the_box.review import describe
from app.games.shut_the_box.scene import BoxScene, IdleBoxScene
from app.games.shut_the_box.sums import tray_for
from app.games.shut_the_box.together import TogetherGame
from app.games.shut_the_box.variant import Variant
from app.table.rounds import Round
from app.web.table.adapter import Adapter, names_in
from app.web.table.review import Review
from app.web.table.scene import Scene, Viewpoint
from parlour.shut_the_box.rules import BOX_COUNTS, SCORINGS, BoxGame


class BoxAdapter(Adapter):
    """Shut the Box has house rules, an advisor and a lab."""

    kind = SHUT_THE_BOX
    options = TableOptions
    blueprints = (advisor.blueprint, lab.blueprint, report.blueprint)
    report_page, columns = "report.page", report.COLUMNS
    tools = (("Advisor", "advisor.page"), ("Strategy lab", "lab.page"))
    coach = BoxCoach()

    def idle(self, rules: Variant) -> Scene:
        """The box with every number up."""
        return IdleBoxScene(rules.house)

    def scene(self, played: Round, seen_from: Viewpoint) -> Scene:
        """The box in use or, where each has their own, one of them or all."""
        names, practice = names_in(played), cast(Variant, played.rules).practice
        if isinstance(played.game, TogetherGame):
            return wall.scene_of(played.game, names, practice, seen_from)
        game = cast(BoxGame, played.game)
        flipped = next(iter(seen_from.pending.values()), frozenset())
        return BoxScene(tray_for(game, flipped), names, practice)

    def review(self, played: Round, step: int | None, seen_from: Viewpoint) -> Review:
        """What the dice gave, and what the choices cost."""
        return describe(played, names_in(played), step, seen_from)

    def figures(self, played: Round) -> Mapping[int, Sequence[object]]:
        """Each player's own sums and choices."""
        return report.figures(played)

    def usual_limits(self) -> Mapping[str, int]:
        """By the boxes and the scoring."""
        return {
            f"boxes={boxes}&scoring={name}": Variant(boxes, scoring=name).out_at()[0]
            for name, scoring in SCORINGS.items()
            for boxes in BOX_COUNTS
            if boxes <= scoring.most_boxes
        }
