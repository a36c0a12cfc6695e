"""The preview of a pasted register, for a new class or for one that exists.

The text goes back and forth in the form until she agrees, so none of it is ever kept here.
"""

from collections.abc import Container, Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote

from flask import Response, after_this_request, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.model.classroom import Classroom, Pupil
from app.classes.pasted import naming, sheet, style
from app.classes.pasted.sheet import PastedSheet, Selection
from app.common.errors import Malformed
from app.web import identity
from app.web.context import person
from parlour.messages import _


class PreviewLine(NamedTuple):
    """A row of the sheet, as pupils would see it."""

    row: int
    name: str


class Pasted(NamedTuple):
    """A sheet, what the form says to take from it, and the name that this makes of each row."""

    sheet: PastedSheet
    choice: Selection
    lines: Sequence[PreviewLine]

    @property
    def fingerprint(self) -> str:
        """Changes whenever any name does."""
        return sha256(ascii(self.lines).encode()).hexdigest()

    @property
    def was_shown(self) -> bool:
        """Whether the form that was sent is a preview's."""
        return "shown" in request.form

    @property
    def is_agreed(self) -> bool:
        """Whether to save: the list is plain, or these are the very names that she was shown."""
        if not self.was_shown:
            return self.sheet.is_plain and self._is_as_typed
        is_final = request.form.get("action") != "preview"
        return is_final and request.form["shown"] == self.fingerprint

    @property
    def _is_as_typed(self) -> bool:
        return [line.name for line in self.lines] == naming.names_in(self.sheet, self.sheet.guess)

    @property
    def ticked(self) -> list[PreviewLine]:
        """The lines that are pupils."""
        return [line for line in self.lines if line.name and line.row in self.choice.rows]

    def chosen(self) -> list[PreviewLine]:
        """The same, for saving. If there are none, refuse."""
        if not self.ticked:
            raise Malformed(_("Tick at least one column and one pupil."))
        return self.ticked


def from_form(classmates: Sequence[Pupil] = ()) -> Pasted:
    """Read the pasted text, with the preview's ticks or, the first time, with the guess."""
    form = request.form
    read = sheet.read(form.get("names", ""))
    if "shown" in form:
        choice = Selection(
            frozenset(form.getlist("row", type=int)).intersection(range(len(read.rows))),
            frozenset(form.getlist("column", type=int)).intersection(range(len(read.headings))),
            surname_first="surname_first" in form,
            initials="initials" in form,
        )
    else:
        choice = style.guess_for(read, classmates)
    lines = [PreviewLine(row, name) for row, name in enumerate(naming.names_in(read, choice))]
    return Pasted(read, choice, lines)


def page(
    pasted: Pasted,
    classroom: Classroom | None = None,
    kept_rows: Container[int] = (),
    staying: Iterable[Pupil] = (),
    **more: object,
) -> str:
    """Exactly what pupils will see, and the ways to change it.

    `kept_rows` change nothing, and `staying` are the pupils whose names do not change.
    """
    keep_out_of_cache()
    new = {row: name for row, name in pasted.ticked if row not in kept_rows}
    is_final = pasted.was_shown and request.form.get("action") != "preview"
    return render_template(
        "classes/preview.html",
        pasted=pasted,
        classroom=classroom,
        labels=dict(zip(new, register.labels_for(new.values(), staying), strict=True)),
        columns=_columns(pasted.sheet),
        is_order_known=naming.is_order_known(pasted.sheet, pasted.choice),
        has_changed=is_final and not pasted.is_agreed,
        **more,
    )


def keep_out_of_cache() -> None:
    """A browser may usually keep the answer to a form, but not one that holds a pasted register."""

    @after_this_request
    def forbid(response: Response) -> Response:
        response.headers["Cache-Control"] = "no-store"
        return response


def author() -> str:
    """Marks a form that holds a register as this person's, without giving away their id."""
    return _mark_of(person())


def _mark_of(someone: str) -> str:
    return sha256(f"author {someone}".encode()).hexdigest()[:16]


def drop_anothers_paste() -> ResponseReturnValue | None:
    """A browser can send a form again from its history, long after it has forgotten her."""
    sent = request.form.get("author")
    # A device that has been linked since it drew the form was then a person of its own.
    if sent is not None and sent not in (author(), _mark_of(identity.device())):
        return redirect(quote(request.script_root + request.path), 303)
    return None


def _columns(read: PastedSheet) -> dict[int, str]:
    """What to call each column that has anything in it: its heading, or else its first cell."""
    body = [read.rows[row] for row in sorted(read.guess.rows)] or read.rows
    return {
        column: heading or first
        for column, heading in enumerate(read.headings)
        if (first := next((row[column] for row in body if row[column]), ""))
    }
