"""Reading numbers as people type them, and writing them as people say them."""

import re
import unicodedata
from datetime import date

from app.errors import Malformed
from parlour.messages import Message

# Commas and semicolons, in their Latin, Arabic and East Asian forms.
_SEPARATORS = re.compile(r"[\s,;+\u060c\u061b\u3001\uff0b\uff0c\uff1b\uff64]+")
_DIGIT_GROUPS = re.compile(r"\d{1,3}([ ,._'\u2019\u066c])\d{3}(\1\d{3})*")
_MOST_DIGITS = 40
_LONGEST_WORD = 1000


def plain(typed: str) -> str:
    """Fold wide and fancy characters into usual ones, unless it is too long to mean anything."""
    # Normalising takes time by the square of a run of accents.
    typed = typed.strip()
    return unicodedata.normalize("NFKC", typed).strip() if len(typed) <= _LONGEST_WORD else typed


def split_list(typed: str) -> list[str]:
    """Split a list typed with commas, spaces or semicolons, in brackets or not."""
    items = (plain(item).strip("[]()") for item in _SEPARATORS.split(typed))
    return [item for item in items if item]


def read_number(typed: str, wrong: Message, lowest: int, highest: int) -> int:
    """Read a whole number in any script, such as 20,000.

    `wrong` is the refusal for anything else. It may have the blanks {lowest} and {highest}.
    """
    digits = plain(typed)
    if grouped := _DIGIT_GROUPS.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if digits.isdecimal() and len(digits) <= _MOST_DIGITS and lowest <= int(digits) <= highest:
        return int(digits)
    raise Malformed(wrong.format(lowest=lowest, highest=highest))


def read_numbers(typed: str, wrong: Message, lowest: int, highest: int) -> list[int]:
    """Read a list of whole numbers."""
    return [read_number(item, wrong, lowest, highest) for item in split_list(typed)]


def must_be_a_number(name: str) -> Message:
    """The refusal for a setting or a command's option. Those are in English only."""
    return Message(name + " must be a whole number from {lowest} to {highest}.")


def count(number: int, noun: str, plural: str = "") -> str:
    """Put a number before its noun: "1 win", "2 wins"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ago(seconds: float) -> str:
    """Say roughly how long ago something was."""
    for unit, length in (("day", 24 * 60 * 60), ("hour", 60 * 60), ("minute", 60)):
        if seconds >= length:
            return f"{count(int(seconds // length), unit)} ago"
    return "just now"


def day(time: float) -> str:
    """The date of a time, in the server's time zone: "5 March 2027"."""
    then = date.fromtimestamp(time)
    return f"{then.day} {then:%B %Y}"


def ordinal(number: int) -> str:
    """A place in a ranking: "1st", "12th", "23rd"."""
    ending = (
        "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{ending}"


def percent(chance: float, decimals: int = 0) -> str:
    """Write a chance as a percentage that says 0% or 100% only when it is."""
    if chance <= 0:
        return "0%"
    if chance >= 1 - 1e-12:  # a sum of chances can fall a rounding error short of 1
        return "100%"
    step = 10**-decimals
    rounded = round(chance * 100, decimals)
    if rounded <= 0:
        return f"under {step:.{decimals}f}%"
    if rounded >= 100:
        return f"over {100 - step:.{decimals}f}%"
    return f"{rounded:.{decimals}f}%"
