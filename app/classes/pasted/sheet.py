"""Guessing which rows of a pasted register are pupils, and which columns are their names."""

from collections.abc import Sequence
from typing import NamedTuple

from app.classes.pasted import cells, headings, notes
from app.classes.pasted.headings import Holds
from app.common.errors import Malformed
from parlour.messages import _

Rows = Sequence[Sequence[str]]

_MOST_TITLE_ROWS = 15
_MOST_PLAIN_WORDS = 5


class Selection(NamedTuple):
    """What to take from a sheet. Rows and columns count from 0."""

    rows: frozenset[int]
    columns: frozenset[int]
    surname_first: bool = False
    initials: bool = False


class PastedSheet(NamedTuple):
    """A pasted register."""

    rows: Rows
    """All of them. Any note that shared a cell with a name is in a last column of its own."""
    headings: Sequence[str]
    """One for each column, which is empty if there is none."""
    holds: Sequence[Holds | None]
    """What each of those headings means."""
    guess: Selection
    is_plain: bool
    """Whether it is a list of names and nothing else, so that there is nothing to ask."""


def read(pasted: str) -> PastedSheet:
    """Split the text, and guess."""
    split, separator = cells.split(pasted)
    rows = [[notes.unnumbered(first), *rest] for first, *rest in split]
    if not any(map(any, rows)):
        raise Malformed(_("Type or paste at least one name, with each on a line of its own."))
    top = _heading_row(rows)
    titles = [""] * len(rows[0]) if top is None else rows[top]
    holds = [headings.holds(title) for title in titles]
    start = 0 if top is None else top + 1
    columns = _by_heading(titles, rows[start:]) or [_likeliest_column(rows[start:])]
    pupils = _pupils(rows, start, columns)
    surname_first = holds[columns[0]] is Holds.SURNAME_THEN_GIVEN
    if separator == "," and not any(titles[1:]) and _are_pairs([rows[at] for at in pupils]):
        columns, surname_first = [0, 1], True
    for given, surname in (columns[0], columns[0] + 1), (columns[0] + 1, columns[0]):
        if (
            top is None
            and pupils
            and all(_is_in_address(rows[at], given, surname) for at in pupils)
        ):
            columns, surname_first = sorted([given, surname]), surname < given
            break
    return PastedSheet(
        [_with_note_apart(row, columns if at in pupils else []) for at, row in enumerate(rows)],
        [*titles, ""],
        [*holds, None],
        Selection(frozenset(pupils), frozenset(columns), surname_first),
        all(_is_plain(row, columns[0], at in pupils) for at, row in enumerate(rows))
        and (len(rows) == 1 or "\n" in pasted.strip() or "\t" not in pasted)
        and "@" not in pasted,
    )


def _heading_row(rows: Rows) -> int | None:
    """The row near the top that has most headings of names."""
    known = [sum(map(bool, map(headings.holds, row))) for row in rows[:-1][:_MOST_TITLE_ROWS]]
    if not any(known):
        return None
    filled = [sum(map(bool, row)) for row in rows]
    top = max(range(len(known)), key=lambda at: (known[at], filled[at]))
    # Titles are narrower than the table. Under a row as wide as itself, "Kind" is a surname.
    is_pupil = known[top] == 1 and top > 0 and 1 < filled[top] <= min(filled[:top])
    return None if is_pupil and not headings.is_label(rows[0][0]) else top


def _by_heading(titles: Sequence[str], body: Rows) -> list[int]:
    """The fewest columns whose headings make a whole name."""

    def best(*wanted: Holds) -> list[int]:
        merits = {
            at: (named, headings.is_preferred(title))
            for at, title in enumerate(titles)
            if headings.holds(title) in wanted
            and (named := sum(notes.could_be_name(row[at]) for row in body))
        }
        return [max(merits, key=merits.__getitem__)] if merits else []

    given, surname = best(Holds.GIVEN), best(Holds.SURNAME)
    whole = best(Holds.NAME, Holds.SURNAME_THEN_GIVEN)
    if not whole or (given and surname):
        return given + surname
    # "Name" is the surname beside "Vorname", and the given name beside "Surname".
    part = given + surname
    is_whole = not part or all(row[part[0]] in row[whole[0]] for row in body[:3])
    return whole if is_whole else whole + part


def _likeliest_column(body: Rows) -> int:
    """Without a heading, only one is taken: the next might be surnames, or might be notes."""
    columns = list(zip(*body, strict=True))
    for suits in notes.could_be_name, notes.is_address, bool:
        counts = [len(set(filter(suits, column))) for column in columns]
        if most := max(counts):
            return next(at for at, count in enumerate(counts) if count > most / 2)
    return 0


def _pupils(rows: Rows, start: int, columns: Sequence[int]) -> list[int]:
    """The rows from `start` on that are not titles, totals or the headings of a second page."""
    found = []
    for at, row in enumerate(rows[start:], start):
        named = [row[column] for column in columns if notes.split(row[column])[0]]
        is_total = headings.is_label(row[0]) and not all(row[column] for column in columns)
        if named and not is_total and not all(map(headings.is_label, named)):
            found.append(at)
    titles = [at for at in found[:-1][:2] if notes.has_code(rows[at][columns[0]])]
    if not any(notes.has_code(rows[at][columns[0]]) for at in found[len(titles) :]):
        found = [at for at in found if at not in titles or "@" in rows[at][columns[0]]]
    # "Pupil 7" will do for a name. "4B" or "Y" will only if all the rest are like it.
    worded = [at for at in found if any(_has_word(rows[at][column]) for column in columns)]
    return worded or found


def _has_word(cell: str) -> bool:
    return notes.is_address(cell) or any(map(notes.could_be_name, cell.split()))


def _are_pairs(rows: Rows) -> bool:
    """Whether every row is like "Quill, Ada"."""
    return bool(rows) and all(
        len(row) > 1
        and notes.could_be_name(row[1])
        and not any(row[2:])
        and row[1][0].islower() == row[0][:1].islower()
        for row in rows
    )


def _is_in_address(row: Sequence[str], given: int, surname: int) -> bool:
    """Whether the row's address is made from these two columns, as aq@ is from Ada and Quill."""
    parts = [row[at] for at in (given, surname) if at < len(row) and notes.could_be_name(row[at])]
    initials = [word[0] for part in parts for word in headings.words(part)[:1]]
    addresses = [cell.lower().partition("@")[0] for cell in row if notes.is_address(cell)]
    return len(initials) == 2 and any(
        address.startswith(initials[0]) and initials[1] in address[1:] for address in addresses
    )


def _with_note_apart(row: Sequence[str], columns: Sequence[int]) -> list[str]:
    parts = [notes.split(cell) if at in columns else (cell, "") for at, cell in enumerate(row)]
    return [*(name for name, _note in parts), " ".join(note for _name, note in parts if note)]


def _is_plain(row: Sequence[str], column: int, is_pupil: bool) -> bool:
    """Whether a row has one simple name or none, and at most a number in front of it."""
    name, others = row[column], [*row[:column], *row[column + 1 :]]
    if any(others[1:] if column and row[0].isdecimal() else others):
        return False
    is_simple = len(name.split()) <= _MOST_PLAIN_WORDS and not set(name) & set(",\n")
    return not name or (is_pupil and is_simple and not notes.split(name)[1])
