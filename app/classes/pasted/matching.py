"""Finding which rows of a pasted register are pupils who are in the class already."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.classes.model.classroom import Pupil
from app.classes.pasted import mending, naming
from app.classes.pasted.headings import words
from app.classes.pasted.sheet import PastedSheet, Selection
from app.common.names import look


class Pairing(NamedTuple):
    """The pupil whom a row seems to be."""

    pupil: Pupil
    is_exact: bool
    has_extras: bool
    """Whether their saved name holds more than a name, and so should be replaced."""


class _Row(NamedTuple):
    name: str
    in_full: Counter[str]
    """The words of the name before it is shortened."""
    everything: Counter[str]
    """The words of all its cells."""


def matches(sheet: PastedSheet, choice: Selection, pupils: Sequence[Pupil]) -> dict[int, Pairing]:
    """By row. A pupil matches only one row, so a list with one more Sam has one new pupil."""
    rows = {
        at: _Row(
            naming.name_in(sheet, at, choice),
            _counted(naming.name_in(sheet, at, choice._replace(initials=False))),
            _counted(" ".join(sheet.rows[at])),
        )
        for at in sorted(choice.rows)
    }
    left = {pupil: _counted(pupil.name) for pupil in sorted(pupils, key=lambda pupil: pupil.id)}
    found: dict[int, Pairing] = {}
    for test in _SUREST_FIRST:
        for at, row in rows.items():
            if at in found or not row.name:
                continue
            if pupil := next((p for p, saved in left.items() if test(row, p, saved)), None):
                # With one unheaded column chosen, the rest of a saved name may be its surname.
                is_whole = any(sheet.holds) or row.in_full.total() > 1
                has_more = test is _was_saved_whole and is_whole
                has_extras = has_more or mending.is_spoilt(pupil.name)
                found[at] = Pairing(pupil, test is _is_the_same, has_extras)
                del left[pupil]
    return found


def strays(sheet: PastedSheet, pupils: Sequence[Pupil]) -> list[Pupil]:
    """The "pupils" who are really this sheet's headings, title or total."""
    labels = [
        _lettered(" ".join(row)) for at, row in enumerate(sheet.rows) if at not in sheet.guess.rows
    ]
    return [pupil for pupil in pupils if (said := _lettered(pupil.name)) and said in labels]


def _counted(text: str) -> Counter[str]:
    return Counter(words(text))


def _lettered(text: str) -> list[str]:
    return [word for word in words(text) if not word.isdecimal()]  # a total or a date will change


def _is_the_same(row: _Row, pupil: Pupil, _saved: Counter[str]) -> bool:
    return look(row.name) == look(pupil.name)


def _is_reordered(row: _Row, _pupil: Pupil, saved: Counter[str]) -> bool:
    return bool(saved) and saved == row.in_full


def _was_saved_whole(row: _Row, _pupil: Pupil, saved: Counter[str]) -> bool:
    return bool(row.in_full) and row.in_full <= saved <= row.everything


def _has_initials(row: _Row, _pupil: Pupil, saved: Counter[str]) -> bool:
    """Whether the words that differ are, on one side, the initials of those on the other."""
    ours, theirs = saved - row.in_full, row.in_full - saved
    return bool(saved & row.in_full) and any(
        short and short <= Counter(word[0] for word in long.elements() if word.isalpha())
        for short, long in ((ours, theirs), (theirs, ours))
    )


def _is_part(row: _Row, _pupil: Pupil, saved: Counter[str]) -> bool:
    return bool(saved and row.in_full) and (saved <= row.in_full or row.in_full <= saved)


_SUREST_FIRST: Sequence[Callable[[_Row, Pupil, Counter[str]], bool]] = (
    _is_the_same,
    _is_reordered,
    _was_saved_whole,
    _has_initials,
    _is_part,
)
