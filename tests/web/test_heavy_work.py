"""Heavy requests take turns. These tests hold the turn themselves, so nothing depends on speed."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import islice
from threading import Event

import pytest

from app.common import effort
from app.common.errors import Busy
from app.games.shut_the_box.coach import lab
from app.web import limits
from parlour.shut_the_box import solver
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.simulation import Contest

RUN = "/lab?players=highest&games=10"


@pytest.fixture(autouse=True)
def _cold():
    for cached in (lab._results, lab._play, solver._aim_to_win):
        cached.cache_clear()


@pytest.fixture
def full_line(monkeypatch, visitor):
    """Within this, a class has asked for one lab run, and it is stuck. Gives their answers."""
    go_on, simulate = Event(), Contest.simulate

    def stuck(*arguments):
        fill.runs += 1
        assert go_on.wait(60)
        return simulate(*arguments)

    @contextmanager
    def fill():
        with ThreadPoolExecutor(35) as pool:
            asked = [pool.submit(visitor().get, f"{RUN}&seed=1") for _ in range(35)]
            try:
                list(islice(as_completed(asked, 60), 35 - effort.PLACES))
                yield asked
            finally:
                go_on.set()

    fill.runs = 0
    monkeypatch.setattr(Contest, "simulate", stuck)
    return fill


def test_a_class_is_answered_or_asked_to_wait_and_its_run_is_played_once(full_line, host):
    with full_line() as asked:
        pass
    pages = sorted((each.result() for each in asked), key=lambda page: page.code)
    assert [page.code for page in pages] == [200] * effort.PLACES + [503] * (35 - effort.PLACES)
    assert "Refresh" in pages[-1].headers
    assert host.get(f"{RUN}&seed=1").find(id="results")
    assert full_line.runs == 1


def test_being_asked_to_wait_does_not_count_toward_a_rate_limit(full_line, host, monkeypatch):
    monkeypatch.setattr(limits, "SIMULATING", limits.SIMULATING._replace(per_minute=10))
    with full_line():
        pass
    assert host.get(f"{RUN}&seed=2").code == 200


def test_ordinary_play_goes_on_while_the_line_is_full(full_line, host):
    with full_line():
        assert host.get("/advisor?roll=9&after=34").code == 200
        assert host.set_up("shut-the-box", "Ada", *[("", "perfect")] * 7, boxes="12").code == 200
        assert host.press(action="hint").code == 200
        assert host.finish().status == "over"
        assert host.get(f"{host.table}/games/1").code == 200


def test_heavy_advice_waits_unless_its_answer_is_known(full_line, host):
    known, new = "/advisor?roll=9&after=70", "/advisor?roll=9&after=71"
    host.get(known)
    with full_line():
        assert host.get(known).code == 200
        assert host.get(new).code == 503
    assert host.get(new).code == 200


def test_a_heavy_game_that_must_wait_can_be_sent_again(full_line, host):
    with full_line():
        assert host.set_up("shut-the-box", *[("", "perfect")] * 70).code == 503
    assert host.submit(host.page.find("main").find("form"), {}).status == "over"


def test_a_request_that_fails_gives_up_its_turn():
    line = effort.WaitingLine()

    def fail():
        with line.request():
            effort.wait_for_turn()
            effort.wait_for_turn()
            raise ValueError("spoilt")

    for _ in range(effort.PLACES + 1):
        with pytest.raises(ValueError, match="spoilt"):
            fail()


def test_nobody_waits_for_ever(monkeypatch):
    monkeypatch.setattr(effort, "_PATIENCE", 0)
    line = effort.WaitingLine()
    with line.request():
        effort.wait_for_turn()
        with line.request(), pytest.raises(Busy):
            effort.wait_for_turn()


@pytest.mark.parametrize("after", [20, 70], ids=["light", "heavy"])
def test_requests_that_want_the_same_seats_solve_each_once(monkeypatch, after):
    solved, solve_seat = [], solver.Solver.solve_seat
    monkeypatch.setattr(
        solver.Solver, "solve_seat", lambda *both: solved.append(both[1]) or solve_seat(*both)
    )
    line, shared = effort.WaitingLine(), solver.Solver(ShutTheBox())

    def ask(to_beat):
        with line.request():
            shared.aim_to_win(solver.Stakes(to_beat, after))

    with ThreadPoolExecutor(effort.PLACES) as pool:
        list(pool.map(ask, range(effort.PLACES)))
    assert solved == list(range(after))
