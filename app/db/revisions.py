"""Calling Alembic: which revision of the schema a database has, and upgrading it."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import Connection

from app.common.errors import Unavailable


def current(connection: Connection) -> str | None:
    """The database's revision, or None if Parlour has never used it."""
    return MigrationContext.configure(connection).get_current_revision()


def upgrade(connection: Connection, revision: str) -> None:
    """Run the migrations up to a revision, within the connection's transaction."""
    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    # Alembic reads its options with ConfigParser, to which a single % is special.
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError:  # the database names a revision that we have no script for
        raise Unavailable("it is from a newer Parlour. Upgrade this one.") from None
