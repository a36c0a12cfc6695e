from collections import Counter
from random import Random

import pytest

from app.common.errors import Illegal, Malformed
from app.games.shut_the_box.play.tray import Tray
from app.tables.model.kind import Reply
from parlour.game import Event
from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import BoxGame, Roll, Shut, ShutTheBox, Turn, combinations
from tests.support.luck import CLEAN_SWEEP

ALL = range(1, 10)


def position(boxes=ALL, roll=None, seats=1, **rules):
    turn = Turn(0, frozenset(boxes))
    game = BoxGame(ShutTheBox(**rules), tuple(range(seats)), (), turn, ())
    return game.rolled([roll // 2, roll - roll // 2]) if roll else game


def shut_by(name, game, seed=0):
    return PLAYERS[name].play(game, Random(seed)).log[-1].numbers


def play(game, steps):
    for dice, boxes in steps:
        game = game.rolled(dice)
        game = game.shut(boxes) if boxes else game
    return game


@pytest.mark.parametrize("order", [(2, 0, 1), [2, 0, 1], range(3), [2, 0], [1]], ids=str)
def test_seats_play_in_the_order_given_and_any_left_out_get_no_turn(order):
    game = ShutTheBox().start(3, order=order)
    while not game.outcome:
        game = game.rolled([1, 1]).shut([2]).rolled([1, 1])
    assert [turn.seat for turn in game.finished] == list(order)


def test_an_order_given_as_a_list_makes_the_same_game_as_a_tuple():
    assert ShutTheBox().start(2, order=[1, 0]) == ShutTheBox().start(2, order=(1, 0))


@pytest.mark.parametrize("order", [[], [0, 0], [0, 2], [-1, 0], "01"], ids=str)
def test_an_order_that_makes_no_sense_is_refused(order):
    with pytest.raises(Malformed, match="order of play"):
        ShutTheBox().start(2, order=order)


def test_the_order_is_drawn_at_random():
    assert len({ShutTheBox().start(3, Random(seed)).order for seed in range(100)}) == 6


def test_three_boxes_may_make_a_roll_and_shut_the_box():
    game = position([1, 2, 4], roll=7).shut([1, 2, 4])
    assert game.turn is None
    assert game.winners == (0,)
    assert game.to_beat == 0


def test_four_boxes_may_make_12_and_highest_shuts_9_and_3():
    game = position(roll=12)
    assert game.shut([1, 2, 3, 6]).open == {4, 5, 7, 8, 9}
    assert shut_by("highest", game) == (9, 3)


def test_random_takes_each_of_the_eight_ways_to_make_9_equally():
    game = position(roll=9)
    taken = Counter(shut_by("random", game, seed) for seed in range(4000))
    assert len(combinations(game.open, 9)) == len(taken) == 8
    assert list(taken.values()) == pytest.approx([500] * 8, abs=80)
    assert shut_by("highest", game) == shut_by("perfect", game) == (9,)


def test_highest_looks_at_the_highest_box_and_not_the_fewest():
    assert shut_by("highest", position([1, 2, 4, 5, 6], roll=9)) == (6, 2, 1)


@pytest.mark.parametrize(("boxes", "roll", "score"), [([1, 5, 9], 4, 15), ([1], 2, 1)])
def test_a_roll_that_nothing_makes_ends_the_turn(boxes, roll, score):
    game = position(boxes, roll, seats=2)
    assert game.to_beat == score
    assert game.turn == 1
    assert game.open == set(ALL)
    assert sum(game.dice) == roll


def test_a_lone_1_still_needs_its_roll():
    assert position([1]).turn == 0


@pytest.mark.parametrize(
    ("boxes", "refusal"),
    [([4, 4], Malformed), ([10, -2], Malformed), ([7], Illegal), ([], Illegal), ([5, 3], Illegal)],
)
def test_only_different_open_boxes_that_make_the_roll_can_be_shut(boxes, refusal):
    with pytest.raises(refusal):
        position([1, 3, 4, 7], roll=8).shut(boxes)


def test_there_is_no_passing():
    with pytest.raises(Illegal, match="add up to 8"):
        position(roll=8).roll(Random(0))


def test_players_who_tie_for_lowest_all_win():
    seven = [((4, 5), [9]), ((4, 4), [8]), ((5, 6), [6, 5]), ((4, 6), [4, 3, 2, 1]), ((1, 1), [])]
    twelve = [((4, 5), [9]), ((4, 4), [8]), ((3, 3), [6]), ((4, 6), [4, 3, 2, 1]), ((1, 1), [])]
    game = play(position(seats=3), seven + twelve + seven)
    assert [turn.score for turn in game.finished] == [7, 12, 7]
    assert game.winners == (0, 2)


def test_shutting_the_box_wins_at_once():
    game = play(position(seats=3), CLEAN_SWEEP)
    assert game.turn is None
    assert game.winners == (0,)
    assert len(game.finished) == 1
    with pytest.raises(Illegal):
        game.roll(Random(0))


@pytest.mark.parametrize(
    ("one_die", "boxes", "allowed", "by_habit"),
    [
        ("never", [1], {2}, 2),
        ("low-sum", [2, 4], {1}, 1),
        ("low-sum", [3, 4], {2}, 2),
        ("high-shut", [2, 4], {1, 2}, 1),
        ("high-shut", [3, 4], {1, 2}, 2),
        ("high-shut", [7], {2}, 2),
    ],
)
def test_the_one_die_rules(one_die, boxes, allowed, by_habit):
    game = position(boxes, one_die=one_die)
    for dice in allowed:
        assert len(game.roll(Random(0), dice).dice) == dice
    for dice in {1, 2} - allowed:
        with pytest.raises(Illegal):
            game.roll(Random(0), dice)
    for name in ("highest", "random"):
        assert len(PLAYERS[name].play(game, Random(0)).dice) == by_habit


@pytest.mark.parametrize("rules", [{"boxes": 11}, {"one_die": "always"}])
def test_unknown_house_rules_are_refused(rules):
    with pytest.raises(Malformed):
        ShutTheBox(**rules)


@pytest.mark.parametrize(
    "log",
    [
        [],
        [Event("order", (0, 0))],
        [Event("order", (0, 1)), Event("roll", (7, 1))],
        [Event("order", (0, 1)), Event("take", (1,))],
    ],
)
def test_a_log_that_makes_no_sense_does_not_replay(log):
    with pytest.raises(Malformed):
        ShutTheBox().replay(2, log)


class TestTray:
    def test_a_press_flips_a_box_and_another_lifts_it(self):
        assert Tray(position(roll=8)).flip(5) == Reply(pending={5})
        tray = Tray(position(roll=8), frozenset([5]))
        assert tray.needed == 3
        assert tray.fitting == {1, 2, 3}
        assert tray.flip(5) == Reply()

    def test_rolling_confirms_the_flipped_boxes(self):
        assert Tray(position(roll=8), frozenset([3, 5])).roll() == Reply((Shut((5, 3)), Roll(2)))

    def test_half_a_roll_cannot_be_confirmed(self):
        (move,) = Tray(game := position(roll=8), frozenset([5])).roll().moves
        with pytest.raises(Illegal):
            game.apply(move, Random(0))

    def test_flipping_the_last_box_wins_without_a_roll(self):
        assert Tray(position([2, 5], roll=7), frozenset([2])).flip(5) == Reply((Shut((5, 2)),))

    def test_the_dice_allowed_follow_the_flipped_boxes(self):
        game = position([1, 2, 8], roll=8, one_die="high-shut")
        assert Tray(game, frozenset([8])).dice_allowed == (2, 1)

    @pytest.mark.parametrize(
        ("flipped", "box", "reason"),
        [
            ([], 9, "9 is more than 8"),
            ([5], 4, "5 and 4 make 9, which is more than 8"),
            ([], 4, "4 would leave 4 to find"),
            ([], 2, "already shut"),
            ([5, 3], 4, "already made 8"),
        ],
    )
    def test_a_box_that_cannot_work_is_explained(self, flipped, box, reason):
        with pytest.raises(Illegal, match=reason):
            Tray(position([3, 4, 5, 9], roll=8), frozenset(flipped)).flip(box)


@pytest.mark.parametrize(("scoring", "score"), [("sum", 8), ("count", 3), ("digits", 125)])
def test_each_scoring_scores_the_boxes_left_open(scoring, score):
    game = position([5, 1, 2], roll=12, scoring=scoring)
    assert game.scores == {0: score}
    assert game.to_beat == score
    assert game.finished[0].score == 8
    assert game.rules.score([]) == 0


@pytest.mark.parametrize(("scoring", "winner"), [("sum", 1), ("count", 0), ("digits", 0)])
def test_whether_a_9_beats_a_1_and_a_2_depends_on_the_scoring(scoring, winner):
    turns = Turn(0, frozenset([9])), Turn(1, frozenset([1, 2]))
    assert BoxGame(ShutTheBox(scoring=scoring), (0, 1), turns, None, ()).winners == (winner,)


@pytest.mark.parametrize(
    ("boxes", "scoring", "reason"), [(10, "digits", "only 9 boxes"), (9, "golf", "sum, count")]
)
def test_a_scoring_that_does_not_exist_or_does_not_fit_is_refused(boxes, scoring, reason):
    with pytest.raises(Malformed, match=reason):
        ShutTheBox(boxes, scoring=scoring)


def test_when_everyone_plays_shutting_the_box_stops_nobody():
    game = play(BoxGame.begun(ShutTheBox(), (0, 1), everyone_plays=True), CLEAN_SWEEP)
    assert game.turn == game.order[1]
    assert game.to_beat == 0
    game = play(game, CLEAN_SWEEP)
    assert game.outcome == ((0, 1), {0: 0, 1: 0}, "lowest score", ())
    assert BoxGame.replayed(ShutTheBox(), 2, game.log, everyone_plays=True) == game


@pytest.mark.parametrize(("everyone_plays", "shut"), [(False, (6, 5)), (True, (8, 3))])
def test_when_everyone_plays_perfect_aims_at_the_lowest_score(everyone_plays, shut):
    first, last = Turn(0, frozenset([4])), Turn(1, frozenset([1, 3, 5, 6, 8]))
    game = BoxGame(ShutTheBox(), (0, 1), (first,), last, (), everyone_plays)
    assert shut_by("perfect", game.rolled([5, 6])) == shut
