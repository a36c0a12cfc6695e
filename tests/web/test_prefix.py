"""PARLOUR_PUBLIC_URL with a path, behind a proxy that sends no X-Forwarded-Prefix."""

import pytest
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.support.visitors import InProcess


def behind_a_proxy(make_app, prefix, strips):
    app = make_app(public_url=f"http://example.org{prefix}")
    inner = app.wsgi_app

    def stripped(environ, start_response):
        return inner(environ | {"SCRIPT_NAME": ""}, start_response)

    if strips:
        app.wsgi_app = DispatcherMiddleware(None, {prefix: stripped})
    return InProcess(app, f"http://example.org{prefix}/")


@pytest.mark.parametrize(
    ("prefix", "strips"), [("/games", True), ("/games", False), ("/pontoon", True)]
)
def test_links_redirects_and_the_cookie_have_the_prefix(make_app, prefix, strips):
    host = behind_a_proxy(make_app, prefix, strips)
    home = host.get("")
    assert f"Path={prefix}" in home.headers["Set-Cookie"].split("; ")
    assert home.find("a", href=f"{prefix}/devices")
    assert host.start("pontoon").url.startswith(f"http://example.org{prefix}/t/")
    assert host.press(action="invite").said("invite-link") == f"http://example.org{host.table}"


@pytest.mark.parametrize("base", ["http://localhost/", "http://example.org:8021/"])
def test_the_server_itself_still_serves_at_its_root(make_app, base):
    host = InProcess(make_app(public_url="http://example.org/games"), base)
    assert host.start("pontoon").url.startswith(f"{base}t/")


def test_a_prefix_that_the_proxy_sends_comes_first(make_app):
    app = make_app(public_url="http://example.org/games", proxies=1)
    page = InProcess(app, "http://example.org/").get("", headers={"X-Forwarded-Prefix": "/play"})
    assert page.find("a", href="/play/devices")
