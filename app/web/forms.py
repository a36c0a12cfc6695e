"""WTForms fields that read what people really type. `web/forms.html` draws them.

Labels and errors are `Message`s. WTForms only stores them until a template prints them, but its
type stubs ask for strings, hence the casts.
"""

from collections.abc import Callable, Mapping
from typing import Any, cast

import wtforms
from wtforms.validators import StopValidation

from app.common.errors import Refusal
from app.common.text import read_number, whole_number
from parlour.messages import Message


class Form(wtforms.Form):
    """A form with no CSRF field, because `CSRFProtect` checks every POST to the app."""

    @property
    def problems(self) -> dict[str, Any]:
        """The first error of each field that has one, by the field's id."""
        return {field.id: field.errors[0] for field in self if field.errors}


class NumberField(wtforms.IntegerField):
    """A whole number in a range, typed in any script. Left blank, it is its default.

    `wrong` is its error, which may have the blanks {lowest} and {highest}.
    """

    def __init__(
        self, label: Message | str, wrong: Message, lowest: int, highest: int, **options: Any
    ) -> None:
        super().__init__(cast(str, label), **options)
        self.wrong = wrong
        self.lowest = lowest
        self.highest = highest

    @property
    def typed(self) -> str:
        """What to show in the field: what was sent, or else the value that the form was given."""
        if self.raw_data:
            return str(self.raw_data[0])
        # A default is not shown, so that there is nothing to delete before typing.
        if self.object_data in (None, self.default) or callable(self.default):
            return ""
        return str(self.object_data)

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Read nothing yet: the form may still change the range to suit its other fields."""

    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        """Read the number, now that its range is settled."""
        if self.typed.strip():
            self.data = checked(read_number, self.typed, self.wrong, self.lowest, self.highest)


class OneOf(wtforms.Field):
    """One of the keys of `labels`, which are numbers or lower-case words. The first is the default.

    `wrong` is its error for anything else.
    """

    def __init__(
        self,
        label: Message | str,
        labels: Mapping[Any, Message | str],
        wrong: Message | str,
        **options: Any,
    ) -> None:
        super().__init__(cast(str, label), default=next(iter(labels)), **options)
        self.labels = labels
        self.wrong = wrong

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Take the option that was sent, in capitals or not."""
        typed = valuelist[0].strip().casefold() if valuelist else ""
        if not typed:
            return
        number = whole_number(typed)
        option = typed if number is None else number
        if option not in self.labels:
            raise ValueError(self.wrong)
        self.data = option


def field_error(message: Message | str) -> StopValidation:
    """What a validator raises to give its field an error."""
    return StopValidation(cast(str, message))


def checked(read: Callable[..., Any], *arguments: Any) -> Any:
    """Call `read(*arguments)` from a validator, and make any `Refusal` the field's error."""
    try:
        return read(*arguments)
    except Refusal as refusal:
        raise field_error(refusal.message) from None
