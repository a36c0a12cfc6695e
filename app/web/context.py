"""What every view needs: the settings, the database, the time, and who is asking."""

from collections.abc import Callable
from functools import partial
from typing import cast

from flask import Flask, current_app, g
from flask.typing import ResponseReturnValue
from werkzeug.routing import BaseConverter

from app.common import codes
from app.common.errors import Relinked
from app.db.database import Database, precondition
from app.db.people import person_of, require_person
from app.settings import Settings
from app.web import identity

Clock = Callable[[], float]


class _CodeConverter(BaseConverter):
    def to_python(self, value: str) -> str:
        # Something that cannot be a code gets the same page as a code that no table has.
        return codes.read(value) or "-"


def install(app: Flask, settings: Settings, database: Database, clock: Clock) -> None:
    """Attach these to the app, and teach URLs about codes."""
    app.extensions["parlour.settings"] = settings
    app.extensions["parlour.database"] = database
    app.extensions["parlour.clock"] = clock
    app.url_map.strict_slashes = False  # people add a slash to addresses that they type
    app.url_map.converters["code"] = _CodeConverter
    app.teardown_request(_drop_precondition)
    app.register_error_handler(Relinked, _start_again)


def time_now() -> float:
    """The Unix time."""
    return cast(Clock, current_app.extensions["parlour.clock"])()


def database() -> Database:
    """The app's database."""
    return cast(Database, current_app.extensions["parlour.database"])


def settings() -> Settings:
    """The app's settings."""
    return cast(Settings, current_app.extensions["parlour.settings"])


def person() -> str:
    """The id of whoever is asking, which their seats and their progress belong to."""
    if "person" not in g:
        g.person = device = identity.device()
        if identity.may_be_linked():
            g.person = person_of(database(), device)
            # Or a table opened just as a link is accepted would belong to someone who is no more.
            precondition.set(partial(require_person, device=device, person=g.person))
    return cast(str, g.person)


def _drop_precondition(_error: BaseException | None) -> None:
    precondition.set(None)


def _start_again(_error: Relinked) -> ResponseReturnValue:
    """Take the press again, as the person that the device now is."""
    del g.person
    try:
        return current_app.dispatch_request()
    except Exception as failure:  # Flask does not handle what an error handler raises
        return current_app.handle_user_exception(failure)
