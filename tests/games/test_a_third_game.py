"""A game that `app/` has never heard of gets all that a table and a class offer."""

import re

import pytest

from tests.support.classes import make_class, rows_of, sit
from tests.support.nim import app_with_nim
from tests.support.programs import ROOT


@pytest.fixture
def app(make_app):
    return app_with_nim(make_app)


def test_it_is_set_up_played_on_two_devices_stored_and_replayed(host, visitor, store):
    assert "from 1 to 30" in host.set_up("nim", "Ada", "", sticks=99).said("errors")
    host.set_up("nim", "Ada", "", action="invite", sticks=5)
    (guest := visitor()).join(host.table, "Gus")
    host.look()
    assert host.press(action="new").state("left") == "5"
    assert "another device" in guest.forge(host.table, take=1).message
    host.press(take=3)
    guest.look()
    assert guest.press(take=3).message == "Take one, two or three."
    assert guest.press(take=2).said("headline") == "You win, Gus!"
    assert "1 win" in host.look().said("players")

    assert store.load(host.code).round.game.outcome.winners == (1,)
    steps = [host.get(f"{host.table}/games/1?step={step}").state("left") for step in range(3)]
    assert steps == ["5", "2", "0"]


def test_it_has_a_place_on_the_home_page_a_computer_and_its_rules(host):
    (button,) = (
        b
        for b in host.get("").all("button")
        if b.attrs.get("aria-label") == "Play the computer (Nim)"
    )
    host.submit(button.form, {"action": "computer"})
    assert host.press(take=1).state("left") == "6"
    assert "three sticks" in host.get("nim/rules").text


def test_it_is_taught_to_a_class(host, visitor):
    url = make_class(host, "Ann", lesson="fours")
    sit(pupil := visitor(), url, "Ann")
    for _ in range(4):
        while pupil.page.status == "playing":
            pupil.press(take=int(pupil.page.state("left")) % 4)
        pupil.press(action="new")
    assert "4 won" in pupil.page.text
    assert "12 of 12 good moves" in host.get(url).text
    assert "We have made 12 moves. 10 left" in host.get(f"{url}/wall").text
    assert "Left fours in 12 of 12 moves." in host.get(f"{url}/report").text
    assert "takes the last stick" in host.get(f"{url}/pupils/0").text
    assert "Won. 0 left." in host.get(f"{url}/pupils/0/lessons/1").text
    assert rows_of(host, f"{url}/pupils.csv")[0]["verdict"] == "has_it"


def test_its_lessons_html_lists_every_piece_that_a_class_asks_for(app):
    pages = "".join(path.read_text() for path in ROOT.glob("templates/classes/*.html"))
    asked = set(re.findall(r"(?<![\w.])game\.(\w+)", pages))
    for slug in "nim", "pontoon", "shut-the-box":
        with app.test_request_context():
            module = app.jinja_env.get_template(f"games/{slug}/lessons.html").module
        assert len(asked) > 10
        assert [name for name in asked if not hasattr(module, name)] == []


def test_no_shared_template_names_a_game():
    shared = set(ROOT.glob("templates/**/*.html")) - set(ROOT.glob("templates/games/**/*.html"))
    asks = re.compile(r"slug\s*(==|!=|in )|pontoon|shut-the-box")
    assert len(shared) > 10
    assert [path.name for path in shared if asks.search(path.read_text())] == []
