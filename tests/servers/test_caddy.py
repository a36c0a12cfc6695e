"""Behind real Caddy with https, configured by container/Caddyfile."""

import http.client
import re
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest

from app import gunicorn_conf
from app.web.security import LARGEST_BODY
from tests.support.programs import ROOT, free_port, require, wait_until
from tests.support.servers import Server, cold_gunicorn
from tests.support.visitors import OverHttp, finish_together

LINK = "devices/accept?key=SECRET"


class OverTls(OverHttp):
    """Caddy chooses its certificate by the name that is asked for, so this asks for localhost."""

    def connect(self, port):
        return http.client.HTTPSConnection("localhost", port, context=self._tls)


class Caddy(Server):
    """On loopback, with a certificate from an authority of its own, which only we trust."""

    def __init__(self, folder, upstream, wait_for_upstream=True):
        program, port, self.plain_port = require("caddy", "caddy"), free_port(), free_port()
        options = (
            f"admin off\n default_bind 127.0.0.1\n https_port {port}\n http_port {self.plain_port}"
            f"\n local_certs\n skip_install_trust\n storage file_system {folder}/certificates"
        )
        text = (ROOT / "container/Caddyfile").read_text()
        assert "admin off" in text
        text = text.replace("admin off", options).replace("parlour:8000", f"127.0.0.1:{upstream}")
        if not wait_for_upstream:
            text = re.sub("lb_try_duration .*", "", text)
        if subprocess.check_output([program, "version"], text=True).startswith("2.6.2"):
            text = re.sub("request_buffers .*", "buffer_requests", text)  # its name in Debian's
        (folder / "Caddyfile").write_text(text)
        variables = [
            "PARLOUR_HOST=localhost",
            f"XDG_CONFIG_HOME={folder}",
            f"XDG_DATA_HOME={folder}",
        ]
        super().__init__(["env", *variables, program, "run"], port, folder, cwd=folder)
        self.url = f"https://localhost:{port}/"
        self._authority = folder / "certificates/pki/authorities/local/root.crt"

    def wait(self):
        def has_certificate():
            assert self.process.poll() is None, self.log
            with suppress(OSError), self.connect():
                return True

        wait_until(has_certificate, "Caddy's certificate")
        return self

    def tls(self):
        return ssl.create_default_context(cafile=self._authority)

    def connect(self):
        with socket.create_connection(("127.0.0.1", self.port)) as plain:
            return self.tls().wrap_socket(plain, server_hostname="localhost")

    def visitor(self):
        return OverTls(self.url, self.tls())


@pytest.fixture(scope="module")
def parlour(tmp_path_factory):
    """With the settings of compose.yaml, and a log that shows whom it takes each visitor for."""
    flags = ["--access-logfile", "-", "--access-logformat", "%(U)s for [%({x-forwarded-for}i)s]"]
    folder = tmp_path_factory.mktemp("parlour")
    with cold_gunicorn(folder, flags=flags, proxies=1, trusted_hosts="localhost") as server:
        yield server


@pytest.fixture(scope="module")
def site(parlour, tmp_path_factory):
    with Caddy(tmp_path_factory.mktemp("caddy"), parlour.port) as proxy:
        yield proxy


def test_two_devices_play_a_game(site):
    host, guest = site.visitor(), site.visitor()
    assert "Secure" in host.get("").headers["Set-Cookie"].split("; ")
    lobby = host.set_up("pontoon", "Ann", "", action="invite")
    link = lobby.said("invite-link")
    assert link == f"{site.url}t/{host.code}"

    with ThreadPoolExecutor(1) as script:
        answer = script.submit(host.ask, lobby, held=True)
        assert not wait([answer], 0.3).done
        guest.join(link, "Gus")
        assert "Gus" in answer.result(10).text
    host.look()
    host.press(action="new")
    finish_together(host, guest)


