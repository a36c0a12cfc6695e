"""The house rules as form fields, for the set-up page, the advisor and the lab."""

from functools import partial
from typing import Any

from wtforms import Field

from app.common.errors import Malformed
from app.games.shut_the_box.play.sums import ADDING, SUMS
from app.games.shut_the_box.play.variant import HOUSE_RULES
from app.web.forms import Form, OneOf, checked
from parlour.messages import _
from parlour.shut_the_box.rules import SCORINGS, ShutTheBox

SCORING_RULES = {
    "sum": _("Your score is the sum of the open boxes."),
    "count": _("Your score is the number of open boxes."),
    "digits": _("Your score is the open boxes read as one number, smallest first."),
}
HELPS = {ADDING: _("Add the dice for me"), SUMS: _("Let me do the sums")}


class BoxRulesForm(Form):
    """The options that change the odds.

    A field with an error keeps its default, so the page can still draw the boxes.
    """

    boxes = OneOf(
        _("Boxes"),
        {9: _("9, as usual"), 10: "10", 12: "12"},
        _("The number of boxes must be 9, 10 or 12."),
    )
    one_die = OneOf(
        _("Rolling one die"),
        {
            "never": _("Never, as usual"),
            "high-shut": _("By choice, once every box from 7 up is shut"),
            "low-sum": _("Always, once the open boxes total 6 or less"),
        },
        _("The one-die rule must be never, high-shut or low-sum."),
    )
    scoring = OneOf(
        _("Scoring the boxes left open"),
        {
            "sum": _("Add them up, as usual"),
            "count": _("Count them"),
            "digits": _("Read them as one number, so 1, 2 and 5 score 125"),
        },
        _("The scoring must be one of: {names}.", names=", ".join(SCORINGS)),
    )

    def validate_scoring(self, _field: OneOf) -> None:
        """Refuse a scoring that does not work with that many boxes."""
        checked(partial(ShutTheBox, **self._asked))

    @property
    def house_fields(self) -> list[Field]:
        """One for each house rule."""
        return [self[name] for name in HOUSE_RULES]

    @property
    def house(self) -> ShutTheBox:
        """The house rules asked for, with the usual scoring in place of one that was refused."""
        try:
            return ShutTheBox(**self._asked)
        except Malformed:
            return ShutTheBox(**{name: v for name, v in self._asked.items() if name != "scoring"})

    @property
    def is_unusual(self) -> bool:
        """Whether any house rule is changed or wrong, in which case the page unfolds them."""
        return any(field.errors or field.data != field.default for field in self.house_fields)

    @property
    def _asked(self) -> dict[str, Any]:
        return {field.short_name: field.data for field in self.house_fields}


class TableOptions(BoxRulesForm):
    """What the set-up page asks about Shut the Box: the house rules, and how much help to give."""

    practice = OneOf(
        _("Help with the sums"),
        {"": _("Each player has their own"), **HELPS},
        _("The practice must be left empty, or be on or sums."),
    )
