from itertools import count

import pytest

from app.web import limits
from tests.support.visitors import InProcess


@pytest.fixture
def tight(monkeypatch):
    """Every allowance is three a minute."""
    for name in ("NEW_TABLES", "WRONG_CODES", "SOLVING", "SIMULATING"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(per_minute=3))


SEEDS = count()  # a lab run that is remembered costs nothing, nor does a code tried before
ATTEMPTS = {
    "new tables": lambda host: host.lobby("pontoon"),
    "set-ups": lambda host: host.set_up("pontoon", "Ada", "Ben"),
    "typed codes": lambda host: host.get(f"/join?code={next(SEEDS):010}"),
    "wrong links": lambda host: host.get(f"/t/{next(SEEDS):010}/games"),
    "advice": lambda host: host.get("/advisor?roll=7"),
    "lab runs": lambda host: host.get(f"/lab?players=random&games=10&seed={next(SEEDS)}"),
}


@pytest.mark.parametrize("attempt", ATTEMPTS.values(), ids=ATTEMPTS)
def test_past_a_limit_the_answer_is_429_for_that_address_alone(tight, app, host, attempt):
    assert [attempt(host).code == 429 for _ in range(4)] == [False, False, False, True]
    assert 1 <= int(host.page.headers["Retry-After"]) <= 60
    assert "too many" in host.page.text
    assert attempt(InProcess(app, REMOTE_ADDR="192.0.2.7")).code != 429


def test_hints_and_reviews_count_as_solving(tight, host):
    host.start("pontoon")
    assert host.press(action="hint").code == 200
    host.finish()
    assert [host.get(f"{host.table}/games/1").code for _ in range(3)] == [200, 200, 429]


def test_a_guesser_learns_nothing_but_players_at_that_address_play_on(tight, host, visitor):
    host.start("pontoon")
    guesser = visitor()
    for number in range(3):
        guesser.get(f"/t/{number:010}")
    assert guesser.get(host.table).code == guesser.get(f"/join?code={host.table}").code == 429
    assert host.finish().status == "over"


@pytest.mark.parametrize("dead_link", ["/c/0000000000", "/t/0000000000", "/join?code=0000000000"])
def test_one_dead_link_tried_again_and_again_shuts_nobody_out(tight, host, visitor, dead_link):
    host.start("pontoon")
    tablet = visitor()
    assert {tablet.get(dead_link).code for _ in range(10)} == {404}
    assert visitor().get(host.table).code == 200


def test_moves_following_and_new_game_are_never_limited(tight, host):
    host.start("pontoon")
    for _ in range(10):
        host.move()
        assert host.ask(host.look()).code == 204
        host.look()
        assert host.press(action="new").code == 200


@pytest.mark.slow
def test_a_busy_minute_for_a_class_of_35_meets_no_limit(visitor):
    for pupil in (visitor() for _ in range(35)):
        pages = [pupil.get("/join?code=oops") for _ in range(3)]
        pages += [pupil.lobby("pontoon") for _ in range(3)]
        pages += [pupil.get("/advisor?roll=7") for _ in range(10)]
        pages += [pupil.get("/lab?players=highest&games=10") for _ in range(3)]
        assert 429 not in {page.code for page in pages}


def test_one_ipv6_household_is_one_address(tight, app):
    homes = [InProcess(app, REMOTE_ADDR=f"2001:db8::{n}") for n in range(4)]
    assert [home.get("/advisor?roll=7").code for home in homes] == [200, 200, 200, 429]


@pytest.mark.parametrize(
    ("settings", "last"), [({}, 429), ({"proxies": 1}, 200), ({"limit_factor": 2}, 200)]
)
def test_the_settings_that_change_who_meets_a_limit(tight, make_app, settings, last):
    visitor = InProcess(make_app(**settings))
    for n in range(4):
        visitor.get("/advisor?roll=7", headers={"X-Forwarded-For": f"192.0.2.{n}"})
    assert visitor.page.code == last
