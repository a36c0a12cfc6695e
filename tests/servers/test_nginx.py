"""Behind real nginx with https, configured as docs/deployment.md says."""

import http.client
import re
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

import pytest
import segno

from tests.support.programs import ROOT, free_port, require, wait_until
from tests.support.servers import Server, cold_gunicorn
from tests.support.visitors import OverHttp, finish_together

NAME = "games.example.org"
FORGED = {"X-Forwarded-Host": "evil.test", "X-Forwarded-Prefix": "/evil"}


def documented_site(prefix):
    manual = (ROOT / "docs/deployment.md").read_text()
    (site,) = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    if prefix:
        changes = re.search(
            r"change\s`(.*?)` to `(.*?)`, and the prefix `(.*?)` to `(.*?)`", manual
        )
        site = site.replace(changes[1], changes[2]).replace(changes[3], changes[4])
    return site


def nginx(folder, upstream, prefix="", access_log="off"):
    program, port, plain_port = require("nginx", "nginx"), free_port(), free_port()
    certificate = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={NAME}"
    certificate += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run([require("openssl", "openssl"), *certificate.split()], cwd=folder, check=True)
    site = (
        documented_site(prefix)
        .replace("listen [::]", "# ")  # not every machine has IPv6
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("listen 80", f"listen 127.0.0.1:{plain_port}")
        .replace("access_log off", f"access_log {access_log}")
        .replace("/var/log/nginx", str(folder))
        .replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")
        .replace(f"/etc/letsencrypt/live/{NAME}", str(folder))
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
        f"http {{ access_log {folder}/access.log; {scratch} {site} }}"
    )
    server = Server([program, "-e", "stderr", "-c", folder / "nginx.conf"], port, folder)
    server.url = f"https://{NAME}:{port}{prefix}/"
    server.plain_port, server.access_log = plain_port, folder / "access.log"
    server.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
    server.visitor = lambda: OverHttp(server.url, server.tls)
    return server


@pytest.fixture(scope="module", params=["", "/games"], ids=["root", "prefix"])
def prefix(request):
    return request.param


@pytest.fixture(scope="module")
def site(prefix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with (
        cold_gunicorn(folder, workers=2, proxies=1, trusted_hosts=f"{NAME},localhost") as app,
        nginx(folder, app.port, prefix) as proxy,
    ):
        yield proxy


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_two_devices_play_a_game(site, prefix, kind):
    host, guest = site.visitor(), site.visitor()
    lobby = host.set_up(kind, "Ann", "", action="invite")
    link = lobby.said("invite-link")
    assert link == f"{site.url}t/{host.code}"
    assert segno.make_qr(link).svg_inline(omitsize=True, light="#fff") in lobby.html

    with ThreadPoolExecutor(1) as script:
        answer = script.submit(host.ask, lobby, held=True)
        assert not wait([answer], 0.3).done
        guest.join(link, "Gus")
        assert "Gus" in answer.result(10).text
    host.look()
    host.press(action="new")
    finish_together(host, guest)

    assets = set()
    for path in ("", "/games", "/games/1", "/setup", "/name", "/../..", "/../../lab", "/nowhere"):
        page = host.get(host.table + path)
        targets = {e.attrs.get(name, "#") for e in page for name in ("href", "src", "action")}
        for target in targets - {link}:
            assert target.startswith(("#", "?", f"{prefix}/"))
        assets |= {target for target in targets if "/static/" in target}
    for asset in assets:
        assert host.send("GET", site.url.removesuffix(f"{prefix}/") + asset, None, {})[0] == 200


def test_the_cookie_is_secure_and_keeps_to_the_prefix(site, prefix):
    headers = site.visitor().get("").headers
    assert {"Secure", "HttpOnly", f"Path={prefix or '/'}"} < set(headers["Set-Cookie"].split("; "))
    assert "max-age" in headers["Strict-Transport-Security"]


def test_a_visitor_cannot_forge_the_forwarded_headers(site):
    host = site.visitor()
    host.lobby("pontoon")
    assert host.get(host.table, headers=FORGED).said("invite-link").startswith(site.url + "t/")
    assert host.get("", headers={"Host": "evil.test"}).code == 400


def test_no_table_code_is_logged_on_either_port(site):
    host = site.visitor()
    host.lobby("pontoon")
    with closing(http.client.HTTPConnection("127.0.0.1", site.plain_port)) as plain:
        plain.request("GET", host.table, headers={"Host": NAME})
        assert plain.getresponse().headers["Location"] == f"https://{NAME}{host.table}"
    host.look()
    assert site.access_log.read_text() == ""


def test_posts_that_never_send_their_body_hold_up_nobody(site, prefix):
    headers = (
        f"POST {prefix}/pontoon HTTP/1.1\r\nHost: {NAME}\r\nContent-Length: 100\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
    )
    with ExitStack() as held:
        for _ in range(40):
            plain = socket.create_connection(("127.0.0.1", site.port))
            stalled = held.enter_context(site.tls.wrap_socket(plain, server_hostname="127.0.0.1"))
            stalled.sendall(headers.encode())
        assert site.visitor().start("pontoon").status == "playing"


def open_private_link(proxy):
    """Open it on both ports, as a page that refers to itself. Return the status on https."""
    path = "/devices/accept?key=SECRET"
    headers = {"Host": NAME, "Referer": f"https://{NAME}{path}"}
    with closing(http.client.HTTPConnection("127.0.0.1", proxy.plain_port)) as plain:
        plain.request("GET", path, headers=headers)
        assert plain.getresponse().status == 301
    return proxy.status_of(path, headers)


def all_logs(folder):
    return "".join(log.read_text() for log in folder.glob("*.log"))


def test_the_optional_access_log_has_no_query_string_and_no_referrer(tmp_path):
    manual = (ROOT / "docs/deployment.md").read_text()
    turned_on = re.search(r"`access_log (/var/log/nginx/.*?);`", manual)[1]
    with (
        cold_gunicorn(tmp_path, proxies=1) as app,
        nginx(tmp_path, app.port, access_log=turned_on) as proxy,
    ):
        open_private_link(proxy)
        wait_until(lambda: all_logs(tmp_path).count("/devices/accept") >= 2, "both lines")
    assert "SECRET" not in all_logs(tmp_path)


def test_a_private_link_is_not_logged_while_parlour_is_down(tmp_path):
    with nginx(tmp_path, upstream=free_port()) as proxy:
        assert open_private_link(proxy) == 502
    assert "SECRET" not in all_logs(tmp_path)
