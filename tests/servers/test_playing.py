"""Whole games and whole classes, over HTTP, against real servers."""

import http.client
import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.support.games import KINDS
from tests.support.servers import gunicorn, parlour_serve
from tests.support.visitors import finish_together


@pytest.fixture(scope="module", params=[gunicorn, parlour_serve])
def server(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log


def at_once(jobs):
    barrier = threading.Barrier(len(jobs))

    def released(job):
        barrier.wait(60)
        return job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(released, jobs))


def about_to_join(server, host, name):
    guest = server.visitor()
    guest.get(host.table)
    return lambda: guest.press(action="join", typed={"name": name})


@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_game(server, kind):
    host = server.visitor()
    host.start(kind)
    assert host.finish().numbers("winners")


def test_idle_connections_do_not_stall_it(server):
    with ExitStack() as held:
        for _ in range(35 * 6):  # a class, with as many connections as a browser opens
            idle = held.enter_context(socket.create_connection(("127.0.0.1", server.port), 4))
        host = server.visitor()
        host.patience = 4
        host.start("pontoon")
        assert host.finish().status == "over"
        idle.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert idle.recv(12) == b"HTTP/1.1 200"


def test_a_question_is_held_until_a_move_and_keeps_its_connection(server):
    host = server.visitor()
    host.start("pontoon")
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection:
        for _ in range(4):  # so that some of the moves go to another worker
            asked = f"since={host.page.state('stamp')}&on={host.page.state('topics')}"
            connection.request("GET", f"{host.table}?{asked}", headers={"Cookie": host.cookie})
            assert not select.select([connection.sock], [], [], 0.1)[0]
            version = host.move().version
            answer = connection.getresponse()
            assert f'data-version="{version}"' in answer.read().decode()
            assert not answer.will_close


def test_requests_whose_bodies_never_arrive_do_not_stall_it(server):
    head = "POST /pontoon HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
    with ExitStack() as held:
        for _ in range(200):
            slow = held.enter_context(socket.create_connection(("127.0.0.1", server.port), 4))
            slow.sendall(f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n".encode())
        host = server.visitor()
        host.patience = 4
        host.start("pontoon")
        assert host.finish().status == "over"


def test_35_guests_join_at_once_while_the_host_plays(server):
    host = server.visitor()
    host.set_up("shut-the-box", "Teacher", action="invite")
    host.press(action="new")
    names = [f"Pupil {number}" for number in range(35)]

    def play():
        while host.page.status == "playing":
            seen = host.page.state("seen"), host.page.next_move()
            assert "moved on" not in host.move().message
            assert (host.page.state("seen"), host.page.next_move()) != seen

    at_once([play, *(about_to_join(server, host, name) for name in names)])
    assert sorted(host.look().players) == sorted(["Teacher", *names])


def test_two_who_race_for_the_last_seat_get_one_seat_and_one_message(server):
    for _ in range(5):
        host = server.visitor()
        host.set_up("pontoon", "Ada", "", action="invite")
        pages = at_once([about_to_join(server, host, name) for name in ("Ann", "Bo")])
        assert sorted("Every seat is taken" in page.message for page in pages) == [False, True]
        assert len({"Ann", "Bo"} & set(host.look().players)) == 1


def test_two_who_press_new_game_together_get_one_game(server):
    host, guest = server.visitor(), server.visitor()
    host.lobby("pontoon")
    guest.join(host.table, "Gus")
    host.look()
    host.press(action="new")
    finish_together(host, guest)
    version = host.page.version
    at_once([lambda: host.press(action="new"), lambda: guest.press(action="new")])
    assert host.look().version == version + 1
    assert host.page.status == "playing"
