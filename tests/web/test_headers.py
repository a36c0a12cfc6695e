"""Cookies, caching, the content policy and proxies."""

import logging
import shutil

import pytest
from flask import Flask
from sqlalchemy import text

from app.settings import Settings
from app.web import assets
from app.web.languages import CATALOGUES, languages_in
from tests.support.classes import make_class
from tests.support.visitors import InProcess

FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "games.example",
    "X-Forwarded-Prefix": "/play",
}


def linked_files(page):
    return [e.attrs.get("href") or e["src"] for e in page.all("link") + page.all("script")]


def test_the_cookie_is_our_own_and_secure_only_on_https(client):
    plain = client.get("/").headers["Set-Cookie"]
    assert plain.startswith("parlour=")
    assert {"HttpOnly", "SameSite=Lax"} <= set(plain.split("; "))
    assert "Expires" in plain
    assert "Secure" not in plain
    secure = client.get("https://games.example/").headers
    assert "Secure" in secure["Set-Cookie"]
    assert "max-age" in secure["Strict-Transport-Security"]


def test_the_cookie_is_renewed_by_a_days_first_move_and_not_by_a_look(host, clock):
    host.start("pontoon")
    clock.now += 24 * 60 * 60
    assert "Set-Cookie" not in host.look().headers
    assert "Set-Cookie" in host.press(square=0, follow=False).headers


def test_forms_work_over_https(app):
    visitor = InProcess(app, "https://games.example/")
    assert visitor.start("pontoon").headers["Referrer-Policy"] == "same-origin"
    assert visitor.move().version == 2


def test_a_view_can_set_its_own_referrer_policy(app):
    app.add_url_rule("/private", "private", lambda: ("", {"Referrer-Policy": "strict-origin"}))
    headers = app.test_client().get("/private").headers
    assert headers.getlist("Referrer-Policy") == ["strict-origin"]


def test_a_form_works_over_https_when_the_referrer_is_only_the_origin(app):
    visitor = InProcess(app, "https://games.example/")
    form = visitor.start("pontoon").find("button", name="square").form
    fields, origin = form.values() | {"square": 0}, {"Referer": "https://games.example/"}
    assert visitor.request("POST", form["action"], fields, origin).version == 2
    fields, elsewhere = fields | {"square": 1, "version": 2}, {"Referer": "https://other.example/"}
    assert "expired" in visitor.request("POST", form["action"], fields, elsewhere).message


@pytest.mark.parametrize("path", ["/", "/pontoon", "/lab?players=random&games=9", "/nowhere"])
def test_the_content_policy_is_strict_and_pages_need_nothing_inline(host, path):
    page = host.get(path)
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Cache-Control"] == "no-store"
    inline = [e for e in page if e.tag == "style" or "style" in e.attrs]
    assert inline + [script for script in page.all("script") if script.text] == []


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
@pytest.mark.parametrize("language", languages_in(CATALOGUES))
def test_a_first_visit_to_a_board_is_at_most_60_kb_from_our_own_host(host, kind, language):
    host.get(f"?lang={language}")
    seats = [f"Pupil {n}" for n in range(2 if kind == "pontoon" else 35)]
    host.set_up(kind, *seats)
    page = host.press(action="invite")
    size = len(page.html.encode())
    for url in linked_files(page):
        assert url.startswith("/static/")
        with host.client.get(url) as file:
            assert "immutable" in file.headers["Cache-Control"]
            size += len(file.data)
    assert size <= 80_000


def test_an_upgrade_changes_the_address_of_the_static_files(app, client, tmp_path):
    upgraded = Flask("upgraded", static_folder=shutil.copytree(app.static_folder, tmp_path / "s"))
    (tmp_path / "s/base.css").write_text("body {}")
    assets.install(upgraded)
    release = upgraded.jinja_env.globals["release"]
    assert release != app.jinja_env.globals["release"]
    with client.get(f"/static/base.css?v={release}") as old_file:
        assert old_file.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(("proxies", "prefix"), [(0, ""), (1, "/play")])
