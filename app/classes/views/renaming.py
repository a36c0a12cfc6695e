"""Editing all of a class's names on one page, with a guess made at any that are spoilt."""

from collections.abc import Collection, Iterable, Mapping

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.model.classroom import Classroom, Pupil
from app.classes.pasted import mending
from app.classes.views import preview
from app.classes.views.access import load_for_teacher, teaching, to_class
from app.common.errors import Refusal
from app.web.context import person
from app.web.wording import flash
from parlour.messages import ngettext


def page(class_code: str) -> str:
    """Every name, ready to be changed. A heading is ticked for removal, unless it has work."""
    classroom = load_for_teacher(class_code)
    if form := request.form:  # it had expired
        typed = {each.id: form.get(f"name-{each.id}", each.name) for each in classroom.pupils}
        return _page(classroom, typed, form.getlist("remove", type=int))
    guesses = mending.guesses(classroom.pupils)
    strays = [pupil for pupil in classroom.pupils if guesses[pupil.id] is None]
    to_remove = {pupil.id for pupil in strays} - with_work(classroom, strays)
    return _page(classroom, {key: name for key, name in guesses.items() if name}, to_remove)


def save(class_code: str) -> ResponseReturnValue:
    """Rename and remove, all together or not at all."""
    classroom, form = load_for_teacher(class_code), request.form
    removed = form.getlist("remove", type=int)
    typed = {
        pupil.id: name
        for pupil in classroom.pupils
        if pupil.id not in removed
        and (name := form.get(f"name-{pupil.id}", pupil.name)) != pupil.name
    }
    errors = {}
    for pupil_id, name in typed.items():
        try:
            register.checked(name)
        except Refusal as refusal:
            errors[f"name-{pupil_id}"] = refusal.message
    if errors:
        preview.keep_out_of_cache()
        return _page(classroom, typed, removed, errors), 422
    try:
        teaching().change(
            class_code,
            person(),
            lambda before: register.rename(register.remove(before, removed), typed),
        )
    except Refusal as refusal:
        return to_class(class_code, refusal.message)
    tell(len(typed), len(removed))
    return to_class(class_code)


def with_work(classroom: Classroom, pupils: Iterable[Pupil]) -> set[int]:
    """The ids of those of these pupils under whose name somebody has played."""
    return teaching().desks.ever_joined(classroom.code) & {pupil.id for pupil in pupils}


def tell(renamed: int, removed: int) -> None:
    """Have the next page say what was done. It names nobody, because it travels in the cookie."""
    if renamed:
        flash(
            ngettext("{count} name has been changed.", "{count} names have been changed.", renamed)
        )
    if removed:
        flash(
            ngettext("{count} name has been removed.", "{count} names have been removed.", removed)
        )


def _page(
    classroom: Classroom,
    typed: Mapping[int, str],
    to_remove: Collection[int],
    errors: Mapping[str, object] | None = None,
) -> str:
    return render_template(
        "classes/renaming.html",
        classroom=classroom,
        typed=typed,
        to_remove=to_remove,
        with_work=with_work(classroom, classroom.pupils),
        errors=errors or {},
    )
