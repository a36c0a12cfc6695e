"""What every page of a table needs: the service, and a guard against guessing codes."""

from contextlib import suppress
from typing import cast

from flask import current_app

from app.common.errors import NoSuchTable
from app.tables.service import Service
from app.web import limits
from app.web.context import person


def service() -> Service:
    """The app's service for tables."""
    return cast(Service, current_app.extensions["parlour.service"])


def stop_guessing(code: str) -> None:
    """Refuse a table's code from an address that has sent too many wrong ones."""

    def is_member() -> bool:
        with suppress(NoSuchTable):
            return person() in service().store.load(code).members
        return False

    limits.stop_guessing(unless=is_member)
