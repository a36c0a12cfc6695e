"""The randomness that a game uses when its caller brings none."""

import random


class _Shared(random.Random):
    """Draws from the `random` module, so one `random.seed` repeats a script and its games."""

    def random(self) -> float:
        return random.random()

    def getrandbits(self, k: int, /) -> int:
        return random.getrandbits(k)

    def __repr__(self) -> str:
        return "<the random module>"  # as `help` shows a default


LUCK: random.Random = _Shared()
