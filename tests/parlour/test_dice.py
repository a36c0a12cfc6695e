from collections import Counter
from random import Random

import pytest

from parlour.shut_the_box.dice import DIE, Die, chances, fairness


class Plain(Die):
    def display(self, face):
        return str(face)


class EveryByte(Random):
    """Counts through the bytes, so that any bias shows exactly."""

    next = 0

    def randbytes(self, n):
        self.next += n
        return bytes(byte % 256 for byte in range(self.next - n, self.next))


@pytest.mark.parametrize("sides", [1, 4, 6, 20])
def test_a_die_with_n_sides_rolls_1_to_n_exactly_evenly(sides):
    rounds = 256 // sides * 2
    rolled = Counter(Plain(sides).roll_many(rounds * sides, EveryByte()))
    assert rolled == dict.fromkeys(range(1, sides + 1), rounds)


def test_a_die_must_say_how_it_looks():
    with pytest.raises(TypeError):
        Die(6)


def test_each_face_has_its_number_of_pips():
    assert [DIE.display(face).count("o") for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]


def test_seven_comes_up_one_time_in_six():
    rng = Random(0)
    sevens = sum(DIE.roll(rng) + DIE.roll(rng) == 7 for _ in range(12_000))
    assert sevens / 12_000 == pytest.approx(1 / 6, abs=0.015)
    assert chances(2)[7] == 1 / 6


def test_fairness_matches_the_chi_squared_distribution():
    assert fairness([10] * 6) == (0, 1)
    # With five degrees of freedom, 11.07 is the point that 5% of fair runs exceed.
    statistic, chance = fairness([100_744, 99_256, *[100_000] * 4])
    assert statistic == pytest.approx(11.07, abs=0.001)
    assert chance == pytest.approx(0.05, abs=0.001)
