"""How a request about a table is answered: with the board, and the reason for any refusal."""

from typing import NamedTuple

from flask import redirect, request, url_for
from werkzeug import Response

from app.tables.model.table import Table
from app.web.context import person
from app.web.wording import flash
from parlour.messages import Message, Text


class Asked(NamedTuple):
    """What a request wants of a board's page, besides the board."""

    seen: str | None = None
    """How much of the game the page has shown. See `playback.py`, for `skip` too."""
    skip: bool = False
    invite: bool = False

    @classmethod
    def in_address(cls) -> "Asked":
        """As the query string says."""
        query = request.args
        return cls(query.get("seen"), *(flag in query for flag in cls._fields[1:]))


def is_from_script() -> bool:
    """Whether `board.js` sent this form. It is answered with the page, which saves a request.

    A browser that sends a form itself needs a 303, or a reload would send the form again.
    """
    return "Parlour-Script" in request.headers


def to_board(code: str, anchor: str | None = None, **asked: int | None) -> Response:
    """Answer a POST by showing the table. `asked` is what the page should add: see `Asked`."""
    seen = request.form.get("seen", "")[:20] or None  # see `playback.py`
    query: dict[str, object] = {"code": code, "seen": seen, "_anchor": anchor, **asked}
    return redirect(url_for("board.show", **query), 303)  # type: ignore[arg-type]


def tell(code: str, sentence: Text | str, **asked: int | None) -> Response:
    """Show the table, with a sentence under the board."""
    flash(sentence)
    return to_board(code, None, **asked)


def unless_host(table: Table, why_not: Message) -> Response | None:
    """For a page that is the host's alone: the refusal, if this person is not the host."""
    return None if person() == table.host else tell(table.code, why_not)
