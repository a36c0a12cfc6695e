"""`parlour simulate`, as a whole process, against a plain Python loop."""

import os
import random
import statistics
import subprocess
import sys
import time
from functools import cache
from itertools import combinations

from parlour.shut_the_box.rules import SCORINGS

GAMES, PLAIN_GAMES, RUNS = 20_000_000, 200_000, 5


@cache
def ways_to_make(boxes: frozenset[int], total: int) -> list[tuple[int, ...]]:
    """Highest first."""
    groups = (c for size in range(1, 5) for c in combinations(sorted(boxes, reverse=True), size))
    return sorted((group for group in groups if sum(group) == total), reverse=True)


def plain_turn() -> int:
    """One turn by Highest."""
    boxes = frozenset(range(1, 10))
    while boxes and (ways := ways_to_make(boxes, random.randint(1, 6) + random.randint(1, 6))):
        boxes = boxes.difference(ways[0])
    return sum(boxes)


def plain_rate() -> float:
    """Turns a second, not counting Python's start."""
    start = time.perf_counter()
    mean = statistics.fmean(plain_turn() for _ in range(PLAIN_GAMES))
    assert abs(mean - 11.3733) < 0.2
    return PLAIN_GAMES / (time.perf_counter() - start)


def parlour(line: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a command, from launch to exit."""
    start, command = time.perf_counter(), [sys.executable, "-m", "app", *line.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    """Take turns, and print the medians."""
    simulate = "simulate --players highest --games"
    runs = [(plain_rate(), *parlour(f"{simulate} {GAMES}")) for _ in range(RUNS)]
    plain, seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
    print(f"Plain loop: {plain:,.0f} turns a second")
    print(f"{GAMES:,} games: {seconds:.2f} s, {GAMES / seconds / plain:.0f} times the plain loop")
    _, for_more = parlour(f"{simulate} {GAMES * 10}")
    print(f"Memory: {megabytes:.0f} MB, and {for_more:.0f} MB for 10 times the games")
    for scoring in SCORINGS:
        alone, _ = parlour(f"{simulate} {GAMES} --scoring {scoring}")
        three, _ = parlour(f"simulate --scoring {scoring}")
        print(f"By {scoring}: {alone:.2f} s, and {three:.2f} s for a million games of three")
    for seats in (10, 100):
        players = ",".join(["perfect"] * seats)
        seconds, megabytes = parlour(f"simulate --players {players} --boxes 12 --games 50000")
        print(f"{seats} Perfect players on 12 boxes: {seconds:.1f} s, {megabytes:.0f} MB")
    print(f"parlour dice: {parlour('dice')[0]:.2f} s")


if __name__ == "__main__":
    main()
