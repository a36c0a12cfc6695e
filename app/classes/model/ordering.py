"""Putting names in order, as a school's register has them."""

import re
from functools import cache

from pyuca import Collator

from app.common.names import Label

_NUMBER = re.compile(r"\d+")
# Unicode sorts Ґ and Ї as accented letters, but Ukrainian gives each its own place. So each is
# swapped for a letter that Unicode puts in that place.
_UKRAINIAN = str.maketrans("ҐґЇї", "\u0492\u0493\ua646\ua647")


def register_order(name: Label) -> tuple[int, ...]:
    """A sort key: Émile before Zoe, Pupil 2 before Pupil 10, and Ірина before Ярослав.

    This is Unicode's order for all languages at once, so Swedish Å is with A and not after Z.
    """
    text = _NUMBER.sub(_length_first, str(name)).translate(_UKRAINIAN)
    return tuple(_collator().sort_key(text))


def _length_first(number: re.Match[str]) -> str:
    digits = str(int(number[0]))
    return f"{len(digits):03}{digits}"


@cache  # reading Unicode's table takes a moment, and most visitors never need it
def _collator() -> Collator:
    return Collator()
