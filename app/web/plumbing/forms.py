"""WTForms, taught to read what people really type."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import wtforms

from app.errors import Refusal
from app.text import read_number
from parlour.messages import Message


class Form(wtforms.Form):
    """Fields and their validators. The CSRF token is checked for the whole app."""

    @property
    def problems(self) -> dict[str, str]:
        """What is wrong, by the id of each field."""
        return {field.id: field.errors[0] for field in self if field.errors}


class Number(wtforms.IntegerField):
    """A whole number in any script, called `what` in errors. Left blank, it is its default."""

    def __init__(
        self, label: str, what: Message, lowest: int, highest: int, **options: Any
    ) -> None:
        super().__init__(label, **options)
        self.what, self.lowest, self.highest = what, lowest, highest

    @property
    def typed(self) -> str:
        """What to show in the field."""
        if self.raw_data:
            return str(self.raw_data[0])
        return (
            ""
            if self.object_data in (None, self.default) or callable(self.default)
            else str(self.object_data)
        )

    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        """Read it only now, because its range can depend on other fields."""
        if self.typed.strip():
            self.data = checked(read_number, self.typed, self.what, self.lowest, self.highest)

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Leave the reading to `pre_validate`."""


class OneOf(wtforms.Field):
    """One of a few options, in any case. Left out, it is the first. `wrong` is its error."""

    def __init__(self, label: str, labels: dict[Any, str], wrong: str, **options: Any) -> None:
        super().__init__(label, default=next(iter(labels)), **options)
        self.labels, self._wrong = labels, wrong

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Take the option that was named."""
        if valuelist and (typed := valuelist[0].strip().casefold()):
            with suppress(Refusal):
                typed = read_number(typed, Message(self._wrong), 0, 10**9)
            if typed not in self.labels:
                raise ValueError(self._wrong)
            self.data = typed


def checked(read: Callable[..., Any], *arguments: Any) -> Any:
    """Call a reader in a validator, where its refusal is the field's error."""
    try:
        return read(*arguments)
    except Refusal as refusal:
        raise wtforms.validators.StopValidation(str(refusal)) from None
