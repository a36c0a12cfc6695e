"""Randomness that a test can dictate."""

from collections import deque
from random import Random

from parlour.pontoon.rules import VALUES
from parlour.shut_the_box.dice import DIE


class Loaded(Random):
    """Seats play in order. Dice and grids are as queued, and seeded once the queue is empty."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self._faces, self._values = deque(), deque()

    def will_roll(self, *faces):
        self._faces.extend(faces)
        return self

    def will_deal(self, values):
        self._values.extend(values)
        return self

    def load_dice(self, monkeypatch):
        """Have the games' die show the queued faces, however it would have drawn them."""

        def roll_many(times, rng):
            loaded = [self._faces.popleft() for _ in range(min(times, len(self._faces)))]
            return [*loaded, *fair(times - len(loaded), rng)]

        fair = DIE.roll_many
        monkeypatch.setitem(vars(DIE), "roll_many", roll_many)
        return self

    def choice(self, seq):
        return self._values.popleft() if seq == VALUES and self._values else super().choice(seq)

    def randrange(self, start, *more):
        return 0 if start == 2 and not more else super().randrange(start, *more)

    def sample(self, population, k):
        return list(population)[:k]


class Clock:
    """Moves a `tick` each time it is read, and further when told to."""

    def __init__(self):
        self.now, self.tick = 1_800_000_000.0, 0.001

    def __call__(self):
        self.now += self.tick
        return self.now


FIVE_OF_EACH = (1, 2, 3, 4, 5) * 5
"""A grid on which square n holds n % 5 + 1."""

ALL_FIVES = (5,) * 25
"""A grid on which the fifth move loses."""

CLEAN_SWEEP = [
    ((4, 5), [9]),
    ((4, 4), [8]),
    ((3, 4), [7]),
    ((5, 6), [6, 5]),
    ((4, 6), [4, 3, 2, 1]),
]
"""Rolls, and the boxes to shut for each, that shut the box."""


def sweep(player, luck):
    """Shut the box, by the pages."""
    for dice, boxes in CLEAN_SWEEP:
        luck.will_roll(*dice)
        player.press(action="roll")
        for box in boxes:
            player.press(box=box)
