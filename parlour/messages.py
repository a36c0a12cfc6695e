"""Text for players, kept as data until it is shown.

    _("Box {box} is already shut.", box=7)
    ngettext("{count} win", "{count} wins", 3)

These are gettext's usual names, so its tools find the text, but they translate nothing. They give
a `Message`, which holds a whole sentence and the values for its blanks. So the code that makes a
message need not know the reader's language, and `str(message)` is always English.

A module that imports `_` must not also use it as a throwaway name.
"""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct


class Message(Struct, frozen=True):
    """A sentence or a label, with named blanks."""

    text: str
    blanks: tuple[tuple[str, Any], ...] = ()
    plural: str | None = None
    """The text to use when the blank called `count` is not 1."""

    def __str__(self) -> str:
        return in_words(self) if self.blanks else self.text

    def format(self, **blanks: Any) -> "Message":
        """The same message, with more of its blanks filled."""
        return Message(self.text, self.blanks + tuple(blanks.items()), self.plural)


class Paragraph(Struct, frozen=True):
    """Whole sentences, one after another. With none, it counts as false."""

    sentences: tuple["Text", ...]

    def __str__(self) -> str:
        return in_words(self)

    def __bool__(self) -> bool:
        return bool(self.sentences)


class Listing(Struct, frozen=True):
    """Items to fill one blank, as in "1, 5 and 9". With none, it counts as false."""

    items: tuple[Any, ...]

    def __str__(self) -> str:
        return in_words(self)

    def __bool__(self) -> bool:
        return bool(self.items)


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


def in_words(value: Any, write: Callable[[Any], str] = str) -> str:
    """Write out a message, or anything that can fill a blank. Whole numbers get their commas.

    `write` is for the blanks' other values, such as names. For HTML, pass one that escapes them.
    """
    if isinstance(value, Message):
        blanks = dict(value.blanks)
        text = value.text if value.plural is None or blanks["count"] == 1 else value.plural
        for name, blank in blanks.items():
            if not isinstance(blank, float):  # which is left to its own format, as in {mean:,.1f}
                blanks[name] = in_words(blank, write)
        return text.format_map(blanks) if blanks else text
    if type(value) is int:
        return f"{value:,}"
    if isinstance(value, Paragraph):
        return " ".join([in_words(each, write) for each in value.sentences])
    if isinstance(value, Listing):
        words = [in_words(item, write) for item in value.items]
        if len(words) < 2:
            return "".join(words)
        return in_words(_("{others} and {last}", others=", ".join(words[:-1]), last=words[-1]))
    return write(value)
