"""Text for players, kept as data until it is shown.

    _("Box {box} is already shut.", box=7)
    ngettext("{count} win", "{count} wins", 3)

These are gettext's usual names, so its tools find the text, but they translate nothing. They give
a `Message`, which holds a whole sentence and the values for its blanks. So the code that makes a
message need not know the reader's language. `str(message)` is always English, and a page writes
the message with the reader's `Writer`.

A module that imports `_` must not also use it as a throwaway name.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

# The stop may be inside the tags or the direction marks that fence off a name.
_FINAL_STOP = re.compile(r"\.(?:\u2069|</\w+>)*$")


class Message(Struct, frozen=True):
    """A sentence or a label, with named blanks."""

    text: str
    blanks: tuple[tuple[str, Any], ...] = ()
    plural: str | None = None
    """The text to use when the blank called `count` is not 1."""

    def __str__(self) -> str:
        return _ENGLISH.write(self) if self.blanks else self.text

    def format(self, **blanks: Any) -> "Message":
        """The same message, with more of its blanks filled."""
        return Message(self.text, self.blanks + tuple(blanks.items()), self.plural)


class Paragraph(Struct, frozen=True):
    """Whole sentences, one after another. With none, it counts as false."""

    sentences: tuple["Text", ...]

    def __str__(self) -> str:
        return _ENGLISH.write(self)

    def __bool__(self) -> bool:
        return bool(self.sentences)


class Listing(Struct, frozen=True):
    """Items to fill one blank, as in "1, 5 and 9". With none, it counts as false."""

    items: tuple[Any, ...]

    def __str__(self) -> str:
        return _ENGLISH.write(self)

    def __bool__(self) -> bool:
        return bool(self.items)


class Figure(Struct, frozen=True):
    """A number to be shown with just so many decimals."""

    value: float
    decimals: int
    is_signed: bool = False
    """Whether it has a plus sign when it is not negative."""

    def __str__(self) -> str:
        sign = "+" if self.is_signed else ""
        return f"{self.value:{sign}z,.{self.decimals}f}"


Text = Message | Paragraph
"""Anything that can be said to a player."""


def _(text: str, /, **blanks: Any) -> Message:
    """Mark text for translation, and fill its blanks."""
    return Message(text, tuple(blanks.items()))


def ngettext(singular: str, plural: str, count: int, /, **blanks: Any) -> Message:
    """Mark text that depends on a number, which fills the blank called `count`."""
    return Message(singular, (("count", count), *blanks.items()), plural)


def paragraph(*sentences: Text | None) -> Paragraph:
    """Put sentences together, leaving out any that are missing."""
    return Paragraph(tuple(sentence for sentence in sentences if sentence))


def listing(items: Iterable[Any]) -> Listing:
    """List numbers, names or messages."""
    return Listing(tuple(items))


class Writer:
    """Writes messages out in English. For another language, override the last four methods."""

    def write(self, value: Any, as_text: Callable[[Any], str] = str) -> str:
        """Write out a message, or anything that can fill a blank.

        `as_text` is for values such as names. For HTML, pass one that escapes them.
        """
        if isinstance(value, Message):
            if not value.blanks:
                return self.wording(value)
            blanks = {name: self.write(blank, as_text) for name, blank in value.blanks}
            wording = self.wording(value)
            for name, written in blanks.items():
                if "." in written and _FINAL_STOP.search(written):  # "Arjun P." needs no second
                    wording = wording.replace(f"{{{name}}}.", f"{{{name}}}")
            return wording.format_map(blanks)
        if type(value) is int or isinstance(value, float):
            return self.number(f"{value:,}" if type(value) is int else f"{value:,.12g}")
        if isinstance(value, Figure):
            return self.number(str(value))
        if isinstance(value, Paragraph):
            return " ".join([self.write(each, as_text) for each in value.sentences])
        if isinstance(value, Listing):
            return self.series([self.write(item, as_text) for item in value.items])
        return self.other(value, as_text)

    def wording(self, message: Message) -> str:
        """A message's text, with its blanks still to be filled."""
        if message.plural is None or dict(message.blanks)["count"] == 1:
            return message.text
        return message.plural

    def number(self, in_english: str) -> str:
        """A number, given as English writes it: 1,234.5."""
        return in_english

    def series(self, items: list[str]) -> str:
        """A list, as in "1, 5 and 9"."""
        return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)

    def other(self, value: Any, as_text: Callable[[Any], str]) -> str:
        """Anything else that fills a blank."""
        return as_text(value)


_ENGLISH = Writer()