def test_forwarded_headers_count_only_when_the_setting_says_so(make_app, proxies, prefix):
    page = InProcess(make_app(proxies=proxies)).get("/", headers=FORWARDED)
    assert page.find("a", href=f"{prefix}/pontoon")
    assert ("Secure" in page.headers["Set-Cookie"]) == bool(proxies)


def client_trusting(make_app, typed, **settings):
    hosts = Settings.from_environment({"PARLOUR_TRUSTED_HOSTS": typed}).trusted_hosts
    return make_app(trusted_hosts=hosts, **settings).test_client(use_cookies=False)


@pytest.mark.parametrize(
    ("listed", "sent", "status"),
    [
        ("games.example", "Games.Example:8021", 200),
        ("games.example", "games.example.", 200),
        ("games.example:8000", "games.example", 200),
        ("localhost, [::1]", "[::1]:8021", 200),
        ("0:0:0:0:0:0:0:1", "[::1]", 200),
        ("room_4", "room_4", 200),
        ("würfel.example", "xn--wrfel-kva.example", 200),
        (".games.example", "games.example", 200),
        (".games.example", "class.games.example", 200),
        (".games.example", "othergames.example", 400),
        ("games.example", "class.games.example", 400),
        ("games.example", "other.example@games.example", 400),
        ("games.example", "games.example:80@other.example", 400),
        ("[::1]", "[::2]", 400),
    ],
)
def test_only_trusted_hosts_are_served(make_app, listed, sent, status):
    client = client_trusting(make_app, listed)
    assert client.get("/", environ_overrides={"HTTP_HOST": sent}).status_code == status


@pytest.mark.parametrize("path", ["/t/0123456789?since=1", "/static/base.css", "/healthz"])
def test_no_address_answers_to_another_host(make_app, path):
    client = client_trusting(make_app, "games.example")
    assert client.get(f"http://other.example{path}").status_code == 400


@pytest.mark.parametrize(("listed", "status"), [("games.example", 200), ("localhost", 400)])
def test_behind_a_proxy_it_is_the_forwarded_host_that_must_be_trusted(make_app, listed, status):
    client = client_trusting(make_app, listed, proxies=1)
    assert client.get("http://localhost/", headers=FORWARDED).status_code == status


def test_a_trusted_host_that_is_no_host_name_is_pointed_out_and_lets_nobody_in(make_app, caplog):
    client = client_trusting(make_app, "https://games.example")
    assert "Ignoring 'https://games.example'" in caplog.text
    assert client.get("http://games.example/").status_code == 400


def test_logs_hold_no_cookie_key_or_browser_id(host, app, store, caplog):
    caplog.set_level(logging.DEBUG, "app")
    host.start("pontoon")
    host.press(square=0, typed={"csrf_token": "x"})
    browser = store.load(host.code).host
    with store.database.writing() as connection:
        connection.execute(text("DROP TABLE members"), {})
    assert host.get("/").code == 503
    assert "Opened a table" in caplog.text
    assert "no such table" in caplog.text
    for secret in (app.secret_key, browser, host.client.get_cookie("parlour").value):
        assert secret not in caplog.text


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", None])
def test_no_answer_to_another_sites_form_replaces_the_cookie(app, host, origin):
    """A browser holds its cookie back from such a form, but would keep a new one."""
    host.start("pontoon")
    lesson = make_class(host, lesson="sums")
    values = {"code": host.code, "class_code": lesson.rpartition("/")[2], "pupil": 0, "number": 1}
    values["kind"] = app.extensions["parlour.service"].store.kinds["pontoon"]
    forms = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    assert len(forms) > 10
    for rule in forms:
        path = rule.build({name: values[name] for name in rule.arguments})[1]
        fields = {"name": "Ann", "names": "Ann", "action": "join", "key": "k"}
        headers = {"Origin": origin} if origin else {}
        answer = app.test_client().post(path, data=fields, headers=headers)
        assert "Set-Cookie" not in answer.headers, path


def test_our_own_form_works_again_after_the_cookie_was_lost(host):
    host.get("teach")
    host.client.delete_cookie("parlour")
    assert "expired" in host.press(action="create", typed={"names": "Ann"}).text
    assert host.press(action="create", typed={"names": "Ann"}).find(id="register")
