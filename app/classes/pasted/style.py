"""Guessing what to take from a sheet, so that new pupils are named as their classmates are."""

from collections.abc import Sequence

from app.classes.model.classroom import Pupil
from app.classes.pasted import headings, naming
from app.classes.pasted.headings import Holds
from app.classes.pasted.sheet import PastedSheet, Selection
from app.common.names import look


def guess_for(sheet: PastedSheet, pupils: Sequence[Pupil]) -> Selection:
    """Whichever likely choice gives most of the names that the class has."""
    if not pupils:
        return sheet.guess
    saved = {look(pupil.name) for pupil in pupils}
    with_surnames = [pupil.name for pupil in pupils if " " in pupil.name]
    is_short = sum(name.endswith(".") for name in with_surnames) > len(with_surnames) / 2
    usual = sheet.guess.columns
    given = frozenset(column for column in usual if sheet.holds[column] is Holds.GIVEN)
    preferred = {
        column
        for column, heading in enumerate(sheet.headings)
        if sheet.holds[column] and headings.is_preferred(heading)
    }
    likely = dict.fromkeys(
        Selection(sheet.guess.rows, columns | more, surname_first, initials)
        for columns in (usual, given or usual)
        for more in (set(), preferred)
        for surname_first in (sheet.guess.surname_first, True)
        for initials in (is_short, not is_short)
    )
    return max(likely, key=lambda each: len(saved & set(map(look, naming.names_in(sheet, each)))))
