"""What must hold in any game of either kind, whoever plays."""

import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.common.errors import Refusal
from app.games.shut_the_box.play.variant import RoundRules, Variant
from parlour.shut_the_box.review import review
from parlour.shut_the_box.rules import BOX_COUNTS, ONE_DIE_RULES, SCORINGS
from tests.support.games import PONTOON, SHUT_THE_BOX
from tests.support.nim import NimAdapter
from tests.support.programs import ROOT

NIM = NimAdapter()

house_rules = st.builds(Variant, st.sampled_from(BOX_COUNTS), st.sampled_from(ONE_DIE_RULES))
any_variant = house_rules | st.builds(
    RoundRules,
    st.builds(
        Variant, practice=st.sampled_from(["", "sums"]), scoring=st.sampled_from(list(SCORINGS))
    ),
    st.lists(st.sampled_from(["", "on", "sums"]), max_size=4).map(tuple),
    st.booleans(),
)
RULES = {PONTOON: st.builds(PONTOON.rules), SHUT_THE_BOX: any_variant, NIM: st.builds(NIM.rules)}


@st.composite
def playouts(draw, kind, rules, players=None):
    """The rules, the number of seats, and every position of one game. None plays any legal move."""
    choices = (
        [kind.computers[name] for name in players] if players else [None, *kind.computers.values()]
    )
    seats = draw(
        st.lists(st.sampled_from(choices), min_size=kind.seats[0], max_size=min(kind.seats[-1], 4))
    )
    rules, rng = draw(rules), Random(draw(st.integers(0, 10**9)))
    positions = [game := rules.start(len(seats), rng)]
    while game.to_move:
        seat = rng.choice(sorted(game.to_move))
        legal, player = game.legal_moves(seat), seats[seat]
        move = player.choose(game, rng) if player else rng.choice(legal)
        assert move in legal
        positions.append(game := game.apply(move, rng, seat))
    return rules, len(seats), positions


@pytest.mark.parametrize("kind", RULES, ids=lambda kind: kind.slug)
@given(st.data())
def test_any_game_played_at_random_keeps_its_shape(kind, data):
    rules, seats, positions = data.draw(playouts(kind, RULES[kind]))
    end = positions[-1]
    for entries, game in enumerate(positions, len(positions[0].log)):
        assert rules.replay(seats, end.log[:entries]) == game
        assert {seat for seat in range(seats) if game.legal_moves(seat)} == game.to_move
        assert (game.outcome is None) == bool(game.to_move) == (game is not end)
        for seat in set(range(seats)) - game.to_move:
            with pytest.raises(Refusal):
                game.apply(positions[0].legal_moves(min(positions[0].to_move))[0], Random(0), seat)
    assert list(end.movers)[len(positions[0].log) :] == [
        min(game.to_move) for game in positions[:-1]
    ]
    winners, scores, reason, _ = end.outcome
    assert winners
    assert reason
    assert {*winners, *scores} <= set(range(seats))


@given(playouts(SHUT_THE_BOX, house_rules))
def test_over_a_turn_start_plus_luck_minus_cost_is_the_end(playout):
    _, seats, positions = playout
    game = positions[-1]
    turns = list(review(game))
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
        "import sys, parlour.pontoon.rules, parlour.shut_the_box.rules;"
        "sys.exit(bool({'flask', 'numpy', 'sqlalchemy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
