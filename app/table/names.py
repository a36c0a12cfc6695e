"""Players' names, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count

import regex

from app.errors import Malformed

LONGEST = 40
"""In characters as people count them: a family emoji is one, and so is a letter with accents."""

_MOST_CODE_POINTS = 400
_CHARACTER = regex.compile(r"\X")
# Controls, and the marks that would turn the text around a name backward.
_UNWANTED = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}--\s]", regex.VERSION1)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
# No script piles up more marks than this, and a taller pile would cover the names above it.
_PILE = regex.compile(r"(\p{M}{8})\p{M}+")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_DEFAULT = re.compile(
    r"(Player [0-9]+|(Easy|Tricky|Expert) Robot|(Easy|Medium|Perfect|Highest|Random) computer)"
    r"( \(\d+\))?"
)


def tidy(typed: str) -> str:
    """Trim a name and drop control characters. Nothing visible gives the empty string."""
    name = " ".join(_UNWANTED.sub("", typed).split())
    # The length comes first, because normalising takes time by the square of a run of accents.
    if len(name) > _MOST_CODE_POINTS or len(_CHARACTER.findall(name)) > LONGEST:
        raise Malformed(f"A name can have at most {LONGEST} characters.")
    name = unicodedata.normalize("NFC", _PILE.sub(r"\1", name))[:_MOST_CODE_POINTS]
    return name if _look(name) else ""


def unused_default(position: int, others: Iterable[str]) -> str:
    """The name of a person who gave none: by their position, or the next that is not taken."""
    taken = set(map(_look, others))
    defaults = (f"Player {number}" for number in count(position + 1))
    return next(name for name in defaults if _look(name) not in taken)


def is_default(name: str) -> bool:
    """Whether this is a name that Parlour gives, or once gave, to a seat left blank."""
    return bool(_DEFAULT.fullmatch(name))


def alike(name: str, other: str) -> bool:
    """Whether two names look the same."""
    return _look(name) == _look(other)


def distinct(name: str, others: Iterable[str]) -> str:
    """Number a name that looks like one of the others: Sam, Sam (2), Sam (3)."""
    taken = set(map(_look, others))
    candidates = chain([name], (_numbered(name, number) for number in count(2)))
    return next(candidate for candidate in candidates if _look(candidate) not in taken)


def in_sentence(name: str) -> str:
    """Fence off a right-to-left name, so that it cannot reorder the numbers beside it."""
    return name if name.isascii() or not _RIGHT_TO_LEFT.search(name) else f"\u2068{name}\u2069"


@lru_cache(maxsize=1024)  # 100 robots of one name each try all the numbers before theirs
def _numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    kept = _CHARACTER.findall(name[: _MOST_CODE_POINTS - len(suffix)])[: LONGEST - len(suffix)]
    return "".join(kept).rstrip() + suffix


@lru_cache(maxsize=1024)  # seating 100 players compares each name with all the others
def _look(name: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).casefold().strip()
