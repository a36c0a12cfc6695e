"""What must hold in any game of either kind, whoever plays."""

import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.games.shut_the_box.review import review
from app.games.shut_the_box.rules import BOX_COUNTS, ONE_DIE_RULES, ShutTheBox
from app.table.kinds import PONTOON, SHUT_THE_BOX
from tests.support.programs import ROOT

house_rules = st.builds(ShutTheBox, st.sampled_from(BOX_COUNTS), st.sampled_from(ONE_DIE_RULES))


@st.composite
def playouts(draw, kind, rules, players=None):
    """The rules, the number of seats, and every position of one game."""
    computers = st.sampled_from([kind.computers[name] for name in players or kind.computers])
    seats = draw(st.lists(computers, min_size=kind.seats[0], max_size=min(kind.seats[-1], 4)))
    rules, rng = draw(rules), Random(draw(st.integers(0, 10**9)))
    positions = [game := rules.start(len(seats), rng)]
    while game.turn is not None:
        positions.append(game := seats[game.turn].play(game, rng))
    return rules, len(seats), positions


@given(playouts(PONTOON, st.just(PONTOON.rules())) | playouts(SHUT_THE_BOX, house_rules))
def test_replaying_a_log_gives_the_same_state_at_every_step(playout):
    rules, seats, positions = playout
    log = positions[-1].log
    for entries, game in enumerate(positions, len(positions[0].log)):
        assert rules.replay(seats, log[:entries]) == game
        assert bool(game.winners) == (game is positions[-1])
    assert set(positions[-1].winners) <= set(range(seats))


@given(playouts(SHUT_THE_BOX, house_rules))
def test_over_a_turn_start_plus_luck_minus_cost_is_the_end(playout):
    _, seats, positions = playout
    game = positions[-1]
    turns = review(game)
    assert sum(len(turn.steps) for turn in turns) == len(game.log) - 1
    for turn in turns:
        assert turn.start + turn.luck - turn.cost == pytest.approx(turn.end, abs=1e-10)
        assert all(step.cost >= 0 for step in turn.steps)
    last = turns[-1]
    known_end = -last.turn.score if seats == 1 else int(last.turn.seat in game.winners)
    assert last.end == pytest.approx(known_end)


@given(playouts(SHUT_THE_BOX, house_rules, ["perfect"]))
def test_the_review_finds_no_fault_with_perfect(playout):
    assert [turn.costliest for turn in review(playout[2][-1]) if turn.cost] == []


def test_the_rules_load_without_flask_or_numpy():
    script = (
        "import sys, app.games.pontoon.rules, app.games.shut_the_box.rules;"
        "sys.exit(bool({'flask', 'numpy', 'sqlalchemy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
