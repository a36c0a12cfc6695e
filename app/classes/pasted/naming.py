"""Writing the rows of a sheet as the names that pupils will see."""

from collections.abc import Collection, Sequence

import regex

from app.classes.pasted import headings, notes, shortening
from app.classes.pasted.headings import Holds
from app.classes.pasted.sheet import PastedSheet, Selection

_PLACE: dict[Holds | None, int] = {Holds.GIVEN: 0, Holds.NAME: 1, Holds.MIDDLE: 2}
_PATRONYMIC = regex.compile(r"(?i).+(?:ович|йович|івна|ївна|овна|евич|евна)")


def names_in(sheet: PastedSheet, choice: Selection) -> list[str]:
    """For each row, its chosen cells, with the given name first wherever that is known."""
    preferred = _preferred_given(sheet, choice.columns)
    others = choice._replace(columns=choice.columns - {preferred})
    names = []
    for row in sheet.rows:
        parts = _parts(sheet, row, others)
        if preferred is not None and (goes_by := _readable(row[preferred])):
            surname = _given_and_surname(parts, choice)[1]
            parts = [goes_by.removesuffix(f" {surname}"), surname]  # it may be a whole name
        names.append(parts)
    if choice.initials:
        return shortening.shortened([_given_and_surname(n, choice) for n in names], choice.rows)
    return [" ".join(parts).strip() for parts in names]


def is_order_known(sheet: PastedSheet, choice: Selection) -> bool:
    """Whether headings say which of the chosen columns is the given name."""
    held = {sheet.holds[column] for column in choice.columns}
    return len(choice.columns) > 1 and not held.isdisjoint([Holds.GIVEN, Holds.SURNAME])


def _preferred_given(sheet: PastedSheet, columns: Collection[int]) -> int | None:
    """The column of names that pupils go by, if another has the first names that they replace."""
    for column in sorted(columns):
        heading = sheet.headings[column]
        if headings.is_preferred(heading) and not headings.is_preferred_surname(heading):
            for other in set(columns) - {column}:
                if sheet.holds[other] in (Holds.GIVEN, sheet.holds[column]) or _is_whole(
                    sheet, other
                ):
                    return column
    return None


def _is_whole(sheet: PastedSheet, column: int) -> bool:
    """Whether a column has whole names. Beside "Rufname", "Name" has only surnames."""
    is_name = sheet.holds[column] in (Holds.NAME, Holds.SURNAME_THEN_GIVEN)
    spaced = sum(" " in sheet.rows[row][column] for row in sheet.guess.rows)
    return is_name and spaced > len(sheet.guess.rows) / 2


def _parts(sheet: PastedSheet, row: Sequence[str], choice: Selection) -> list[str]:
    columns = sorted(choice.columns)
    if is_order_known(sheet, choice):
        columns.sort(key=lambda column: _PLACE.get(sheet.holds[column], len(_PLACE)))
        for used in [c for c in columns if row[c] and sheet.holds[c]]:
            if headings.is_preferred_surname(sheet.headings[used]):
                columns = [c for c in columns if c == used or sheet.holds[c] != sheet.holds[used]]
                break
    elif choice.surname_first:
        columns = columns[-1:] + columns[:-1]
    parts = [_readable(row[column]) for column in columns if row[column]]
    if len(parts) == 1 and "," in parts[0]:
        surname, _comma, given = parts[0].partition(",")
        return [given.strip(), surname.strip()]
    return parts


def _given_and_surname(parts: Sequence[str], choice: Selection) -> tuple[str, str]:
    if len(parts) == 1:
        parts = _given_first(parts[0], choice.surname_first)
    return "".join(parts[:1]), " ".join(parts[1:])


def _readable(cell: str) -> str:
    """An address is never shown: ada.quill7@example.org is Ada Quill."""
    if notes.is_address(cell):
        return " ".join(regex.findall(r"[\p{L}'-]+", cell.partition("@")[0])).title()
    return " ".join(cell.split())


def _given_first(name: str, surname_first: bool) -> list[str]:
    """Split a name that is all in one cell."""
    words: list[str] = shortening.WORD.findall(name)
    capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1]
    if 0 < len(capitals) < len(words):  # "QUILL Ada"
        return [" ".join(word for word in words if word not in capitals), *capitals]
    if len(words) == 3 and _PATRONYMIC.fullmatch(words[2]):
        return [words[1], words[0]]
    return words[-1:] + words[:-1] if surname_first else words
