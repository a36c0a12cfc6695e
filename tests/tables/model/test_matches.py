"""Where a match stands, and who plays its next round."""

import pytest

from app.common.errors import Illegal
from app.tables.model import joining, seats, setup, starting, tally, undo
from app.tables.model.matches import Match, MatchPlan
from parlour.game import Outcome
from tests.support.luck import ALL_FIVES
from tests.support.tables import HOST, names_in


def after(plan, *rounds, left=()):
    """The match and its standings after some rounds, each a score or None for every player."""
    players, standings = len(rounds[0]), None
    match = Match(MatchPlan(*plan), 1, tuple(range(players)), left=frozenset(left))
    for scored in rounds:
        if standings:
            assert not standings.is_over
            match = match.next_round(standings)
        scores = {player: score for player, score in enumerate(scored) if score is not None}
        winners = tuple(player for player in scores if scores[player] == min(scores.values()))
        standings = match.standings(players, Outcome(winners, scores, ""), rank=int)
    return match, standings


@pytest.mark.parametrize(
    ("plan", "rounds", "totals", "champions"),
    [
        (("rounds", 3), [(5, 9), (0, 4), (12, 4)], (17, 17), (0, 1)),
        (("rounds", 3), [(5, 9), (0, 4)], (5, 13), ()),
        (("out", 45), [(45, 44)], (45, 44), (1,)),
        (("out", 45), [(40, 30), (7, 22)], (47, 52), (0,)),
        (("out", 45), [(45, 40, 30), (None, 20, 20)], (45, 60, 50), (2,)),
        (("out", 45), [(44,)], (44,), ()),
        (("out", 45), [(44,), (1,)], (45,), (0,)),
        (("wins", 2), [(1, 2), (2, 1), (3, 3)], (2, 2), (0, 1)),
        (("wins", 2), [(1, 2), (2, 1)], (1, 1), ()),
    ],
)
def test_the_cases_of_the_rules(plan, rounds, totals, champions):
    _, standing = after(plan, *rounds)
    assert standing.totals == totals
    assert standing.champions == champions


@pytest.mark.parametrize("plan", [("rounds", 1), ("wins", 1), ("out", 20)])
def test_one_who_has_left_cannot_be_champion(plan):
    assert after(plan, (0, 9), left=[0])[1].champions == (1,)


def test_the_first_player_moves_on_one_place_skipping_those_who_are_out():
    rounds = [(1, 45, 1, 1), (1, None, 1, 1), (1, None, 1, 1), (1, None, 1, 1)]
    orders = [after(("out", 45), *rounds[:n])[0].playing(4) for n in range(1, 5)]
    assert orders == [[0, 1, 2, 3], [2, 3, 0], [3, 0, 2], [0, 2, 3]]


@pytest.fixture
def evening(at):
    return at("shut-the-box", "Ann", guests=["Ben"], plan=MatchPlan("rounds", 2))


def test_an_abandoned_round_is_played_again_and_can_be_brought_back(evening):
    evening.score(HOST, 34).score("Ben", 43).do("Ben", starting.new_game).score("Ben", 40)
    abandoned = evening.table.round
    again = evening.do(HOST, starting.new_game).table.round
    assert again.match == abandoned.match
    assert again.standings.totals == (34, 43)
    assert again.game.to_move == {1}
    assert evening.do(HOST, undo.undo, abandoned).score(
        HOST, 43
    ).table.round.standings.champions == (0,)


def test_a_match_won_is_remembered_and_one_that_the_set_up_ends_counts_for_nobody(evening):
    evening.score(HOST, 34).score("Ben", 43).do(HOST, starting.new_game).score("Ben", 43).score(
        HOST, 43
    )
    assert tally.champion_seats(evening.table.round) == {0}
    evening.do("Ben", starting.new_game).score(HOST, 43).score("Ben", 34)
    players = [setup.SeatChoice("Ann", seat_id=0)]
    evening.do(HOST, setup.set_up, players, setup.GameChoice(evening.table.rules))
    assert [seat.tally.matches for seat in evening.table.seats] == [1, 0]


def test_a_newcomer_waits_for_the_next_match_and_a_leaver_drops_out(evening):
    evening.do("Cy", joining.join, "Cy").score(HOST, 43).do("Ben", seats.leave)
    assert evening.table.round.standings.totals[1] < 43, "a stand-in finishes the round"
    second = evening.do(HOST, starting.new_game).table.round
    assert names_in(evening.table) == ["Ann", "Ben"]
    assert second.game.order == (0,)
    assert evening.score(HOST, 43).table.round.standings.champions == (0,)
    assert names_in(evening.do(HOST, starting.new_game).table) == [
        "Ann",
        "Cy",
    ]


def test_at_pontoon_a_stand_in_finishes_for_a_leaver_and_the_match_ends(at, luck):
    luck.will_deal(ALL_FIVES)
    match = at("pontoon", "Ann", "", guests=["Ben"], plan=MatchPlan("wins", 3)).do(
        "Ben", seats.leave
    )
    while match.table.movers:
        match.press(HOST, square=match.table.round.game.free[0])
    assert match.table.round.winners == (1,)
    assert match.table.round.standings.champions == (0,)


def test_a_guest_who_replaces_a_robot_waits_for_the_end_of_its_match(at):
    match = at("pontoon", "Ann", ("", "easy"), plan=MatchPlan("wins", 3)).do(
        "Ben", joining.join, "Ben"
    )
    while not match.table.round.is_last:
        assert match.table.waiting_for <= {HOST}
        if match.table.movers:
            match.press(HOST, square=match.table.round.game.free[0])
        else:
            match.do(HOST, starting.new_game)
    assert names_in(match.do(HOST, starting.new_game).table) == [
        "Ann",
        "Ben",
    ]


def test_a_match_for_wins_needs_two(at):
    with pytest.raises(Illegal, match="at least two"):
        at("shut-the-box", "Ann", plan=MatchPlan("wins", 2))
