"""Mistakes are kept until they are learnt, and a game counts or says why not."""

import json

import pytest
from sqlalchemy import insert, update

from app.db import schema
from tests.coach.test_progress import CARELESS, again, beat_easy, play, record
from tests.coach.test_puzzles import DAY, TO_BEAT_4, answer, shown
from tests.support.luck import CLEAN_SWEEP, FIVE_OF_EACH

pytestmark = pytest.mark.slow

BLAMELESS = [((1, 1), [2]), ((1, 1), [])]
CARELESS_DETAIL = [[None, 0], [[2, 4, 3, 2], [2]]]
OTHER_DETAIL = [[None, 0], [[2, 4, 3, 1], [2]]]


def kept(visitor):
    return visitor.get("/better").said("mistakes")


def latest_game(visitor):
    return visitor.get("/better").find(id="recent").find("a").text


def blunder(visitor, luck, throws=CARELESS):
    visitor.set_up("shut-the-box", "Ada")
    play(visitor, luck, throws)


def store_rows(visitor, store, states):
    visitor.get("/better")
    with visitor.client.session_transaction() as session:
        person = session["browser"]
    rows = [
        {"browser": person, "topic": topic, "state": json.dumps(state), "changed_at": 1}
        for topic, state in states.items()
    ]
    with store.database.writing() as connection:
        connection.execute(insert(schema.progress), rows)


def test_a_blunder_outlasts_any_number_of_games(host, luck, clock):
    blunder(host, luck)
    for _ in range(35):
        again(host)
        play(host, luck, BLAMELESS)
    clock.now += DAY
    assert "1 is ready" in kept(host)
    assert shown(host.get("/mistakes"))["roll"] == "9"


def test_a_mistake_that_is_due_outlasts_many_more(host, luck, clock):
    blunder(host, luck)
    clock.now += DAY
    for to_beat in range(1, 33):
        host.get(f"/puzzles?game=shut-the-box&open=1,2,3,4,5,6,7,8,9&roll=9&to_beat={to_beat}")
        host.press(answer="4 3 2")
    assert "1 is ready to try again. 32 more are kept" in kept(host)


def test_a_mistake_made_again_is_not_put_off(host, luck, clock):
    blunder(host, luck)
    clock.now += DAY
    blunder(host, luck)
    assert "1 is ready" in kept(host)


def test_linking_keeps_the_mistakes_of_both_and_brings_back_none_that_is_learnt(
    host, visitor, luck, clock
):
    blunder(tablet := visitor(), luck, [((4, 4), [4, 3, 1]), ((6, 6), [7, 5]), ((2, 2), [])])
    before = kept(tablet).split(" kept")[0]
    blunder(host, luck)
    for wait in (1, 3, 7):
        clock.now += wait * DAY
        host.get("/mistakes")
        host.press(answer=9)
    tablet.link_to(host)
    assert kept(host).startswith(f"{before} ready")


def test_a_wrong_answer_to_a_mistake_that_has_gone_brings_it_back(host, luck, clock):
    blunder(host, luck)
    clock.now += DAY
    asked = host.get("/mistakes")
    host.get("/better")
    host.press(action="clear")
    page = host.press(answer="4 3 2", on=asked)
    assert "comes back in 1 day" in page.said("note")
    host.get("/better")
    host.press(action="clear")
    assert "learnt" not in host.get(page.url).text


def test_a_game_that_ends_in_the_same_instant_as_one_already_judged_is_judged(host, luck, clock):
    host.get(TO_BEAT_4)
    answer(host, right=False)
    clock.now, clock.tick = clock.now + DAY, 0
    blunder(host, luck, BLAMELESS)
    host.get("/mistakes")
    answer(host)
    blunder(host, luck)
    assert "2 are kept" in kept(host)


def test_the_undated_games_of_format_2_have_their_mistakes(host, store):
    figures = {"games": 1, "wins": 1, "total": 36, "best": 36, "details": [CARELESS_DETAIL]}
    store_rows(host, store, {"shut-the-box 9 never sum": figures})
    assert "1 is ready" in kept(host)
    host.get("/mistakes")
    host.press(answer=9)
    assert "1 is kept for you to try again. It comes back in 3 days." in kept(host)


def test_format_3_keeps_its_promised_mistakes_and_not_those_learnt(host, store, luck):
    details = {"details": [OTHER_DETAIL, CARELESS_DETAIL], "ended": [10**12, 10**12 + 1]}
    figures = {"games": 2, "wins": 2, "total": 73, "best": 36, **details}
    store_rows(
        host, store, {"shut-the-box 9 never sum": figures, "puzzles": {"judged_until": 10**12}}
    )
    blunder(host, luck, BLAMELESS)
    host.get(TO_BEAT_4)
    answer(host)
    assert "1 is ready" in kept(host)
    assert shown(host.get("/mistakes"))["roll"] == "9"
    host.press(answer=9)
    assert kept(host).endswith("1 is kept for you to try again. It comes back in 3 days.")


