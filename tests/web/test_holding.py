"""Questions that are held until there is news, from this worker or from another."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import insert

from app.db import schema
from app.db.news import Listener
from app.web import following
from tests.support.classes import do_sum, make_class, sit, start
from tests.support.programs import wait_until
from tests.support.visitors import InProcess

SOON = 10
"""Seconds: far less than a question is held for."""


@pytest.fixture
def app(make_app, either_database):
    return make_app(database_url=either_database)


@pytest.fixture(params=["the same worker", "another worker"])
def worker(request, app, make_app, either_database):
    """Where the questions go."""
    worker = app if request.param == "the same worker" else make_app(database_url=either_database)
    following.holding_of(worker).most = 10
    return worker


def script_of(visitor, worker):
    (script := InProcess(worker)).client.set_cookie(*visitor.cookie.split("="))
    return script


def is_heard(database, **row):
    """Add a row of news as another process would, and wait for it."""
    topic = secrets.token_hex(6)
    with database.news.listening([topic], tab=None) as listener:
        with database.writing() as connection:
            connection.execute(insert(schema.news).values(topics=topic, **row))
        return listener.wait(SOON)


@pytest.fixture
def held(worker, monkeypatch):
    """Has a visitor's page ask, and gives the answer to come, once the question is waiting.

    By then it has read what it follows, and earlier news cannot wake it. So only what the test does
    next can answer it, however slow the machine is.
    """
    database = worker.extensions["parlour.database"]
    waiting, wait = set(), Listener.wait

    def wait_and_be_seen(listener, seconds):
        waiting.add(listener)
        return wait(listener, seconds)

    def ask(visitor, tab=""):
        assert is_heard(database)
        before = set(waiting)
        answer = threads.submit(script_of(visitor, worker).ask, visitor.page, held=True, tab=tab)
        wait_until(lambda: waiting - before, "the question")
        return answer

    monkeypatch.setattr(Listener, "wait", wait_and_be_seen)
    # With no listener at all, a worker stops reading the news, and later reads the latest again.
    with database.news.listening(["nothing"], tab=None), ThreadPoolExecutor(10) as threads:
        yield ask
        following.holding_of(worker).stop()


def test_a_move_answers_those_who_watch_its_table_and_no_others(host, visitor, held):
    host.start("pontoon")
    (elsewhere := visitor()).start("pontoon")
    (watcher := visitor()).get(host.table)
    other, answer = held(elsewhere), held(watcher)
    version = host.move().version
    assert answer.result(SOON).version == version
    assert not other.done()


def test_a_deleted_table_answers_its_watchers(host, visitor, held):
    host.start("pontoon")
    (watcher := visitor()).get(host.table)
    answer = held(watcher)
    host.submit(host.get(f"{host.table}/delete").find("main").find("form"))
    assert "This table was deleted" in answer.result(SOON).text


def test_in_a_race_only_the_wall_hears_of_anothers_move(host, visitor, held):
    host.lobby("shut-the-box")
    ann, ben = visitor(), visitor()
    ann.join(host.table, "Ann"), ben.join(host.table, "Ben")
    host.look()
    host.press(action="new", typed={"play": "together"})
    ann.look(), ben.look()
    wall, own_board, other_tab = held(host), held(ben), held(ann)
    ann.press(action="roll")
    assert wall.result(SOON).code == 200
    assert other_tab.result(SOON).state("dice") == ann.page.state("dice")
    assert not own_board.done()
    host.press(action="finish")
    assert own_board.result(SOON).status == "over"


def test_every_screen_of_a_lesson_hears_what_concerns_it(host, visitor, held):
    url = make_class(host)
    ann, ben, spare = visitor(), visitor(), visitor()
    ann.get(url)
    waiting = held(ann)
    start(host, url, "sums")
    assert waiting.result(SOON).find(id="names")

    sit(ann, url, "Ann"), sit(ben, url, "Ben")
    host.get(f"{url}/wall")
    wall, desk = held(host), held(ben)
    do_sum(ann)
    assert wall.result(SOON).code == 200

    host.get(url)
    teacher = held(host)
    sit(spare, url, "Ann")
    assert teacher.result(SOON).find("button", value="grant")
    asking, old_tablet = held(spare), held(ann)
    host.get(url)
    host.press(action="grant")
    assert asking.result(SOON).find(id="board")
    assert old_tablet.result(SOON).find(id="names")

    assert not desk.done()
    host.press(action="finish")
    assert "The lesson has ended" in desk.result(SOON).text


def test_a_device_that_is_signed_out_loses_its_board_at_once(host, visitor, held):
    host.start("pontoon")
    (phone := visitor()).link_to(host)
    phone.get(host.table)
    answer = held(phone)
    host.get("devices")
    host.press(action="sign-out")
    assert answer.result(SOON).pressable("square") == []


def test_the_names_follow_who_has_joined_and_how_long_ago_the_lesson_ended(host, visitor, clock):
    url, tablet = make_class(host, lesson="sums"), visitor()
    names = tablet.get(url)
    sit(visitor(), url, "Ann")
    assert "in-use" in tablet.ask(names).find(id="pupil-0")["class"]
    host.press(action="finish")
    ended = tablet.get(url)
    clock.now += 3601
    assert "No lesson just now" in tablet.ask(ended).text


def test_a_tabs_own_press_does_not_answer_its_question(host, held):
    page = host.start("pontoon")
    own, other = held(host, tab="one"), held(host, tab="two")
    fields = page.find(id="moves").values() | {"square": 0}
    host.request("POST", host.table, fields, {"Parlour-Script": "one"})
    assert other.result(SOON).version == 2
    assert not own.done()
    host.move()
    assert (own.result(SOON).code, own.result().headers["Retry-After"]) == (204, "0")


def test_a_question_is_let_go_in_time_and_when_the_server_stops(host, worker, held, monkeypatch):
    host.start("pontoon")
    answer = held(host)
    monkeypatch.setattr(following, "LONGEST_HOLD", 0.05)
    assert script_of(host, worker).ask(host.page, held=True).headers["Retry-After"] == "0"
    following.holding_of(worker).stop()
    assert answer.result(SOON).headers["Retry-After"] == "1"


def test_past_the_limit_a_question_is_answered_at_once(host, worker, held):
    host.start("pontoon")
    following.holding_of(worker).most = 1
    answer = held(host)
    assert script_of(host, worker).ask(host.page, held=True).headers["Retry-After"] == "1"
    assert not answer.done()


def test_news_that_is_committed_out_of_order_is_heard(store):
    assert all(is_heard(store.database, id=number) for number in [1, 4, 2, 5, 3])


def test_old_news_is_thrown_away(store, monkeypatch):
    monkeypatch.setattr("app.db.news._ROWS_KEPT", 5)
    for _ in range(23):
        with store.database.writing(["something"]):
            pass
    assert len(store.database.read(schema.news.select(), {})) == 9