def test_plain_http_leads_to_https(site):
    with closing(http.client.HTTPConnection("127.0.0.1", site.plain_port)) as plain:
        plain.request("GET", "/pontoon", headers={"Host": "localhost"})
        assert re.fullmatch(
            r"https://localhost(:\d+)?/pontoon", plain.getresponse().headers["Location"]
        )


@pytest.mark.parametrize("dash", ["-", "_"])  # WSGI spells both alike
def test_a_visitor_cannot_forge_the_forwarded_headers(site, parlour, dash):
    claims = {"Host": "evil.test", "Prefix": "/evil", "Proto": "http", "For": "192.0.2.7"}
    forged = {f"X{dash}Forwarded{dash}{name}": value for name, value in claims.items()}
    host = site.visitor()
    host.lobby("pontoon")
    link = host.get(host.table, headers=forged).said("invite-link")
    assert link == f"{site.url}t/{host.code}"

    host.get(f"who{dash}", headers=forged)
    seen = wait_until(lambda: re.search(rf"/who{dash} for \[(.*)]", parlour.log), "the log")
    assert seen[1] == "127.0.0.1"


def test_posts_that_never_send_their_body_hold_up_nobody(site):
    headers = (
        "POST /pontoon HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\nhalf="
    )
    with ExitStack() as held:
        for _ in range(20):  # the worker has 8 threads
            held.enter_context(site.connect()).sendall(headers.encode())
        visitor = site.visitor()
        visitor.patience = 15
        assert visitor.start("pontoon").status == "playing"


def test_the_largest_form_gets_through_and_a_larger_gets_parlours_own_page(site):
    host = site.visitor()
    host.get("pontoon")
    assert host.press(action="new", typed={"x": "x" * (LARGEST_BODY - 1000)}).status == "playing"
    host.get("")
    refusal = host.request("POST", "pontoon", {"x": "x" * LARGEST_BODY})
    assert refusal.code == 413
    assert "Parlour" in refusal.html


@contextmanager
def one_request_passed_on(folder):
    """Stand in for gunicorn. Gives Caddy, its connection, and the status to come."""
    with (
        socket.create_server(("127.0.0.1", 0)) as upstream,
        ThreadPoolExecutor() as background,
        Caddy(folder, upstream.getsockname()[1], wait_for_upstream=False) as proxy,
    ):
        upstream.settimeout(30)
        status = background.submit(proxy.status_of, LINK, {"Referer": proxy.url + LINK})
        with upstream.accept()[0] as connection:
            connection.recv(65536)
            yield proxy, connection, status


def test_caddy_drops_an_idle_connection_well_before_gunicorn_would(tmp_path):
    with one_request_passed_on(tmp_path) as (_, connection, status):
        connection.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
        assert status.result() == 204
        connection.settimeout(gunicorn_conf.keepalive - 2)
        assert connection.recv(1) == b""


def test_a_private_link_is_not_logged_while_parlour_is_down(tmp_path):
    with Caddy(tmp_path, free_port(), wait_for_upstream=False) as proxy:
        assert proxy.status_of(LINK, {"Referer": proxy.url + LINK}) == 502
        wait_until(lambda: "connection refused" in proxy.log, "the error in the log")
    assert "SECRET" not in proxy.log


def test_a_private_link_is_not_logged_when_its_answer_breaks_off(tmp_path):
    with one_request_passed_on(tmp_path) as (proxy, connection, _):
        connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nhalf")
        connection.close()
        wait_until(lambda: "incomplete response" in proxy.log, "the error in the log")
    assert "SECRET" not in proxy.log


def test_a_press_made_during_a_restart_waits_and_counts(site, parlour):
    host = site.visitor()
    before = host.start("pontoon").version
    parlour.kill()
    with ThreadPoolExecutor() as background:
        pressed = background.submit(host.move)
        time.sleep(0.5)
        parlour.start()
        assert pressed.result().version == before + 1
