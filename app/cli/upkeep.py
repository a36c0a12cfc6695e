"""`parlour prune` and `parlour rekey`: an operator's care of the database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from app.cli._shared import Number
from app.text import count

if TYPE_CHECKING:
    from app.store.database import Database


@click.command()
@click.option("--days", type=Number(0, 36500), default=365, help="How long a table must be idle.")
@click.option("--dry-run", is_flag=True, help="Count, but delete nothing.")
def prune(days: int, dry_run: bool) -> None:
    """Delete the tables that nobody has played at for a long time, with their games."""
    from app.service import Service
    from app.store.tables import Store

    with _database() as database:
        tables, games = Service(Store(database)).prune(days, dry_run)
    click.echo(
        f"{'Would delete' if dry_run else 'Deleted'} {count(tables, 'table')} idle for over "
        f"{count(days, 'day')}, with {count(games, 'game')}, from {database}."
    )


@click.command()
@click.confirmation_option(prompt="With a new key, every browser loses its seats. Go on?")
def rekey() -> None:
    """Make this host's secret key the one that the database expects."""
    from app.settings import Settings
    from app.store import key_check

    with _database() as database:
        key_check.replace(database, Settings.from_environment().key())
    click.echo("Done. Give every host this key, and restart them.")


@contextmanager
def _database() -> Iterator["Database"]:
    from app.settings import Settings
    from app.store.database import Database

    with closing(Database(Settings.from_environment().database())) as database:
        database.migrate()
        yield database
