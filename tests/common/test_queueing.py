"""The queue reads a clock that these tests set, so nothing depends on speed."""

import time
import weakref
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from app.common import queueing
from app.common.queueing import NoTurn, Queue


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(queueing, "time", clock)
    return clock


def pass_through(queue):
    with queue.turn():
        return "passed"


def test_it_lets_in_as_many_as_it_has_places():
    queue = Queue(places=2, patience=0)
    with queue.turn():
        assert pass_through(queue) == "passed"
        with queue.turn(), pytest.raises(NoTurn):
            pass_through(queue)


def test_a_failure_frees_its_place():
    queue = Queue(places=1, patience=0)
    with pytest.raises(ValueError, match="spoilt"), queue.turn():
        raise ValueError("spoilt")
    assert pass_through(queue) == "passed"


def test_a_newcomer_does_not_wait_at_a_queue_that_is_stuck(clock):
    queue = Queue(places=1, patience=60)
    with ThreadPoolExecutor(1) as threads, queue.turn():
        clock.now += 60
        with pytest.raises(NoTurn, match="stopped moving"):
            threads.submit(pass_through, queue).result(timeout=30)


def test_waiting_can_outlast_the_patience_while_the_queue_moves(clock):
    queue = Queue(places=2, patience=0.01)
    with ThreadPoolExecutor(1) as threads, queue.turn(), ExitStack() as second_place:
        clock.now += 60
        second_place.enter_context(queue.turn())
        waiter = threads.submit(pass_through, queue)
        time.sleep(0.1)
        second_place.close()
        assert waiter.result() == "passed"


def test_only_so_many_wait_and_their_room_is_free_again_afterwards():
    queue = Queue(places=1, patience=60, most_waiting=2)
    for _ in range(2):
        with ThreadPoolExecutor(3) as threads:
            with queue.turn():
                answers = as_completed([threads.submit(pass_through, queue) for _ in range(3)])
                with pytest.raises(NoTurn, match="too many"):
                    next(answers).result()
            assert [answer.result() for answer in answers] == ["passed", "passed"]


def test_a_queue_can_be_kept_only_while_it_is_in_use():
    queues = weakref.WeakValueDictionary()
    with queues.setdefault("table", Queue(places=1, patience=0)).turn():
        assert "table" in queues
    assert "table" not in queues
