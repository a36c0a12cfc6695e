from dataclasses import replace
from random import Random

import pytest

from parlour import Pontoon, ShutTheBox
from parlour.game import Event


@pytest.mark.parametrize(
    ("rules", "seats"), [(Pontoon(), 2), (ShutTheBox(), 4)], ids=["pontoon", "shut-the-box"]
)
@pytest.mark.parametrize("seed", range(5))
def test_each_entry_of_the_log_belongs_to_the_seat_whose_turn_it_was(rules, seats, seed):
    rng = Random(seed)
    game = rules.start(seats, rng)
    movers = [None] * len(game.log)
    while not game.outcome:
        movers.append(game.turn)
        game = game.apply(rng.choice(game.legal_moves()), rng)
        assert game.movers == movers


def test_an_entry_of_another_kind_belongs_to_whoever_rolled_last():
    game = ShutTheBox().start(2, order=[1, 0]).rolled([3, 4])
    assert replace(game, log=(*game.log, Event("miss", (2,)))).movers == [None, 1, 1]
