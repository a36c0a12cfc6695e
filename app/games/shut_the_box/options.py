"""The house rules as form fields, for the set-up, the advisor and the lab."""

from app.errors import Malformed
from app.web.plumbing.forms import Form, OneOf, checked
from parlour.shut_the_box.rules import SCORINGS, ShutTheBox


class HouseRules(Form):
    """A field that is wrong keeps its usual value, so there are always rules to draw."""

    boxes = OneOf(
        "Boxes", {9: "9, as usual", 10: "10", 12: "12"}, "The number of boxes must be 9, 10 or 12."
    )
    one_die = OneOf(
        "Rolling one die",
        {
            "never": "Never, as usual",
            "high-shut": "By choice, once every box from 7 up is shut",
            "low-sum": "Always, once the open boxes total 6 or less",
        },
        "The one-die rule must be never, high-shut or low-sum.",
    )
    scoring = OneOf(
        "Scoring the boxes left open",
        {name: scoring.label for name, scoring in SCORINGS.items()},
        f"The scoring must be one of: {', '.join(SCORINGS)}.",
    )

    def validate_scoring(self, field: OneOf) -> None:
        """Refuse a scoring that does not go with the boxes."""
        checked(ShutTheBox, self.boxes.data, self.one_die.data, field.data)

    @property
    def house(self) -> ShutTheBox:
        """The rules asked for."""
        try:
            return ShutTheBox(self.boxes.data, self.one_die.data, self.scoring.data)
        except Malformed:
            return ShutTheBox(self.boxes.data, self.one_die.data)

    @property
    def is_unusual(self) -> bool:
        """Whether there is anything here to show."""
        fields = self.boxes, self.one_die, self.scoring
        return any(field.errors or field.data != field.default for field in fields)


class TableOptions(HouseRules):
    """The fields of a `Variant`."""

    practice = OneOf(
        "Arithmetic practice",
        {
            "": "None: mark the boxes that fit",
            "on": "Easier: find the boxes that make the total",
            "sums": "Harder: add up the dice too, and say when you can't go",
        },
        "The practice must be left empty, or be on or sums.",
    )
