"""Guessing the right names for a class that was saved with whole rows of an export as its names."""

from collections.abc import Sequence

import regex

from app.classes.model.classroom import Pupil
from app.classes.pasted import headings, naming, notes, sheet

_SEPARATOR = regex.compile(r";|,\S")
_YES_OR_NO = regex.compile(r"(?: (?:[YNMF]|Yes|No|None|True|False|\d+\p{L}+))+$")


def is_spoilt(name: str) -> bool:
    """Whether a saved name clearly holds something else."""
    return notes.is_sensitive(name) or bool(_SEPARATOR.search(name)) or _is_label(name)


def guesses(pupils: Sequence[Pupil]) -> dict[int, str | None]:
    """A name for each pupil's id, or None for one that seems to be a heading or a total."""
    names = {pupil.id: pupil.name for pupil in sorted(pupils, key=lambda pupil: pupil.id)}
    if not any(map(is_spoilt, names.values())):
        return dict(names)
    found = {key: None if _is_label(name) else _cut(name) for key, name in names.items()}
    # Commas and semicolons were saved, so those rows can be read again as if they were pasted.
    rows = {key: name for key, name in names.items() if _SEPARATOR.search(name)}
    if len(rows) > 1 and all(any(map(str.isalpha, name)) for name in rows.values()):
        again = sheet.read("\n".join(rows.values()))
        if len(again.rows) == len(rows):
            written = naming.names_in(again, again.guess)
            for at, key in enumerate(rows):
                found[key] = written[at] if at in again.guess.rows else None
    return found


def _is_label(name: str) -> bool:
    """Tabs were saved as spaces, so a row of headings is known only by how it begins."""
    said = headings.words(name)
    if len(said) == 2 and (len(said[1]) == 1 or said[1].isdecimal()):  # "Pupil 7" or "Pupil B"
        return ":" in name or (said[1].isdecimal() and headings.is_label(name))
    beginnings = (" ".join(said[:length]) for length in (1, 2, 3))
    return headings.is_label(name) or any(map(headings.holds, beginnings))


def _cut(name: str) -> str:
    return _YES_OR_NO.sub("", notes.split(name)[0]) or name
