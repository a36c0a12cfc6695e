"""Pasting into a class that exists: new pupils are added, and nobody is added twice."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from flask import request
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.model.classroom import Classroom, Pupil
from app.classes.pasted import matching
from app.classes.pasted.matching import Pairing
from app.classes.views import preview, renaming
from app.classes.views.access import teaching, to_class
from app.classes.views.preview import Pasted
from app.common.errors import Malformed, Refusal
from app.web.context import person
from app.web.wording import flash
from parlour.messages import _, ngettext

_KEEP, _RENAME, _ADD = "keep", "rename", "add"
"""What can be done with a row that matches a pupil."""


class RowFate(NamedTuple):
    """What is to be done with such a row, and the form's field that says so."""

    field: str
    verb: str | None
    """None until she has said who a row in doubt is."""
    pupil: Pupil | None = None


def press(classroom: Classroom) -> ResponseReturnValue:
    """Save the list or, if there is anything to ask, show its preview."""
    # The list is compared with the class as her page had it, so a form sent twice means the same.
    seen = request.form.get("added", classroom.pupils_added, type=int)
    known = [pupil for pupil in classroom.pupils if pupil.id < seen]
    pasted = preview.from_form(known)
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
            return _save(classroom, pasted, seen, fates)
        except Refusal as refusal:
            if not pasted.was_shown:
                raise
            error = refusal.message
    unmatched = [p for p in known if all(p not in match.pupils for match in matches.values())]
    strays = matching.strays(pasted.sheet, unmatched)
    left_out = [pupil for pupil in unmatched if pupil not in strays]
    with_work = renaming.with_work(classroom, strays)
    to_remove = [pupil.id for pupil in strays if pupil.id not in with_work]
    renamed = [fate.pupil for fate in fates.values() if fate.verb == _RENAME]
    shown = preview.page(
        pasted,
        classroom,
        kept_rows=[row for row, fate in fates.items() if fate.verb in (_KEEP, None)],
        staying=[pupil for pupil in known if pupil not in renamed],
        added=seen,
        matches=matches,
        fates=fates,
        # A list of a few new pupils is meant to leave out the rest.
        left_out=left_out if len(left_out) < len(matches) else [],
        strays=strays,
        with_work=with_work,
        to_remove=request.form.getlist("remove", type=int) if pasted.was_shown else to_remove,
        error=error,
    )
    return shown, 422 if error else 200


def _fate(row: int, match: Pairing) -> RowFate:
    # A row that falls into doubt gets another field, so that our guess is not taken for her answer.
    field = f"{'who' if match.is_in_doubt else 'fate'}-{row}-{match.pupils[0].id}"
    offered = {
        f"{verb}-{pupil.id}": RowFate(field, verb, pupil)
        for verb in (_KEEP, _RENAME)
        for pupil in match.pupils
    } | {_ADD: RowFate(field, _ADD)}
    if chosen := offered.get(request.form.get(field, "")):
        return chosen
    if match.is_in_doubt:
        return RowFate(field, None)
    verb = _RENAME if match.has_extras and not match.is_exact else _KEEP
    return RowFate(field, verb, match.pupils[0])


def _require_answers(pasted: Pasted, fates: Mapping[int, RowFate]) -> None:
    """Refuse while a row is in doubt, or two are said to be one pupil."""
    claimed = set()
    for row, fate in sorted(fates.items()):
        if fate.verb is None:
            name = pasted.lines[row].name
            raise Malformed(_("Some names are alike. Choose who this is: {name}", name=name))
        if fate.pupil and fate.pupil in claimed:
            twice = _("Two rows cannot both be the same pupil: {name}", name=fate.pupil.label)
            raise Malformed(twice)
        claimed.add(fate.pupil)


def _save(
    classroom: Classroom, pasted: Pasted, seen: int, fates: Mapping[int, RowFate]
) -> ResponseReturnValue:
    lines = pasted.chosen()
    _require_answers(pasted, fates)
    new = [
        register.checked(name) for row, name in lines if row not in fates or fates[row].verb == _ADD
    ]
    renamed = {
        fate.pupil.id: pasted.lines[row].name
        for row, fate in fates.items()
        if fate.pupil and fate.verb == _RENAME
    }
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
