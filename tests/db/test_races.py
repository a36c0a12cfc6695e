"""Two requests at once, on two workers, with one stopped at each point of its work in turn."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import count
from threading import current_thread
from unittest.mock import patch

import pytest
from sqlalchemy import event, text

from tests.support.classes import do_sum, make_class, rows_of, sit
from tests.support.visitors import InProcess

pytestmark = pytest.mark.slow


@pytest.fixture
def other_worker(app, make_app, either_database):
    return make_app(database_url=either_database)


@pytest.fixture
def databases(app, other_worker):
    return [each.extensions["parlour.service"].store.database for each in (app, other_worker)]


@pytest.fixture
def is_waiting(databases, either_database, monkeypatch):
    """Says whether a worker's request is held up by the other's, and so cannot overtake it."""
    if either_database.startswith("postgresql"):
        return lambda database: database.read(text("SELECT 1 FROM pg_locks WHERE NOT granted"), {})

    writers, turn_to_write = set(), type(databases[0].backend).turn_to_write

    @contextmanager
    def noted(backend, patience):
        writers.add(backend)
        try:
            with turn_to_write(backend, patience):
                yield
        finally:
            writers.discard(backend)

    monkeypatch.setattr(type(databases[0].backend), "turn_to_write", noted)
    return lambda _: len(writers) == 2


@contextmanager
def at_each_point(database, stop):
    """Call `stop` before each statement and transaction. One that is alone counts as one point."""
    backend, is_alone = database.backend, False
    transaction = backend.transaction

    def before_statement(*_):
        if not is_alone:
            stop()

    @contextmanager
    def with_stops(connection, alone):
        nonlocal is_alone
        if database.is_sqlite:  # whose BEGIN is no statement of SQLAlchemy's
            stop()
        try:
            with transaction(connection, alone):
                if is_alone := alone or database.is_sqlite:
                    stop()
                yield
        finally:
            is_alone = False

    event.listen(backend.request_engine, "before_cursor_execute", before_statement)
    try:
        with patch.object(backend, "transaction", with_stops):
            yield
    finally:
        event.remove(backend.request_engine, "before_cursor_execute", before_statement)


@pytest.fixture(params=["first is stopped", "second is stopped"])
def races(request, databases, is_waiting):
    """Yields a function that runs two requests, until one has been overtaken at every point."""
    is_swapped, this_thread, overtaking = request.param.startswith("second"), current_thread(), []

    def race(*requests):
        stopped, other = reversed(requests) if is_swapped else requests
        points = count()

        def stop_once():
            if current_thread() is this_thread and next(points) == stop_at:
                overtaking.append(thread.submit(other))
                while wait(overtaking, 0.005).not_done:
                    if is_waiting(databases[not is_swapped]):
                        break

        with ThreadPoolExecutor(1) as thread:
            with at_each_point(databases[is_swapped], stop_once):
                stopped()
            overtaking[0].result() if overtaking else other()

    def each_race():
        nonlocal stop_at
        while True:
            overtaking.clear()
            yield race
            if not overtaking:
                assert stop_at > 2, "the request was never stopped"
                return
            stop_at += 1

    stop_at = 0
    return each_race()


def pressing(visitor, **button):
    """The press, on the page that the visitor has now. It must be answered without a failure."""
    page = visitor.page

    def press():
        assert visitor.press(on=page, follow=False, **button).code < 500

    return press


def tab_of(visitor, worker):
    """A second tab of one browser, whose requests reach another worker."""
    tab = InProcess(worker)
    tab.client.set_cookie(*visitor.cookie.split("="))
    return tab


def tables_of(visitor):
    return {link["href"] for link in visitor.get("").all("a") if link["href"].startswith("/t/")}


def test_no_device_stays_linked_through_being_signed_out(app, other_worker, races):
    for race in races:
        maker, phone, late = InProcess(app), InProcess(app), InProcess(other_worker)
        maker.start("pontoon")
        phone.link_to(maker)
        late.get(maker.private_link())
        race(pressing(maker, action="sign-out"), pressing(late, action="accept"))
        assert (tables_of(maker), tables_of(late)) == ({maker.table}, set())


def test_of_two_devices_that_sign_each_other_out_one_keeps_the_tables(app, other_worker, races):
    for race in races:
        laptop, phone = InProcess(app), InProcess(other_worker)
        laptop.start("pontoon")
        phone.link_to(laptop)
        laptop.get("devices"), phone.get("devices")
        race(pressing(laptop, action="sign-out"), pressing(phone, action="sign-out"))
        assert sorted(len(tables_of(each)) for each in (laptop, phone)) == [0, 1]


@pytest.mark.parametrize("was_linked", [False, True])
def test_a_table_opened_while_a_link_is_accepted_is_on_both(app, other_worker, races, was_linked):
    for race in races:
        maker, phone = InProcess(app), InProcess(app)
        if was_linked:
            InProcess(app).link_to(phone)
        phone.get(maker.private_link())
        (tab := tab_of(phone, other_worker)).get("pontoon")
        race(pressing(phone, action="accept"), pressing(tab, action="new"))
        assert len(tables_of(maker)) == 1
        assert tables_of(phone) == tables_of(maker)


def test_a_class_made_while_a_link_is_accepted_keeps_its_teacher(app, other_worker, races):
    for race in races:
        (phone := InProcess(app)).get(InProcess(app).private_link())
        (tab := tab_of(phone, other_worker)).get("teach")
        making = pressing(tab, action="create", typed={"names": "Ann\nBen"})
        race(pressing(phone, action="accept"), making)
        assert phone.get("teach").find(id="classes")


def test_two_devices_that_accept_each_others_links_become_one_person(app, other_worker, races):
    for race in races:
        both = laptop, phone = InProcess(app), InProcess(other_worker)
        for each in both:
            each.start("pontoon")
        links = phone.private_link(), laptop.private_link()
        laptop.get(links[0]), phone.get(links[1])
        race(pressing(laptop, action="accept"), pressing(phone, action="accept"))
        assert laptop.page.code == phone.page.code == 303
        assert tables_of(laptop) == tables_of(phone) == {laptop.table, phone.table}


@pytest.mark.parametrize(("path", "action"), [("/pupils/0", "remove"), ("", "delete")])
def test_a_name_that_is_asked_for_as_it_goes_leaves_no_request(
    app, other_worker, races, store, path, action
):
    for race in races:
        url = make_class(teacher := InProcess(app), lesson="sums")
        sit(InProcess(app), url, "Ann")
        (tablet := InProcess(other_worker)).get(url)
        teacher.get(url + path)
        race(pressing(teacher, action=action), pressing(tablet, pupil=0))
        assert not store.database.read(text("SELECT * FROM name_requests"), {})


def test_a_device_that_presses_two_names_gets_one_desk(app, other_worker, races):
    for race in races:
        url = make_class(teacher := InProcess(app), lesson="sums")
        (tablet := InProcess(app)).get(url)
        (tab := tab_of(tablet, other_worker)).get(url)
        race(pressing(tablet, pupil=0), pressing(tab, pupil=1))
        assert "1 of 3" in teacher.get(url).said("here")


def test_results_do_not_change_after_the_lesson_has_ended(app, other_worker, races, luck):
    for race in races:
        url = make_class(teacher := InProcess(app), lesson="sums")
        sit(pupil := InProcess(other_worker), url, "Ann")
        luck.will_roll(1, 1, 1, 1)
        do_sum(pupil)
        end, at_the_end = pressing(teacher, action="finish"), []

        def end_and_look(teacher=teacher, url=url, end=end, at_the_end=at_the_end):
            end()
            at_the_end.append(teacher.get(f"{url}/results.csv").html)

        race(end_and_look, pressing(pupil, action="stuck"))
        assert [teacher.get(f"{url}/results.csv").html] == at_the_end


@pytest.mark.parametrize("pressed_by", ["Ann", "Ben"])
def test_no_sum_is_lost_or_counted_twice_as_games_are_moved(
    app, other_worker, races, luck, pressed_by
):
    for race in races:
        url = make_class(teacher := InProcess(app), lesson="sums")
        pupils = {name: InProcess(other_worker) for name in ("Ann", "Ben")}
        for name, pupil in pupils.items():
            sit(pupil, url, name)
            luck.will_roll(1, 1, 1, 1)
            do_sum(pupil)
        games = teacher.get(f"{url}/pupils/0/lessons/1").find(id="all-games")["value"]
        move = pressing(teacher, action="move", typed={"to": 1, "game": games})
        race(move, pressing(pupils[pressed_by], action="stuck"))
        ann, ben, _cy = rows_of(teacher, f"{url}/pupils.csv")
        finished = len(rows_of(teacher, f"{url}/results.csv"))
        assert (ann["verdict"], int(ben["sums"])) == ("absent", 2 + finished)
        assert finished or pressed_by == "Ann"


def test_a_press_counts_whatever_its_worker_last_saw_of_the_table(app, other_worker):
    (host := InProcess(app)).set_up("pontoon", "Ann", "Ben")
    still_ann = host.get(f"{host.table}/name")
    (elsewhere := tab_of(host, other_worker)).get(f"{host.table}/name")
    elsewhere.submit(elsewhere.page.find("main").find("form"), {"name": ["Zoe", "Ben"]})
    assert host.submit(still_ann.find("main").find("form")).players == ["Ann", "Ben"]


def test_a_press_on_a_remembered_table_reads_nothing(host, service):
    host.start("pontoon")
    statements, engine = [], service.store.database.backend.request_engine
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    host.press(square=3, follow=False)
    assert statements
    assert [each for each in statements if "FROM tables" in each] == []


def test_a_remembered_table_saves_nothing_over_another_workers_move(app, other_worker, store):
    board = (host := InProcess(app)).start("pontoon")
    tab_of(host, other_worker).press(on=board, square=3)
    assert "not counted" in host.press(on=board, square=4).message
    assert store.load(host.code).round.game.taken == (3,)


def test_a_remembered_table_refuses_nobody_whom_the_stored_one_would_admit(app, other_worker):
    (host := InProcess(app)).set_up("shut-the-box", "Ann", action="invite")
    invitation = (guest := InProcess(app)).get(host.table)
    closed = host.forge(host.table, action="close").version
    (elsewhere := tab_of(host, other_worker)).get(host.table)
    elsewhere.forge(host.table, action="invite")
    page = guest.press(on=invitation, action="join", typed={"name": "Gus", "version": closed})
    assert page.players == ["Ann", "Gus"]
