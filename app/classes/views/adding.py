"""Pasting into a class that exists: new pupils are added, and nobody is added twice."""

from collections import Counter
from collections.abc import Mapping

from flask import request
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.model.classroom import Classroom
from app.classes.pasted import matching
from app.classes.pasted.matching import Pairing
from app.classes.views import preview, renaming
from app.classes.views.access import teaching, to_class
from app.classes.views.preview import Pasted
from app.common.errors import Refusal
from app.web.context import person
from app.web.wording import flash
from parlour.messages import ngettext

_KEEP, _RENAME, _ADD = "keep", "rename", "add"
"""What can be done with a row that matches a pupil."""


def press(classroom: Classroom) -> ResponseReturnValue:
    """Save the list or, if there is anything to ask, show its preview."""
    pasted = preview.from_form()
    # The list is compared with the class as her page had it, so a form sent twice means the same.
    seen = request.form.get("added", classroom.pupils_added, type=int)
    known = [pupil for pupil in classroom.pupils if pupil.id < seen]
    matches = matching.matches(pasted.sheet, pasted.choice, known)
    fates = {row: _fate(row, match) for row, match in matches.items()}
    # One "Sam", for a class that has a Sam, is as likely to be a second one.
    is_all_known = len(matches) == len(pasted.ticked)
    is_clear = all(match.is_exact for match in matches.values()) and not (
        is_all_known and len(matches) < max(len(known), 2)
    )
    error = None
    if pasted.is_agreed and (is_clear or pasted.was_shown):
        try:
            return _save(classroom, pasted, seen, matches, fates)
        except Refusal as refusal:
            if not pasted.was_shown:
                raise
            error = refusal.message
    unmatched = [p for p in known if all(match.pupil != p for match in matches.values())]
    strays = matching.strays(pasted.sheet, unmatched)
    with_work = renaming.with_work(classroom, strays)
    to_remove = [pupil.id for pupil in strays if pupil.id not in with_work]
    renamed = [match.pupil for row, match in matches.items() if fates[row] == _RENAME]
    shown = preview.page(
        pasted,
        classroom,
        kept_rows=[row for row, fate in fates.items() if fate == _KEEP],
        staying=[pupil for pupil in known if pupil not in renamed],
        added=seen,
        matches=matches,
        fates=fates,
        strays=strays,
        with_work=with_work,
        to_remove=request.form.getlist("remove", type=int) if pasted.was_shown else to_remove,
        error=error,
    )
    return shown, 422 if error else 200


def _fate(row: int, match: Pairing) -> str:
    chosen = request.form.get(f"fate-{row}-{match.pupil.id}", "")
    if chosen in (_KEEP, _RENAME, _ADD):
        return chosen
    return _RENAME if match.has_extras and not match.is_exact else _KEEP


def _save(
    classroom: Classroom,
    pasted: Pasted,
    seen: int,
    matches: Mapping[int, Pairing],
    fates: Mapping[int, str],
) -> ResponseReturnValue:
    lines = pasted.chosen()
    new = [register.checked(name) for row, name in lines if fates.get(row, _ADD) == _ADD]
    renamed = {matches[row].pupil.id: name for row, name in lines if fates.get(row) == _RENAME}
    removed = request.form.getlist("remove", type=int)

    def change(before: Classroom) -> Classroom:
        just_added = Counter(pupil.name for pupil in before.pupils if pupil.id >= seen)
        mended = register.rename(register.remove(before, removed), renamed)
        return register.add(mended, list((Counter(new) - just_added).elements()))

    teaching().change(classroom.code, person(), change)
    if new:
        flash(
            ngettext("{count} pupil has been added.", "{count} pupils have been added.", len(new))
        )
    if kept := len(lines) - len(new) - len(renamed):
        flash(
            ngettext(
                "{count} pupil was on the register already.",
                "{count} pupils were on the register already.",
                kept,
            )
        )
    renaming.tell(len(renamed), len(removed))
    return to_class(classroom.code)
