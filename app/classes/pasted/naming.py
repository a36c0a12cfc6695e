"""Writing a row of a sheet as the name that pupils will see."""

import regex

from app.classes.pasted import notes
from app.classes.pasted.headings import Holds
from app.classes.pasted.sheet import PastedSheet, Selection

_PLACE: dict[Holds | None, int] = {Holds.GIVEN: 0, Holds.NAME: 1, Holds.MIDDLE: 2}
_PATRONYMIC = regex.compile(r"(?i).+(?:ович|йович|івна|ївна|овна|евич|евна)")
_WORD = regex.compile(r"(?:عبد |أبو )?\S+")  # these two are only half of a name
_INITIAL = regex.compile(r"(?:ال)?+\P{L}*+(\X)")  # after the Arabic article
_SON_OF = ("بن", "بنت")


def name_in(sheet: PastedSheet, row: int, choice: Selection) -> str:
    """The chosen cells of a row, with the given name first wherever it is known which that is."""
    columns = sorted(choice.columns)
    if is_order_known(sheet, choice):
        columns.sort(key=lambda column: _PLACE.get(sheet.holds[column], len(_PLACE)))
    elif choice.surname_first:
        columns = columns[-1:] + columns[:-1]
    parts = [_readable(cell) for column in columns if (cell := sheet.rows[row][column])]
    if len(parts) == 1 and "," in parts[0]:
        surname, _comma, given = parts[0].partition(",")
        parts = [given.strip(), surname.strip()]
    if not (parts and choice.initials):
        return " ".join(parts).strip()
    given, *rest = parts if len(parts) > 1 else _given_first(parts[0], choice.surname_first)
    return " ".join([given, *_initials(" ".join(rest))])


def is_order_known(sheet: PastedSheet, choice: Selection) -> bool:
    """Whether headings say which of the chosen columns is the given name."""
    held = {sheet.holds[column] for column in choice.columns}
    return len(choice.columns) > 1 and not held.isdisjoint([Holds.GIVEN, Holds.SURNAME])


def _readable(cell: str) -> str:
    """An address is never shown: ada.quill7@example.org is Ada Quill."""
    if notes.is_address(cell):
        return " ".join(regex.findall(r"[\p{L}'-]+", cell.partition("@")[0])).title()
    return " ".join(cell.split())


def _given_first(name: str, surname_first: bool) -> list[str]:
    """Split a name that is all in one cell."""
    words: list[str] = _WORD.findall(name)
    capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1]
    if 0 < len(capitals) < len(words):  # "QUILL Ada"
        return [" ".join(word for word in words if word not in capitals), *capitals]
    if len(words) == 3 and _PATRONYMIC.fullmatch(words[2]):
        return [words[1], words[0]]
    return words[-1:] + words[:-1] if surname_first else words


def _initials(surname: str) -> list[str]:
    words = [word for word in _WORD.findall(surname) if word not in _SON_OF]
    main = [word for word in words if not word.islower()] or words  # without "van" or "de la"
    return [f"{found[1].upper()}." if (found := _INITIAL.match(word)) else word for word in main]
