"""`parlour copy`, `parlour prune` and `parlour rekey`: commands for looking after the database.

Each imports what it needs only when it runs, so that the other commands start quickly.
"""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from app.cli._shared import NumberOption, progress
from app.common.errors import CannotStart, Unavailable
from app.common.text import count

if TYPE_CHECKING:
    from app.db.database import Database


@click.command()
@click.argument("url")
@click.option("--from", "origin", metavar="URL", help="Copy this database, such as a back-up.")
def copy(url: str, origin: str | None) -> None:
    """Copy the whole database into an empty one, even while the server runs.

    URL is postgresql://user:password@host/name, or the path of a new SQLite file.
    """
    from app.db import copying
    from app.db.database import Database
    from app.settings import Settings

    source = _database_at(origin) if origin else Database(Settings.from_environment().database())
    target = _database_at(url)
    try:
        rows = copying.copy(source, target, progress)
    except Unavailable as failure:
        raise CannotStart(f"Nothing was copied from {source} to {target}: {failure}") from None
    click.echo(
        f"Copied {count(rows['tables'], 'table')}, with {count(rows['games'], 'game')}, "
        f"{_and_classes(rows['classes'])}from {source} to {target}.\n"
        "The copy does not hold the secret key. Keep that too: browsers' seats depend on it."
    )


@click.command()
@click.option(
    "--days", type=NumberOption(0, 36500), default=365, help="How long they must be idle."
)
@click.option("--classes", is_flag=True, help="Delete idle classes too, with their pupils' work.")
@click.option("--dry-run", is_flag=True, help="Count, but change nothing.")
def prune(days: int, classes: bool, dry_run: bool) -> None:
    """Delete the tables that nobody has used for a long time, with their games."""
    from app.db import pruning

    since = time.time() - days * 24 * 60 * 60
    with _own_database(read_only=dry_run) as database:
        if dry_run:
            gone = pruning.count(database, since, classes)
        else:
            gone = pruning.prune(database, since, classes, progress)
    click.echo(
        f"{'Would delete' if dry_run else 'Deleted'} {count(gone.tables, 'table')} idle for over "
        f"{count(days, 'day')}, with {count(gone.games, 'game')}, {_and_classes(gone.classes)}"
        f"from {database}."
    )


@click.command()
@click.confirmation_option(prompt="With a new key, every browser loses its seats. Go on?")
def rekey() -> None:
    """Make this host's secret key the one that the database expects."""
    from app.db import key_check
    from app.settings import Settings

    with _own_database() as database:
        key_check.replace(database, Settings.from_environment().key())
    click.echo("Done. Give every host this key, and restart them.")


def _and_classes(classes: int) -> str:
    return f"and {count(classes, 'class', 'classes')}, " if classes else ""


def _database_at(typed: str) -> "Database":
    """The database at a URL or a file's path, as typed on the command line."""
    from app.db.database import Database

    # Anything like a URL counts as one, or a mistyped URL would make a file of that name.
    is_url = re.match(r"(postgres|sqlite)[\w+]*:", typed) or "://" in typed
    return Database(typed if is_url else Path(typed), address_name="A database's URL")


@contextmanager
def _own_database(read_only: bool = False) -> Iterator["Database"]:
    """The database that the settings name, upgraded unless it is only to be read.

    An outage becomes a one-line error.
    """
    from app.db.database import Database
    from app.settings import Settings

    settings = Settings.from_environment()
    address = settings.database() if read_only else settings.writable_database()
    with closing(Database(address)) as database:
        try:
            if not read_only:
                database.migrate()
            yield database
        except Unavailable as failure:
            raise CannotStart(f"Cannot use the database {database}: {failure}") from None
