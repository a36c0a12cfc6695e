"""Reading a form's fields, and collecting what is wrong with them."""

from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.datastructures import MultiDict

from app.errors import Refusal
from app.games.shut_the_box.rules import ShutTheBox
from app.text import read_number


class Fields:
    """What was typed, and an error for each field that has one, under the field's id."""

    def __init__(self, typed: "MultiDict[str, str]") -> None:
        self.typed = typed
        self.errors: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        return self.typed.get(name, "")

    @contextmanager
    def checking(self, field_id: str, prefix: str = "") -> Iterator[None]:
        """Turn a refusal into an error beside a field."""
        try:
            yield
        except Refusal as refusal:
            self.errors[field_id] = f"{prefix}{refusal}"

    def number(
        self, name: str, what: str, lowest: int, highest: int, blank: int | None = None
    ) -> int | None:
        """A field's number; `blank` if it is empty, and None if it is wrong."""
        if not self[name].strip():
            return blank
        with self.checking(name):
            return read_number(self[name], what, lowest, highest)
        return None


def read_house_rules(fields: Fields) -> ShutTheBox:
    """The house rules that a form asks for, or the usual ones if it asks wrongly."""
    usual = ShutTheBox()
    boxes = fields.number("boxes", "The number of boxes", 9, 12) or usual.boxes
    with fields.checking("house-rules"):
        return ShutTheBox(boxes, fields["one_die"] or usual.one_die)
    return usual
