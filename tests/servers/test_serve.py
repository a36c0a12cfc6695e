"""`parlour serve`, as a process."""

import http.client
import signal
import socket
import sys
from pathlib import Path

import pytest

from app.cli import serve
from app.common.errors import CannotStart
from app.common.network import lan_addresses
from tests.support.programs import free_port, wait_until
from tests.support.servers import Server, gunicorn, parlour_serve
from tests.support.visitors import OverHttp


def last_words(server):
    assert server.launch().process.wait(60) != 0
    return server.log.splitlines()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_says_where_it_is_and_stops_cleanly(tmp_path, stop):
    with parlour_serve(tmp_path) as server:
        server.visitor().start("pontoon")
        with socket.create_connection(("127.0.0.1", server.port)):
            server.process.send_signal(stop)
            assert server.process.wait(20) == 0
    assert server.log == (
        f"Parlour is at {server.url}\nPress Ctrl-C to stop.\n\nStopped. Your games are saved.\n"
    )


def test_it_opens_the_browser(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo Opened %s")
    port = free_port()
    with Server([sys.executable, "-m", "app", "serve", "--port", port], port, tmp_path) as server:
        assert wait_until(lambda: f"Opened {server.url}" in server.log, "the browser")


def test_a_busy_port_gets_one_line(tmp_path):
    server = parlour_serve(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        (line,) = last_words(server)
    assert f"Port {server.port} is already in use" in line


def test_an_unwritable_data_directory_gets_one_line(tmp_path):
    (tmp_path / "data").touch()  # not even root can make a folder where there is a file
    (line,) = last_words(parlour_serve(tmp_path))
    assert "Set PARLOUR_DATA_DIR" in line


def test_gunicorn_gives_up_with_the_reason(tmp_path):
    lines = last_words(gunicorn(tmp_path, proxies="yes"))
    assert any(line.startswith("Parlour cannot start. PARLOUR_PROXIES") for line in lines)


def listening_addresses(port):
    """Linux lists its sockets with the address in hexadecimal, backwards. State 0A is listening."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    bound = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")]
    return {socket.inet_ntoa(bytes.fromhex(each[:8])[::-1]) for each in bound}


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_nothing_listens_beyond_loopback_until_the_press_or_after_a_restart(tmp_path):
    with parlour_serve(tmp_path) as server:
        host = server.visitor()
        host.lobby("pontoon")
        assert listening_addresses(server.port) == {"127.0.0.1"}
        assert host.press(action="lan").url.endswith(host.table)
        assert "0.0.0.0" in listening_addresses(server.port)
        server.process.terminate()
        assert server.process.wait(20) == 0
        server.start()
        assert listening_addresses(server.port) == {"127.0.0.1"}


def test_a_second_parlour_cannot_share_a_port_that_has_been_opened(tmp_path):
    with parlour_serve(tmp_path) as server:
        (host := server.visitor()).lobby("pontoon")
        host.press(action="lan")
        command = [sys.executable, "-m", "app", "serve", "--no-browser", "--port", server.port]
        (line,) = last_words(Server(command, server.port, tmp_path / "second"))
    assert "already in use" in line


def test_on_a_lan_the_invitation_has_the_reachable_address(tmp_path):
    with parlour_serve(tmp_path, "--lan") as server:
        host = server.visitor()
        page = host.lobby("pontoon")
    if addresses := lan_addresses():
        home = f"http://{addresses[0]}:{server.port}"
        assert page.said("invite-link") == home + host.table
        assert f"Other devices on this network: {home}/\n" in server.log
        assert "▄" in server.log, "a QR code"
    else:
        assert "not on a network" in page.said("invite")
        assert "not on a network" in server.log


def test_a_busy_port_is_refused_even_where_the_system_would_share_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as first:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: "as on macOS")
        with pytest.raises(CannotStart, match="already in use"):
            serve._listen("127.0.0.1", first.getsockname()[1])


class Phone(OverHttp):
    """Reaches the test's server by this machine's own network address."""

    def __init__(self, address, port):
        super().__init__(f"http://{address}:{port}/")
        self.address = address

    def connect(self, port):
        return http.client.HTTPConnection(self.address, port)


def test_a_guest_on_the_network_plays_on_after_a_restart_and_one_press(tmp_path):
    if not (addresses := lan_addresses()):
        pytest.skip("This machine has no network address.")
    with parlour_serve(tmp_path) as server:
        host, guest = server.visitor(), Phone(addresses[0], server.port)
        host.lobby("pontoon")
        link = host.press(action="lan").said("invite-link")
        assert link == guest.base + host.table[1:]
        guest.join(link, "Gus")
        host.look()
        host.press(action="new")
        server.kill()
        server.start()
        with pytest.raises(ConnectionRefusedError):
            guest.look()
        wait_until(lambda: "Other devices cannot reach it" in server.log, "the terminal to say so")
        host.look()
        host.press(action="lan")
        if host.page.my_turn:
            host.move()
        version = guest.look().version
        assert guest.move().version == version + 1
