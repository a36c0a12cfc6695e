"""Crashes, and several hosts on one database."""

import http.client
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

import pytest

from app.db.database import Database
from app.tables.store.tables import Store
from tests.support.games import KINDS
from tests.support.programs import wait_until
from tests.support.servers import cold_gunicorn
from tests.support.tables import tally


class Player:
    """Plays as fast as it can, and remembers the last version that it was promised."""

    def __init__(self, server, kind):
        self.visitor = server.visitor()
        self.promised = self.visitor.set_up(kind, "Ann", ("", "perfect")).version

    def play_until_cut_off(self):
        try:
            while True:
                page = self.visitor.look()
                move = page.next_move() if page.status == "playing" else {"action": "new"}
                assert self.visitor.press(follow=False, **move).code == 303
                self.promised = page.version + 1
        except (OSError, http.client.HTTPException):
            return


def test_killing_every_process_loses_no_answered_move(tmp_path, either_database):
    server = cold_gunicorn(tmp_path, workers=2, database_url=either_database)
    with server, closing(Database(either_database)) as database, ThreadPoolExecutor(6) as threads:
        store = Store(database, KINDS.values())
        players = [Player(server, kind) for kind in [*KINDS] * 3]
        for crashes_so_far in range(3):
            if crashes_so_far:
                server.start()
            goal = sum(player.promised for player in players) + 60
            playing = [threads.submit(player.play_until_cut_off) for player in players]
            try:
                wait_until(lambda goal=goal: sum(p.promised for p in players) > goal, "moves")
            finally:
                server.kill()
            for cut_off in playing:
                cut_off.result()

            for player in players:
                table = store.load(player.visitor.code)
                # A move that was saved but not yet answered is allowed.
                assert table.version - player.promised in (0, 1)
                player.promised = table.version
                games = [store.game(table, n + 1).game for n in range(table.games_begun)]
                assert sum(tally(table).values()) == sum(len(g.winners) for g in games)
                assert store.latest(table.host, table.kind).status == table.status


def test_an_open_page_survives_a_restart(tmp_path):
    with cold_gunicorn(tmp_path) as server:
        host = server.visitor()
        host.start("pontoon")
        server.kill()
        server.start()
        assert host.move().version == 2
    for secret in (host.cookie.partition("=")[2], (tmp_path / "data/secret_key").read_text()):
        assert secret not in server.log
    assert "Opened a table for Pontoon" in server.log


@pytest.mark.parametrize("cause", ["a HUP", "a crash"])
def test_a_worker_can_be_replaced_while_postgresql_is_down(tmp_path, postgres, cause):
    def workers():
        return [int(pid) for pid in re.findall(r"Booting worker with pid: (\d+)", server.log)]

    def has_ended(pid):
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return True
        return False

    with cold_gunicorn(tmp_path, database_url=postgres.new_database()) as server:
        host = server.visitor()
        board = host.start("pontoon")
        (first_worker,) = workers()
        postgres.stop()
        try:
            if cause == "a HUP":
                server.process.send_signal(signal.SIGHUP)
            else:
                os.kill(first_worker, signal.SIGKILL)
            wait_until(lambda: has_ended(first_worker), "the first worker to end")
            assert host.look().code == 503
        finally:
            postgres.start()
        assert host.press(on=board, square=3).version == 2


def test_each_game_alternately_through_two_instances(tmp_path, postgres):
    shared = {"workers": 2, "database_url": postgres.new_database(), "secret_key": "s" * 16}
    one, other = (
        cold_gunicorn(tmp_path / "one", **shared),
        cold_gunicorn(tmp_path / "other", **shared),
    )
    with one, other:
        host, instances = one.visitor(), cycle([other, one])
        for kind in KINDS:
            host.start(kind)
            while host.page.status == "playing":
                host.base, version = next(instances).url, host.page.version
                assert host.move().version == version + 1
                assert host.page.url.startswith(host.base)


def test_many_games_at_once_through_pgbouncer(tmp_path, postgres):
    def play(kind):
        host = server.visitor()
        host.start(kind)
        return host.finish().status

    with (
        postgres.behind_pgbouncer() as url,
        cold_gunicorn(tmp_path, workers=2, database_url=url) as server,
        ThreadPoolExecutor(6) as threads,
    ):
        assert set(threads.map(play, [*KINDS] * 3)) == {"over"}
    assert "ERROR" not in server.log
