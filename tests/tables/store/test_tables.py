from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace
from sqlalchemy import text

from app.common.errors import NoSuchTable, Overtaken
from app.db import pruning, schema
from app.tables.model.table import Seat
from app.tables.service import Sender
from app.tables.store.tables import Store
from tests.support.games import KINDS

DAY = 24 * 60 * 60


def rows_in(store, name):
    return store.database.read(text(f"SELECT count(*) FROM {name}"), {})[0][0]


def test_the_migrations_build_the_schema(store):
    with store.database._engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_reads_back_as_it_was_saved(host, store, kind):
    host.set_up(kind, "Zoë 🎲 '); --", "ليلى")
    host.move()
    before = store.load(host.code)
    after = replace(before.with_visitors(removed=frozenset("ab")), version=before.version + 1)
    store.save(before, after)
    assert Store(store.database, KINDS.values()).load(host.code) == after
    assert [seat.name for seat in after.seats] == ["Zoë 🎲 '); --", "ليلى"]


def test_of_two_saves_from_one_version_only_the_first_counts(host, store):
    host.start("pontoon")
    before = store.load(host.code)
    first, second = (
        replace(before, version=2, round=before.round.moved_to(before.round.game.take(square)))
        for square in (0, 1)
    )
    store.save(before, first)
    with pytest.raises(Overtaken):
        store.save(before, second)
    assert Store(store.database, KINDS.values()).load(host.code) == first


def test_a_worker_never_shows_what_it_remembers_over_what_is_stored(host, store):
    host.start("pontoon")
    before = store.load(host.code)
    host.move()
    # As after a restore: the same version, reached by another move at another time.
    elsewhere = Store(store.database, KINDS.values())
    elsewhere.save(store.load(host.code), replace(before, version=2, changed_at=1.5))
    assert host.look().state("total") == "0"


def test_a_press_is_never_saved_over_a_table_that_the_worker_has_not_seen(host, store):
    host.start("pontoon")
    before = store.load(host.code)
    host.move()
    elsewhere = Store(store.database, KINDS.values())
    elsewhere.save(store.load(host.code), replace(before, version=2, changed_at=1.5))
    host.move()  # from the page that shows one move, which this worker remembers too
    assert len(elsewhere.load(host.code).round.game.taken) < 2


def test_contended_changes_are_all_kept(host, service, store):
    host.start("pontoon")

    def bump(_):
        service.change(
            host.code,
            Sender(""),
            lambda t, _: replace(t, former_seats=(*t.former_seats, Seat(t.next_seat_id))),
        )

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(bump, range(120)))
    table = store.load(host.code)
    assert table.next_seat_id == 2 + 120
    assert table.version == 1 + 120


def test_a_save_that_fails_part_way_saves_nothing(host, store):
    host.start("pontoon")
    before = store.load(host.code)
    # The table's row is written first, and then this game's number clashes.
    with pytest.raises(RuntimeError):
        store.save(replace(before, round=None, games_begun=0), replace(before, version=2))
    assert Store(store.database, KINDS.values()).load(host.code) == before


def test_deleting_a_table_leaves_nothing_of_it(host, store):
    host.start("pontoon")
    store.delete(store.load(host.code), now=0)
    assert [rows_in(store, name) for name in ("tables", "games", "members")] == [0, 0, 0]


def test_pruning_takes_only_idle_tables(visitor, service, store, clock):
    old, recent = visitor(), visitor()
    old.start("pontoon")
    old.press(action="new")
    recent.start("pontoon")
    clock.now += 31 * DAY
    recent.move()

    assert pruning.count(service.store.database, clock() - 30 * DAY, False) == (1, 2, 0)
    assert rows_in(store, "tables") == 2
    assert pruning.prune(service.store.database, clock() - 30 * DAY, False) == (1, 2, 0)
    assert rows_in(store, "games") == 1
    assert store.load(recent.code).version == 2
    with pytest.raises(NoSuchTable):
        store.load(old.code)


def test_pruning_goes_on_past_its_first_batch(host, service, store, clock):
    host.start("pontoon")
    table = store.load(host.code)
    for number in range(520):
        store.save(
            replace(table, version=0, round=None, games_begun=0),
            replace(table, code=f"{number:010}"),
        )
    clock.now += 2 * DAY
    assert pruning.count(service.store.database, clock() - 1 * DAY, False) == (521, 521, 0)
    assert pruning.prune(service.store.database, clock() - 1 * DAY, False) == (521, 521, 0)
