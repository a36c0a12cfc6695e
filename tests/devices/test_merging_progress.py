"""Linking two devices adds their progress together, whatever else happens at that moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from sqlalchemy import insert, select

from app.coach import store as progress
from app.db import schema
from tests.support.luck import ALL_FIVES

DAY = 24 * 60 * 60
PUZZLE = "/puzzles?game=shut-the-box&open=1,2,3,4,5,6,7,8,9&roll=9"


@pytest.fixture
def tablet(visitor):
    return visitor()


def answer(visitor, path, which=0):
    page = visitor.get(path)
    return visitor.press(answer=page.all("button", name="answer")[which]["value"])


def do_daily(visitor, numbers=range(1, 6), which=0):
    return [answer(visitor, f"/daily?n={n}", which).said("puzzle") for n in numbers]


def beat_easy(visitor, luck):
    luck.will_deal([1] * 25)
    visitor.set_up("pontoon", "Ada", ("", "easy"))
    visitor.finish()


def test_the_days_of_both_make_one_streak(host, tablet, clock):
    for device in (host, tablet, host):
        clock.now += DAY
        do_daily(device)
    tablet.link_to(host)
    assert "3 days" in tablet.get("/better").said("daily")
    assert "of 15 puzzles" in tablet.page.said("solved")


def test_a_day_that_they_finish_between_them_counts(host, tablet):
    do_daily(host, (1, 2, 3))
    do_daily(tablet, (3, 4, 5))
    tablet.link_to(host)
    assert "1 day" in tablet.get("/better").said("daily")
    assert "of 5 puzzles" in tablet.page.said("solved")


def test_a_daily_puzzle_that_both_answered_has_the_makers_answer(host, tablet):
    do_daily(host)
    do_daily(tablet, which=1)
    before = host.get("/better").said("solved"), host.get("/daily?n=1").said("puzzle")
    tablet.link_to(host)
    assert (tablet.get("/better").said("solved"), tablet.get("/daily?n=1").said("puzzle")) == before


@pytest.mark.parametrize("makers", [0, 1])
@pytest.mark.parametrize("others", [0, 1])
def test_any_other_puzzle_that_both_answered_counts_once(host, tablet, makers, others):
    values = [each["value"] for each in host.get(PUZZLE).all("button", name="answer")]
    given = [next(value for value in values if value != "9"), "9"]
    for device, is_right in ((host, makers), (tablet, others)):
        device.get(PUZZLE)
        device.press(answer=given[is_right])
    tablet.link_to(host)
    assert tablet.get("/better").said("solved") == f"You have solved {makers} of 1 puzzle."
    assert ("1 is kept" in tablet.page.said("mistakes")) == (not makers or not others)


@pytest.mark.parametrize("both_counted", [False, True])
def test_an_undo_after_linking_takes_out_one_game(host, tablet, luck, store, both_counted):
    beat_easy(host, luck)
    beat_easy(tablet, luck)
    if both_counted:
        with store.database.writing() as connection:
            row = {"code": tablet.code, "browser": store.load(host.code).host}
            connection.execute(insert(schema.counted).values(row))
    table = tablet.table
    tablet.link_to(host)
    assert "won 2 of 2 games" in host.get("/better").text
    host.get(table)
    host.press(action="undo")
    assert "won 1 of 1 game" in host.get("/better").text


def test_linking_two_who_have_no_progress_stores_none(host, tablet, store):
    tablet.link_to(host)
    assert store.database.read(select(schema.progress), {}) == []


@contextmanager
def in_the_middle_of_merging(monkeypatch, press):
    """Has `press` made once the merge has read what it will add up."""
    read, answered, pressed = progress._record, Event(), []

    def read_and_wait(*arguments):
        if not pressed:
            pressed.append(other_tab.submit(press))
            pressed[0].add_done_callback(lambda _: answered.set())
            answered.wait(0.5)  # it cannot end before the merge does, if the rows are held
        return read(*arguments)

    with ThreadPoolExecutor(1) as other_tab, monkeypatch.context() as patch:
        patch.setattr(progress, "_record", read_and_wait)
        yield
        assert pressed[0].result().code == 200


@pytest.mark.parametrize("is_maker", [False, True])
@pytest.mark.parametrize("earlier", [0, 1])
def test_a_puzzle_answered_during_the_merge_counts(
    host, tablet, visitor, monkeypatch, is_maker, earlier
):
    device = host if is_maker else tablet
    do_daily(device, range(1, 1 + earlier))
    tablet.get(host.private_link())
    (tab := visitor()).client.set_cookie(*device.cookie.split("=", 1))
    tab.get(PUZZLE)
    with in_the_middle_of_merging(monkeypatch, lambda: tab.press(answer="9")):
        tablet.press(action="accept")
    assert f"of {earlier + 1} puzzle" in host.get("/better").said("solved")


def test_a_game_that_ends_during_the_merge_counts(host, tablet, luck, monkeypatch):
    beat_easy(tablet, luck)
    tablet.get(host.private_link())
    luck.will_deal(ALL_FIVES)
    host.set_up("pontoon", "Ada", ("", "easy"))

    def move():
        return host.press(
            square=next(b for b in host.page.all("button", name="square") if b.enabled)["value"]
        )

    move()
    move()
    with in_the_middle_of_merging(monkeypatch, move):
        tablet.press(action="accept")
    assert "won 1 of 2 games" in host.get("/better").text