def test_near_the_limit_the_page_says_what_goes(host, store):
    store_rows(host, store, {"puzzles": {}})
    assert "oldest" not in kept(host)
    state = json.dumps({"mistakes": {str(nth): ["1", 1, 0] for nth in range(4500)}})
    with store.database.writing() as connection:
        connection.execute(update(schema.progress).values(state=state))
    assert "the oldest of the least practised" in kept(host)


def test_pontoon_with_a_friend_counts_for_both_until_it_is_undone(host, visitor, luck):
    host.set_up("pontoon", "Ada", "", action="invite")
    luck.will_deal(FIVE_OF_EACH)
    (ben := visitor()).join(host.table, "Ben")
    if host.look().status == "ready":
        host.press(action="new")
    for player, square in zip([host, ben] * 3, (2, 4, 9, 14, 7, 0), strict=True):
        player.look()
        player.press(square=square)
    assert record(host, "pontoon") == [["Friends", "1", "0"]]
    assert record(ben, "pontoon") == [["Friends", "0", "1"]]
    assert "1 is kept" in kept(ben)
    assert "Not counted" not in latest_game(ben)
    host.look()
    host.press(action="undo")
    ben.look()
    ben.press(square=0)
    assert record(host, "pontoon") == record(ben, "pontoon") == []
    assert "is kept" not in kept(ben)
    assert "Not counted: a move was taken back." in latest_game(host)


@pytest.mark.parametrize("rules", [{"deal": "even"}, {"preset": "10-3"}])
def test_pontoon_with_house_rules_says_that_it_is_not_counted(host, rules):
    host.set_up("pontoon", "Ada", ("", "easy"), **rules)
    host.finish()
    assert "Not counted: it had house rules" in latest_game(host)


@pytest.mark.parametrize("game", ["pontoon", "shut-the-box"])
def test_a_shared_screen_and_a_hint_each_say_so(host, game):
    host.set_up(game, "Ada", "Ben")
    host.finish()
    assert "shared a screen" in latest_game(host)
    host.set_up(game, "Ada", *[("", "easy")] * (game == "pontoon"))
    host.press(action="hint")
    host.finish()
    again(host)
    assert "you had a hint" in latest_game(host)


def test_a_player_who_had_no_turn_is_told_so(host, visitor, luck):
    host.set_up("shut-the-box", "Ada", action="invite")
    (guest := visitor()).join(host.table, "Gus")
    again(host)
    play(host, luck, CLEAN_SWEEP)
    assert "you made no move" in latest_game(guest)
    assert "Not counted" not in latest_game(host)


def test_a_turn_that_is_cut_short_is_not_counted_unless_that_is_undone(host, visitor, luck):
    host.set_up("shut-the-box", "Ada", play="together", action="invite")
    (guest := visitor()).join(host.table, "Gus")
    again(host)
    play(host, luck, CARELESS)
    play(guest, luck, BLAMELESS[:1])
    host.look()
    host.press(action="finish")
    assert "did not play a whole turn" in latest_game(guest)
    host.press(action="undo")
    guest.look()
    guest.finish()
    assert "Not counted" not in latest_game(host)
    assert "Not counted" not in latest_game(guest)


def test_a_game_from_before_a_clearing_says_so(host, luck):
    beat_easy(host, luck)
    assert "Not counted" not in latest_game(host)
    host.press(action="clear")
    assert "it was cleared" in latest_game(host)


def test_a_move_that_is_changed_after_an_undone_endings_review_is_not_counted(host, visitor, luck):
    host.lobby("shut-the-box")
    (guest := visitor()).join(host.table, "Gus")
    host.look()
    host.press(action="new", typed={"play": "together"})
    luck.will_roll(4, 6)
    guest.look()
    for button in {"action": "roll"}, {"box": 6}, {"box": 4}:
        guest.press(**button)
    host.look()
    host.press(action="finish")
    assert "9 and 1" in guest.get(f"{host.table}/games/1").text
    host.press(action="undo")
    guest.look()
    for box in 6, 4, 9, 1:
        guest.press(box=box)
    guest.finish()
    assert record(guest, "shut-the-box") == []
    assert "Not counted: a move was taken back." in latest_game(guest)


def test_every_game_can_be_reached_from_get_better(host, luck):
    for _ in range(27):
        blunder(host, luck, BLAMELESS)
    page, reviews = host.get("/better"), []
    while older := page.find("a", id="older"):
        reviews += [link["href"] for link in page.find(id="recent").find("ul").all("a")]
        page = host.get(older["href"])
    reviews += [link["href"] for link in page.find(id="recent").all("a")]
    assert len(reviews) == len(set(reviews)) == 27


def test_someone_who_is_doing_well_enough_still_has_a_next_step(host, luck):
    blunder(host, luck, BLAMELESS)
    step = host.get("/better").find(id="step").find("a")
    assert host.get(step["href"]).find(id="puzzle")["data-game"] == "shut-the-box"
