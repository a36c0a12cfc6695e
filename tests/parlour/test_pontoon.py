import tracemalloc
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.common.errors import Illegal, Malformed
from parlour.game import Event
from parlour.pontoon import solver
from parlour.pontoon.players import PLAYERS
from parlour.pontoon.review import review
from parlour.pontoon.rules import Pontoon, PontoonGame
from parlour.pontoon.solver import winning_squares, winning_values
from tests.support import plain_solvers
from tests.support.luck import FIVE_OF_EACH


def after(*values, grid=FIVE_OF_EACH):
    game = PontoonGame(grid, first=0)
    for value in values:
        game = game.take(next(square for square in game.free if grid[square] == value))
    return game


def stock(*counts):
    return [value for value, count in enumerate(counts, 1) for _ in range(count)]


def play_out(game, names, rng):
    while game.turn is not None:
        game = PLAYERS[names[game.turn]].play(game, rng)
    return game


def test_each_square_gets_its_own_value_and_either_player_may_begin():
    games = [Pontoon().start(2, Random(seed)) for seed in range(200)]
    assert {game.turn for game in games} == {0, 1}
    assert all({game.values[square] for game in games} == {1, 2, 3, 4, 5} for square in range(25))
    assert len({game.values.count(1) for game in games}) > 5


def test_reaching_21_leaves_the_other_player_to_go_over():
    game = after(4, 4, 4, 4, 5)
    assert game.total == 21
    assert game.turn == 1
    assert game.safe == []
    assert game.take(0).winners == (0,)


def test_going_over_needlessly_is_legal_and_loses():
    game = after(5, 5, 5, 3, 4)
    assert game.total == 22
    assert game.turn is None
    assert game.winners == (1,)


def test_on_a_grid_of_ones_the_second_player_loses_at_move_22():
    assert after(*[1] * 21, grid=(1,) * 25).turn == 1
    assert after(*[1] * 22, grid=(1,) * 25).winners == (0,)


@pytest.mark.parametrize(
    ("game", "square", "refusal"),
    [
        (after(1), 0, Illegal),
        (after(5, 5, 5, 5, 5), 0, Illegal),
        (after(), 25, Malformed),
        (after(), -1, Malformed),
    ],
)
def test_only_a_free_square_of_a_live_game_can_be_taken(game, square, refusal):
    with pytest.raises(refusal):
        game.take(square)


@pytest.mark.parametrize(
    "log",
    [
        [],
        [Event("grid", (6,) * 25), Event("first", (0,))],
        [Event("grid", FIVE_OF_EACH), Event("first", (2,))],
        [*after().log, Event("roll", (1,))],
    ],
)
def test_a_log_that_makes_no_sense_does_not_replay(log):
    with pytest.raises(Malformed):
        Pontoon().replay(2, log)


@pytest.mark.parametrize(
    ("free", "limit", "winning"),
    [
        (stock(5, 5, 5, 5, 5), 21, (2, 3)),
        (stock(6, 3, 6, 5, 5), 21, (1,)),
        (stock(6, 5, 4, 5, 5), 21, ()),
        (stock(4, 4, 4, 4, 4, 4), 31, (1, 2, 5)),
    ],
)
def test_the_winning_first_moves_are_the_known_ones(free, limit, winning):
    assert winning_values(free, 0, limit) == winning


@given(st.lists(st.integers(1, 9), max_size=12), st.integers(0, 20), st.integers(20, 40))
def test_the_solver_agrees_with_plain_recursion(free, total, limit):
    assert [*winning_values(free, total, limit)] == plain_solvers.winning_values(free, total, limit)


def test_the_first_player_wins_two_grids_in_three_and_opening_with_3_wins_41_percent():
    rng = Random(1)
    winning = [winning_values(Pontoon().start(2, rng).values, 0) for _ in range(2000)]
    assert sum(map(bool, winning)) / 2000 == pytest.approx(0.6731, abs=0.03)
    assert sum(3 in values for values in winning) / 2000 == pytest.approx(0.41, abs=0.03)


def test_a_search_that_would_not_end_is_refused(monkeypatch):
    monkeypatch.setattr(solver, "_MOST_POSITIONS", 1000)
    with pytest.raises(Malformed, match="positions"):
        winning_values(range(1, 40), 0, 500)


def test_a_search_among_many_values_is_refused_before_it_takes_much_memory(monkeypatch):
    monkeypatch.setattr(solver, "_MOST_POSITIONS", 20_000)
    tracemalloc.start()
    with pytest.raises(Malformed, match="over 2,000 positions"):
        winning_values(range(1, 501), 0, 2000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_the_longest_game_allowed_fits_the_stack():
    assert winning_values([1] * 500, 0, 499) == (1,)


@pytest.mark.parametrize("name", PLAYERS)
def test_no_computer_goes_over_when_it_need_not(name):
    game = after(5, 5, 5, 5)
    assert {PLAYERS[name].play(game, Random(seed)).total for seed in range(30)} == {21}


def test_easy_picks_among_all_the_safe_squares():
    game = after(5, 5, 5, 4)
    taken = {PLAYERS["easy"].play(game, Random(seed)).taken[-1] for seed in range(200)}
    assert taken == set(game.safe)


@given(st.integers(0, 10**6), st.sampled_from(list(PLAYERS)))
def test_perfect_wins_every_game_that_can_be_won(seed, other):
    rng = Random(seed)
    game = Pontoon().start(2, rng)
    leader = game.turn if winning_squares(game) else 1 - game.turn
    assert play_out(game, {leader: "perfect", 1 - leader: other}, rng).winners == (leader,)


def test_when_lost_perfect_leaves_most_room_for_error():
    def slips(game):
        winning = plain_solvers.winning_values([game.values[s] for s in game.free], game.total)
        return sum(game.values[square] not in winning for square in game.safe) / len(game.safe)

    lost = after(grid=tuple(stock(6, 5, 4, 5, 5)))
    each = {slips(lost.take(square)) for square in lost.free}
    assert slips(PLAYERS["perfect"].play(lost, Random(0))) == max(each) > min(each)


def test_medium_is_between_easy_and_perfect():
    def losses_to_easy(name):
        rng = Random(2)
        games = (play_out(Pontoon().start(2, rng), [name, "easy"], rng) for _ in range(300))
        return sum(game.winners == (1,) for game in games)

    assert losses_to_easy("perfect") + 20 < losses_to_easy("medium") < losses_to_easy("easy") - 20


def test_the_review_finds_where_the_game_was_thrown_away():
    steps = review(after(3, 5, 5, 5, 3, 1))
    assert [step.leader for step in steps] == [0, 0, 0, 1, 0, 0, 0]
    missed = [{FIVE_OF_EACH[square] for square in step.missed} for step in steps]
    assert missed == [set(), set(), set(), {1}, {2}, set(), set()]
