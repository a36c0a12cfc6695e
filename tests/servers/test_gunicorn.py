"""What gunicorn believes and logs, with our settings for it."""

import http.client
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.programs import wait_until
from tests.support.servers import cold_gunicorn, gunicorn


@pytest.fixture(scope="module")
def unix_socket():
    with TemporaryDirectory() as folder:  # pytest's own folders can be too deep for a socket
        yield Path(folder, "socket")


@pytest.fixture(scope="module")
def server(tmp_path_factory, unix_socket):
    flags = ["--bind", f"unix:{unix_socket}", "--access-logfile", "-"]
    with cold_gunicorn(tmp_path_factory.mktemp("gunicorn"), flags=flags) as running:
        yield running


@pytest.fixture(params=["loopback", "unix socket"])
def connection(request, server, unix_socket):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        if request.param == "unix socket":
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.connect(str(unix_socket))
        yield connection


@pytest.mark.parametrize(
    "claim", [{"X-Forwarded-Proto": "https"}, {"X-Forwarded-Ssl": "on"}], ids=["proto", "ssl"]
)
def test_a_header_cannot_claim_https_unless_the_setting_allows(connection, claim):
    connection.request("GET", "/healthz", headers=claim)
    assert "Strict-Transport-Security" not in connection.getresponse().headers


def test_a_header_cannot_move_the_site_to_another_path(connection):
    connection.request("GET", "/elsewhere/healthz", headers={"SCRIPT_NAME": "/elsewhere"})
    assert connection.getresponse().status == 404


def test_the_access_log_has_no_query_string_and_no_referrer(server):
    link = f"{server.url}devices/accept?key=SECRET"
    server.visitor().get(link, headers={"Referer": link})
    wait_until(lambda: "/devices/accept" in server.log, "the line in the log")
    assert "SECRET" not in server.log


def test_a_line_break_in_a_path_does_not_start_a_line_in_the_log(server):
    server.visitor().get("first%0Asecond")
    wait_until(lambda: "second" in server.log, "the line in the log")
    assert "\nsecond" not in server.log


@pytest.mark.parametrize(
    "sent",
    [
        "GET /devices/accept?key=SECRET\r\n",
        "GET /devices/accept?a b&key=SECRET HTTP/1.1\r\n",
        "GET / HTTP/1.1\r\nCookie parlour=SECRET\r\n",
    ],
)
def test_the_error_log_does_not_quote_a_request_that_is_not_valid(server, sent):
    before = len(server.log)
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(f"{sent}\r\n".encode())
        assert b" 400 " in client.recv(100)
    assert "Invalid request from ip=127.0.0.1: Invalid HTTP" in server.log[before:]
    assert "SECRET" not in server.log[before:]


def fails_outside_flask(_environ, _start_response):
    raise RuntimeError("a fault")


def test_the_error_log_has_the_trace_of_a_failure_but_not_its_address(tmp_path):
    with gunicorn(tmp_path, workers=1, app=f"{__name__}:fails_outside_flask") as server:
        assert server.status_of("devices/accept?key=SECRET") == 500
        assert "RuntimeError: a fault" in server.log
        assert "SECRET" not in server.log


@pytest.mark.parametrize("kind", ["sync", "gthread"])
def test_another_kind_of_worker_holds_no_question(tmp_path, kind):
    with cold_gunicorn(tmp_path, flags=["-k", kind]) as server:
        host = server.visitor()
        assert host.ask(host.start("pontoon"), held=True).headers["Retry-After"] == "1"


def test_a_write_that_waits_for_sqlite_holds_up_no_page(server):
    (host := server.visitor()).start("pontoon")
    file = server.folder / "data/parlour.sqlite3"
    with closing(sqlite3.connect(file)) as other, ThreadPoolExecutor(1) as thread:
        other.execute("BEGIN IMMEDIATE")
        move = thread.submit(host.move)
        assert not wait([move], 0.3).done
        assert server.visitor().get(host.table).version == 1
        other.rollback()
        assert move.result().version == 2
