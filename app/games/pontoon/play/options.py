"""Pontoon's house rules as form fields, and in words."""

import re
from typing import Any, cast

from werkzeug.datastructures import MultiDict
from wtforms import Field

from app.common.errors import Malformed
from app.web.forms import Form, NumberField, OneOf
from parlour.messages import Message, _
from parlour.pontoon.rules import HIGHEST_VALUES, LIMITS, USUAL, Pontoon

PRESETS = (USUAL, Pontoon(10, 3), Pontoon(23, 4), Pontoon(31, 6))
"""The limits and values that are offered by name."""

WRONG_LIMIT = _("The limit must be a whole number from {lowest} to {highest}.")
WRONG_HIGHEST = _("The highest number must be a whole number from {lowest} to {highest}.")


def name_of(rules: Pontoon) -> Message:
    """What a limit and its values are called."""
    return _("To {limit}, with 1 to {highest}", limit=rules.limit, highest=rules.highest)


def in_a_few_words(rules: Pontoon) -> Message | None:
    """The house rules in use, if there are any."""
    if rules == USUAL:
        return None
    if rules.deal == "even":
        words = _("To {limit}, with 1 to {highest}, dealt evenly.")
    else:
        words = _("To {limit}, with 1 to {highest}.")
    return words.format(limit=rules.limit, highest=rules.highest)


def _key(rules: Pontoon) -> str:
    return f"{rules.limit}-{rules.highest}"


class _Preset(Field):
    """A limit and a highest value in one choice, such as "23-4"."""

    rules = USUAL

    @property
    def labels(self) -> dict[str, Message]:
        """The presets. A table's own numbers are offered too, so that it can keep them."""
        labels = {_key(rules): name_of(rules) for rules in (*PRESETS, self.rules)}
        usual = _("To {limit}, with 1 to {highest}, as usual")
        return labels | {_key(USUAL): usual.format(limit=USUAL.limit, highest=USUAL.highest)}

    def process_data(self, value: Pontoon) -> None:
        """Start from these rules."""
        self.rules, self.data = value, _key(value)

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Take the choice that was sent, if one was."""
        if not valuelist or not valuelist[0]:
            return
        numbers = re.fullmatch(r"(\d\d?)-(\d)", valuelist[0])
        wrong = ValueError(_("Choose one of the games that are listed."))
        if numbers is None:
            raise wrong
        try:
            self.process_data(Pontoon(int(numbers[1]), int(numbers[2])))
        except Malformed:
            raise wrong from None


class PontoonRulesForm(Form):
    """A game chosen by name, and fields whose numbers, if typed, are used in place of its own.

    `rules` are the ones to start from. `house` has the answer, once the form is validated.
    """

    preset = _Preset(cast(str, _("The limit and the numbers")))
    limit = NumberField(
        _("Limit: the highest safe total, 5 to 50"),
        WRONG_LIMIT,
        LIMITS[0],
        LIMITS[-1],
    )
    highest = NumberField(
        _("Highest number on a square, 2 to 9"),
        WRONG_HIGHEST,
        HIGHEST_VALUES[0],
        HIGHEST_VALUES[-1],
    )
    deal = OneOf(
        _("Dealing the squares"),
        {"random": _("At random, as usual"), "even": _("Evenly: about as many of each number")},
        _("The deal must be random or even."),
    )

    def __init__(
        self, formdata: "MultiDict[str, str] | None" = None, rules: Pontoon | None = None
    ) -> None:
        rules = rules or USUAL
        super().__init__(formdata, data={"preset": rules, "deal": rules.deal})
        # Numbers that were typed before the form was drawn give way to a game chosen since.
        preset, _space, typed = (formdata.get("drawn", "") if formdata else "").partition(" ")
        if preset and preset != self.preset.data and typed == self.drawn.partition(" ")[2]:
            self.limit.raw_data = self.highest.raw_data = []

    @property
    def drawn(self) -> str:
        """What the form shows, for a hidden field of this name."""
        return f"{self.preset.data} {self.limit.typed} {self.highest.typed}"

    def validate(self, extra_validators: Any = None) -> bool:
        """Check each field, and then that the limit suits the highest number."""
        if not super().validate(extra_validators):
            return False
        try:
            self._asked_for()
        except Malformed as refusal:
            self.limit.errors = [cast(str, refusal.message)]
            return False
        return True

    @property
    def house(self) -> Pontoon:
        """The rules asked for or, if they were refused, the usual ones."""
        try:
            return self._asked_for()
        except Malformed:
            return USUAL

    @property
    def data(self) -> dict[str, Any]:
        """The arguments for `Pontoon`, which knows nothing of presets."""
        return dict(vars(self.house))

    @property
    def is_unusual(self) -> bool:
        """Whether any house rule is changed or wrong, in which case the page unfolds them."""
        return bool(self.house != USUAL or self.errors or self.limit.typed or self.highest.typed)

    def _asked_for(self) -> Pontoon:
        named = self.preset.rules
        limit, highest = self.limit.data or named.limit, self.highest.data or named.highest
        return Pontoon(limit, highest, self.deal.data)
