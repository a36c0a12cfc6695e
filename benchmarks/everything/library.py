"""`import parlour`: each call in a new process, beside the plain Python that anyone might write."""

import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterator
from random import Random

import parlour
from benchmarks.everything.table import Row, Timing
from benchmarks.scale import SEED, sized
from tests.support.plain_solvers import PlainBox, winning_values

Call = Callable[[Random, int], float]
"""Does a job of some size. Ours and the plain one must give the same answer, or nearly."""


def _play(rng: Random, games: int) -> float:
    scores, player = [], parlour.Highest()
    for _ in range(games):
        game = parlour.ShutTheBox().start(rng=rng)
        while not game.outcome:
            game = player.play(game, rng)
        scores.append(game.outcome.scores[0])
    return statistics.fmean(scores)


def _play_plainly(rng: Random, games: int) -> float:
    box, scores = PlainBox(), []
    for _ in range(games):
        boxes = box.full
        while boxes and (left := box.left_after(boxes, rng.randint(1, 6) + rng.randint(1, 6))):
            boxes = left[0]
        scores.append(sum(boxes))
    return statistics.fmean(scores)


def _expected_score(_rng: Random, boxes: int) -> float:
    return parlour.expected_score(rules=parlour.ShutTheBox(boxes))


def _rate(_rng: Random, boxes: int) -> float:
    return parlour.rate(parlour.Perfect(), rules=parlour.ShutTheBox(boxes)).mean_score


def _expected_plainly(_rng: Random, boxes: int) -> float:
    box = PlainBox(boxes)
    return box.score(box.full)


def _win_chance(_rng: Random, to_come: int) -> float:
    return parlour.win_chance(to_come=to_come)


def _win_plainly(_rng: Random, to_come: int) -> float:
    box = PlainBox()
    return box.win(box.full, None, to_come)


def _winning_squares(rng: Random, grids: int) -> float:
    games = [parlour.Pontoon().start(rng=rng) for _ in range(grids)]
    return sum(len({game.values[at] for at in parlour.winning_squares(game)}) for game in games)


def _winning_plainly(rng: Random, grids: int) -> float:
    games = [parlour.Pontoon().start(rng=rng) for _ in range(grids)]
    return sum(len(winning_values(game.values, 0)) for game in games)


# A title, ours, the plain one, how far apart their answers may be, two sizes, and the job's growth.
_CALLS = (
    ("200 games by Highest", _play, _play_plainly, 3, (200, 2000), 10),
    ("expected_score, on 9 boxes", _expected_score, _expected_plainly, 1e-9, (9, 12), 8),
    ("rate, on 9 boxes", _rate, _expected_plainly, 1e-9, (9, 12), 8),
    ("win_chance, with 3 to come", _win_chance, _win_plainly, 1e-9, sized((3, 30), (0, 1)), 10),
    ("winning_squares, of 20 grids", _winning_squares, _winning_plainly, 0, (20, 200), 10),
)


def rows() -> Iterator[Row]:
    """The baseline is the plain code at the usual size."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__, "numpy"])
    with processes.Pool(1, maxtasksperchild=1) as pool:
        for title, ours, plain, tolerance, (size, larger_size), growth in _CALLS:
            expected, baseline = pool.apply(_once, (plain, size, Random(SEED)))
            answer, usual = pool.apply(_twice, (ours, size))
            assert abs(answer - expected) <= tolerance, (title, answer, expected)
            _, larger = pool.apply(_twice, (ours, larger_size))
            yield Row(f"{title} (plain: {baseline:,.0f})", baseline, usual, larger, growth)


def _twice(call: Call, size: int) -> tuple[float, Timing]:
    rng = Random(SEED)
    (answer, cold), (_, warm) = _once(call, size, rng), _once(call, size, rng)
    return answer, Timing(cold, warm)


def _once(call: Call, size: int, rng: Random) -> tuple[float, float]:
    start = time.process_time()
    return call(rng, size), (time.process_time() - start) * 1000
