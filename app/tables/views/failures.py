"""The error pages of a table that is missing, deleted or damaged."""

import logging

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.common.errors import NoSuchTable, TableDeleted, Unreadable
from app.web import failures, limits
from parlour.messages import Message, _

blueprint = Blueprint("table_failures", __name__)

_log = logging.getLogger(__name__)


@blueprint.app_errorhandler(NoSuchTable)
def no_such_table(_error: NoSuchTable) -> ResponseReturnValue:
    """Count a wrong guess at a table's code, and offer to type it again."""
    try:
        limits.count_wrong_code((request.view_args or {}).get("code") or request.full_path)
    except limits.OverLimit as error:  # Flask does not handle what an error handler raises
        return failures.over_limit(error)
    page = render_template(
        "tables/no_table.html",
        title=_("No table has that code"),
        sentence=_("A code has ten letters and digits. Check them, and try again."),
        typed=request.args.get("code", ""),
    )
    return page, 404


@blueprint.app_errorhandler(TableDeleted)
def table_deleted(_error: TableDeleted) -> ResponseReturnValue:
    """Tell the table's guests. Their code was once right, so it does not count as a wrong guess."""
    sentence = _("Its host has deleted it, with its games. You can start a table of your own.")
    return _page(_("This table was deleted"), sentence), 404


@blueprint.app_errorhandler(Unreadable)
def unreadable(error: Unreadable) -> ResponseReturnValue:
    """Say that this one table is damaged, and log why for whoever runs the server."""
    _log.error("Cannot read %r: %s", request.path, error)
    sentence = _("What is stored for this table is damaged. Your other tables are not affected.")
    return _page(_("This table cannot be read"), sentence), 500


@blueprint.app_template_global()
def table_in_address() -> str | None:
    """The address of the table that this request is about, for an error page to lead back to."""
    code = (request.view_args or {}).get("code")
    return url_for("board.show", code=code) if code else None


def _page(title: Message, sentence: Message) -> str:
    return render_template("web/error.html", title=title, sentence=sentence, is_table_lost=True)
