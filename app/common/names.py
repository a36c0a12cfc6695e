"""Players' names, in any script: tidying them, comparing them and putting them in sentences."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import regex
from markupsafe import Markup, escape

from app.common.errors import Malformed
from parlour.messages import Message, _

LONGEST = 40
"""In characters as people count them: a family emoji is one, and so is a letter with accents."""

YOU = _("You")

Label = str | Message
"""What a seat is called: a name that someone typed, or one of ours, which can be translated."""

_MOST_CODE_POINTS = 400
_CHARACTER = regex.compile(r"\X")
# Control characters, and the marks that would turn the text around a name backward.
_UNWANTED = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}--\s]", regex.VERSION1)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
_NOT_AN_ACCENT = regex.compile(r"[^\p{M}\s]")
# No script piles up more accents than this, and a taller pile would cover the names above it.
_PILE = regex.compile(r"(\p{M}{8})\p{M}+")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def tidy(typed: str) -> str | None:
    """Trim a name and drop its control characters. One with nothing to see is no name."""
    name = " ".join(_UNWANTED.sub("", typed).split())
    # The length is checked first, because normalising a long run of accents is very slow.
    if len(name) > _MOST_CODE_POINTS or len(_CHARACTER.findall(name)) > LONGEST:
        raise Malformed(_("A name can have at most {most} characters.", most=LONGEST))
    name = unicodedata.normalize("NFC", _PILE.sub(r"\1", name))[:_MOST_CODE_POINTS]
    return name if _NOT_AN_ACCENT.search(look(name)) else None


def label(name: str | None, robot: Message | None, number: int) -> Label:
    """What to call a seat with this name and number. `robot` is a computer's usual name."""
    if name:
        return name if number == 1 else f"{name} ({number})"
    if robot:
        return robot if number == 1 else _("{robot} ({number})", robot=robot, number=number)
    return _("Player {number}", number=number)


@lru_cache(maxsize=1024)  # seating 100 compares every pair of names, a fifth slower without it
def look(name: Label) -> str:
    """A key that is the same for names that look the same, whatever their case or width."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", str(name))).casefold().strip()


@dataclass(frozen=True, slots=True)
class _TypedName:
    text: str

    def __str__(self) -> str:
        # Fenced off, a right-to-left name cannot reorder the numbers beside it.
        is_plain = self.text.isascii() or not _RIGHT_TO_LEFT.search(self.text)
        return self.text if is_plain else f"\u2068{self.text}\u2069"

    def __html__(self) -> Markup:
        # So that a browser which translates the page leaves the name alone.
        return Markup(f'<span translate="no">{escape(str(self))}</span>')


def in_sentence(name: Label) -> object:
    """A name, ready to fill a blank in a message."""
    return _TypedName(name) if isinstance(name, str) else name
