"""Which games count toward a browser's progress, and what it is told."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update

from app.db import pruning, schema
from tests.support.luck import CLEAN_SWEEP, FIVE_OF_EACH
from tests.support.plain_solvers import PlainBox
from tests.support.visitors import InProcess, finish_together

pytestmark = pytest.mark.slow

DAY = 24 * 60 * 60
CARELESS = [((4, 5), [4, 3, 2]), ((1, 1), [])]  # scores 36


@pytest.fixture
def app(make_app, either_database):
    return make_app(database_url=either_database)


def record(visitor, game):
    table = visitor.get("/better").find(id=game).find("tbody")
    return [[cell.text for cell in row.children] for row in table.all("tr")] if table else []


def stored(store):
    return store.database.read(select(schema.progress), {})


def play(visitor, luck, throws):
    visitor.look()
    for dice, boxes in throws:
        luck.will_roll(*dice)
        visitor.press(action="roll")
        for box in boxes:
            visitor.press(box=box)


def again(visitor):
    visitor.look()
    visitor.press(action="new")


def beat_easy(visitor, luck):
    """On a grid of 1s, the first player wins."""
    luck.will_deal([1] * 25)
    visitor.set_up("pontoon", "Ada", ("", "easy"))
    return visitor.finish()


def test_scores_stand_beside_perfects_under_the_same_rules(host, luck):
    host.set_up("shut-the-box", "Ada")
    play(host, luck, CARELESS)
    again(host)
    play(host, luck, CLEAN_SWEEP)
    host.set_up("shut-the-box", "Ada", scoring="count")
    play(host, luck, CARELESS)
    assert record(host, "shut-the-box") == [
        ["9 boxes and scoring by count (1 game)", "6", "6.0", "2.2"],
        ["9 boxes (2 games)", "0", "18.0", "11.2"],
    ]


def test_points_given_away_lately_and_before(host, luck):
    plain = PlainBox()
    cost = plain.score((1, 5, 6, 7, 8, 9)) - plain.score((1, 2, 3, 4, 5, 6, 7, 8))
    host.set_up("shut-the-box", "Ada")
    play(host, luck, CARELESS)
    assert f"have given away {cost:.1f} points a game" in host.get("/better").text
    assert "few habits" in host.page.said("step")
    for _ in range(10):
        again(host)
        play(host, luck, [((1, 1), [2]), ((1, 1), [])])
    assert f"given nothing away. Before that, they gave away {cost:.1f}" in host.get("/better").text


def test_the_best_way_to_win_gives_nothing_away(host, visitor, luck):
    host.set_up("shut-the-box", "Ada", action="invite")
    (guest := visitor()).join(host.table, "Gus")
    again(host)
    play(host, luck, [*CLEAN_SWEEP[:4], ((3, 3), [3, 2, 1]), ((6, 6), [])])
    # With 4 to beat and 1 3 5 6 8 open, 6 and 5 is right for the win, and wrong for the score.
    turn = [((4, 5), [9]), ((3, 4), [7]), ((1, 1), [2]), ((2, 2), [4]), ((5, 6), [6, 5])]
    play(guest, luck, [*turn, ((1, 1), [])])
    assert "given nothing away" in guest.get("/better").text
    assert [record(each, "shut-the-box")[0][1] for each in (host, guest)] == ["4", "12"]


def test_three_wins_suggest_the_next_computer_and_one_press_plays_it(host, luck):
    for _ in range(3):
        assert "beaten" not in host.get("/better").text
        beat_easy(host, luck)
    assert record(host, "pontoon") == [["Easy Robot", "3", "0"]]
    assert "You have beaten Easy Robot 3 times. Try Tricky Robot" in host.page.said("step")
    assert host.press(action="new").players == ["You", "Tricky Robot"]


@pytest.mark.parametrize("cleared", [False, True])
def test_a_game_stops_counting_once_its_end_is_undone(host, luck, cleared):
    beat_easy(host, luck)
    undone = host.table
    if cleared:
        host.get("/better")
        host.press(action="clear")
    beat_easy(host, luck)
    host.get(undone)
    assert host.press(action="undo").status == "playing"
    assert record(host, "pontoon")[0][1:] == ["1", "0"]
    host.look()
    host.finish()
    assert record(host, "pontoon")[0][1:] == ["1", "0"]


def test_nothing_that_happens_at_a_finished_table_counts_it_again(host, visitor, luck):
    host.set_up("shut-the-box", "Ada")
    play(host, luck, CARELESS)
    host.press(action="invite")
    visitor().join(host.table, "Gus")
    for _ in range(2):
        again(host)
    host.press(action="undo")
    assert record(host, "shut-the-box")[0][0] == "9 boxes (1 game)"


def test_a_shared_screen_counts_for_nobody(host, luck, store):
    luck.will_deal(FIVE_OF_EACH)
    for kind in ("pontoon", "shut-the-box"):
        host.start(kind)
        host.finish()
    assert stored(store) == []


def test_a_stand_ins_move_spoils_only_that_seats_game(host, visitor, luck):
    host.set_up("shut-the-box", "Ada", action="invite")
    (gus := visitor()).join(host.table, "Gus")
    (hal := visitor()).join(host.table, "Hal")
    again(host)
    play(host, luck, CARELESS)
    luck.will_roll(1, 1, 1, 1)
    host.manage("stand-in", "Gus")
    finish_together(host, gus, hal)
    assert [len(record(each, "shut-the-box")) for each in (host, gus, hal)] == [1, 0, 1]


def test_in_a_class_only_a_whole_turn_of_ones_own_counts(host, visitor, luck):
    host.lobby("shut-the-box")
    pupils = ann, ben, _, di = [visitor() for _ in range(4)]
    for pupil, name in zip(pupils, ("Ann", "Ben", "Cy", "Di"), strict=True):
        pupil.join(host.table, name)
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"play": "together", "practice": "sums", "match": "rounds"})
    play(ben, luck, CARELESS[:1])
    host.manage("stand-in", "Cy")
    (late := visitor()).join(host.table, "Eve")
    for pupil in (ann, late):
        play(pupil, luck, CARELESS)
        pupil.press(action="stuck")
    di.look()
    di.press(action="leave")
    host.look()
    assert host.press(action="finish").status == "over"
    visitor().join(host.table, "Flo")
    again(host)
    whole = [["9 boxes (1 game)", "36", "36.0", "11.2"]]
    found = [record(each, "shut-the-box") for each in (*pupils, late, host)]
    assert found == [whole, [], [], [], whole, []]


def test_a_player_who_had_no_turn_has_no_score(host, visitor, luck):
    host.set_up("shut-the-box", "Ada", action="invite")
    (guest := visitor()).join(host.table, "Gus")
    again(host)
    play(host, luck, CLEAN_SWEEP)
    assert [len(record(each, "shut-the-box")) for each in (host, guest)] == [1, 0]


def test_only_the_latest_games_keep_their_detail(host, luck, store):
    host.set_up("shut-the-box", "Ada")
    sizes = []
    for _ in range(35):
        play(host, luck, [((1, 1), [2]), ((1, 1), [])])
        again(host)
        (row,) = stored(store)
        sizes.append(len(row.state))
    assert sizes[20] < sizes[29] == sizes[34]


def test_it_outlives_the_table_without_naming_it_and_can_be_cleared(host, visitor, luck, store):
    beat_easy(other := visitor(), luck)
    beat_easy(host, luck)
    host.submit(host.get(f"{host.table}/delete").find("form"))
    assert not re.search(f"{host.code}|Ada", str(stored(store)))
    assert record(host, "pontoon")
    assert "has been cleared" in host.press(action="clear").text
    assert record(host, "pontoon") == []
    assert len(record(other, "pontoon")) == 1


def test_it_is_pruned_only_once_the_browser_is_idle(host, visitor, luck, clock, service):
    for each in (host, idle := visitor()):
        beat_easy(each, luck)
    clock.now += 400 * DAY
    host.press(answer=host.get("/daily").find("button", name="answer")["value"])
    pruning.count(service.store.database, clock() - 365 * DAY, False)
    assert record(idle, "pontoon")
    assert pruning.prune(service.store.database, clock() - 365 * DAY, False) == (2, 2, 0)
    assert len(record(host, "pontoon")) == 1
    assert record(idle, "pontoon") == []


def test_damaged_progress_does_not_stop_a_game(host, luck, store):
    beat_easy(host, luck)
    with store.database.writing() as connection:
        connection.execute(update(schema.progress).values(state="{"))
    assert beat_easy(host, luck).status == "over"
    assert record(host, "pontoon")[0][1] == "1"


def test_looking_stores_nothing(host, store):
    for path in ("/better", "/daily", "/daily?n=2&answer=1", "/puzzles", "/pontoon/how-to-win"):
        assert host.get(path).code == 200
    assert stored(store) == []


def test_answers_from_several_tabs_at_once_each_count_once(app, host):
    def send(page):
        tab = InProcess(app)
        tab.client.set_cookie(*host.cookie.split("=", 1))
        return tab.press(answer=page.find("button", name="answer")["value"], on=page).code

    pages = [host.get(f"/daily?n={n}") for n in range(1, 6)]
    with ThreadPoolExecutor(5) as tabs:
        assert set(tabs.map(send, pages * 2)) == {200}
    assert "of 5 puzzles" in host.get("/better").said("solved")


def test_a_game_with_a_hint_does_not_count(host, lose):
    host.set_up("shut-the-box", "Ann")
    assert "Roll two dice" in host.press(action="hint").message
    lose(host, 9)
    host.press(action="new")
    lose(host)
    assert "Your best score is 43" in host.get("better").text
