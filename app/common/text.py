"""Reading numbers as people type them, and writing them as people say them."""

import re
import unicodedata
from datetime import date, timedelta
from typing import Literal, NamedTuple

from app.common.errors import Malformed
from parlour.messages import Figure, Message, _

CERTAIN = 1 - 1e-12
"""A chance this high counts as 1, because a sum of floats can fall a rounding error short."""

# Spaces, plus signs, commas and semicolons, in their Latin, Arabic and East Asian forms.
_SEPARATORS = re.compile(r"[\s,;+\u060c\u061b\u3001\uff0b\uff0c\uff1b\uff64]+")
# Digits in threes with the same mark between them, as in 1,000,000 or 1 000 000.
_DIGIT_GROUPS = re.compile(r"\d{1,3}(?P<mark>[ ,._'\u2019\u066c])\d{3}((?P=mark)\d{3})*")
_MOST_DIGITS = 40
_LONGEST_TO_NORMALISE = 1000

_Unit = Literal["day", "hour", "minute"]
_SECONDS_IN: dict[_Unit, int] = {"day": 86_400, "hour": 3600, "minute": 60}


def plain(typed: str) -> str:
    """Trim what was typed, and turn wide or decorated characters into the usual ones."""
    typed = typed.strip()
    if len(typed) > _LONGEST_TO_NORMALISE:
        # Nothing valid is this long, and normalising a long run of accents takes quadratic time.
        return typed
    return unicodedata.normalize("NFKC", typed).strip()


def split_list(typed: str) -> list[str]:
    """Split a list typed with commas, spaces or semicolons, in brackets or not."""
    items = (plain(item).strip("[]()") for item in _SEPARATORS.split(typed))
    return [item for item in items if item]


def whole_number(typed: str) -> int | None:
    """The whole number that was typed, in any script and perhaps as 20,000. Otherwise None."""
    digits = plain(typed)
    if grouped := _DIGIT_GROUPS.fullmatch(digits):
        digits = digits.replace(grouped["mark"], "")
    if digits.isdecimal() and len(digits) <= _MOST_DIGITS:
        return int(digits)
    return None


def read_number(typed: str, wrong: Message, lowest: int, highest: int) -> int:
    """Read a whole number that must lie in a range.

    Anything else raises `Malformed` with `wrong`, which may have the blanks {lowest} and {highest}.
    """
    number = whole_number(typed)
    if number is None or not lowest <= number <= highest:
        raise Malformed(wrong.format(lowest=lowest, highest=highest))
    return number


def read_numbers(typed: str, wrong: Message, lowest: int, highest: int) -> list[int]:
    """Read a list of whole numbers, each as `read_number` does."""
    return [read_number(item, wrong, lowest, highest) for item in split_list(typed)]


def must_be_a_number(name: str) -> Message:
    """The refusal for a setting or a command's option. Those are in English only."""
    return Message(name + " must be a whole number from {lowest} to {highest}.")


def count(number: int, noun: str, plural: str = "") -> str:
    """Write "1 table" or "2 tables" for a command. This is English only: pages use `ngettext`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


class TimeAgo(NamedTuple):
    """A time gone by, to be written in one unit."""

    length: timedelta
    unit: _Unit


def ago(seconds: float) -> Message:
    """How long ago something was. It is rounded down, as people count: Babel would round up."""
    for unit, size in _SECONDS_IN.items():
        if seconds >= size:
            whole = timedelta(seconds=seconds - seconds % size)
            return Message("{time}").format(time=TimeAgo(whole, unit))
    return _("just now")


class DayAndMonth(NamedTuple):
    """A date to be written without its year."""

    day: date


def short_day(day: date) -> Message:
    """A date where there is little room. A page writes it "5 Mar", since 05/03 can mean 3 May."""
    return Message("{date}").format(date=DayAndMonth(day))


def ordinal(number: int) -> Message:
    """A place in a ranking: "1st", "12th", "23rd"."""
    if number % 100 not in (11, 12, 13):
        if number % 10 == 1:
            return _("{number}st", number=number)
        if number % 10 == 2:
            return _("{number}nd", number=number)
        if number % 10 == 3:
            return _("{number}rd", number=number)
    return _("{number}th", number=number)


def percent(chance: float, decimals: int = 0) -> Message:
    """A chance as a percentage. Only the impossible is 0%, and only the certain is 100%."""
    if chance <= 0:
        return _("{number}%", number=0)
    if chance >= CERTAIN:
        return _("{number}%", number=100)
    smallest = 10**-decimals
    rounded = round(chance * 100, decimals)
    if rounded <= 0:
        return _("under {number}%", number=Figure(smallest, decimals))
    if rounded >= 100:
        return _("over {number}%", number=Figure(100 - smallest, decimals))
    return _("{number}%", number=Figure(rounded, decimals))
