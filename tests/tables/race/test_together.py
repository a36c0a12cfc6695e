"""A class plays at once."""

import csv
import io
import re

import pytest

from app.tables.model.rounds import Round
from app.tables.model.table import PATIENCE


@pytest.fixture
def lesson(host, visitor):
    def lesson(*names, **options):
        host.lobby("shut-the-box")
        pupils = [visitor() for _ in names]
        for pupil, name in zip(pupils, names, strict=True):
            pupil.join(host.table, name)
        host.get(f"{host.table}/setup")
        host.press(action="new", typed={"play": "together"} | options)
        for pupil in pupils:
            pupil.look()
        return pupils

    return lesson


def has_changed(visitor):
    shown = visitor.page
    answer, visitor.page = visitor.ask(shown), shown
    return answer.code == 200


def results(host):
    with host.client.get(f"{host.table}/results.csv") as response:
        assert response.data.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_the_lobby_offers_it_and_suggests_it_to_a_large_one(host, visitor):
    assert not host.lobby("shut-the-box").find(id="suggestion")
    pupils = [visitor() for _ in range(6)]
    for pupil in pupils:
        pupil.join(host.table, "")
    assert host.look().find(id="suggestion")
    host.press(action="new", typed={"play": "together"})
    assert all(pupil.look().my_turn for pupil in pupils)


def test_nobody_waits_and_nobodys_move_disturbs_another(host, lesson, luck, lose):
    ann, ben, cy = lesson("Ann", "Ben", "Cy")
    luck.will_roll(4, 5)
    ben.press(action="roll")
    ben.press(box=4)
    page = lose(ann)
    assert page.said("prompt") == "1st so far. 2 players are still playing."
    assert [page.state(name) for name in ("turn", "open", "scores")] == ["", "", "43 - -"]
    assert not has_changed(ben)
    assert not has_changed(cy)
    assert has_changed(host)
    page = ben.press(box=5)
    assert page.state("turn") == "1"
    assert page.state("dice") == "4 5"
    assert page.find(id="roll").enabled
    assert "no more to play" in ann.forge(host.table, action="roll").message
    wall = host.look()
    assert len(wall.find(id="finals").all("li")) == 3
    assert wall.state("turn") == ""
    assert wall.said("prompt") == "1 of 3 has finished."


def test_the_host_ends_a_round_and_each_box_scores_as_it_stands(host, lesson, luck):
    ann, ben, cy = lesson("Ann", "Ben", "Cy")
    for pupil, boxes in ((ann, [9]), (ben, [4])):
        luck.will_roll(4, 5)
        pupil.press(action="roll")
        for box in boxes:
            pupil.press(box=box)
    assert "Only the host" in cy.forge(host.table, action="finish").message
    page = host.press(action="finish")
    assert page.status == "over"
    assert page.state("scores") == "36 45 45"
    assert page.state("winners") == "0"
    assert len(page.all("abbr")) == 3
    for player in range(3):
        for step in (0, 1, 99):
            assert "ended the round" in host.get(
                f"{host.table}/games/1?player={player}&step={step}"
            ).said("verdicts")


def test_only_the_host_begins_the_next_round_for_two_minutes(host, lesson, lose, clock):
    (ann,) = lesson("Ann")
    assert "The host starts the next round" in lose(ann).said("who-starts")
    assert not host.look().find(id="who-starts")
    clock.now += PATIENCE - 1
    assert "The host starts" in ann.forge(host.table, action="new").message
    clock.now += 2
    assert not ann.look().find(id="who-starts")
    assert ann.press(action="new").status == "playing"


def test_a_latecomer_just_starts_and_is_unranked_after_missing_a_round(host, lesson, visitor, lose):
    (ann,) = lesson("Ann", match="rounds", target=2)
    ben, cy = visitor(), visitor()
    assert ben.join(host.table, "Ben").my_turn
    for pupil in (ann, ben):
        lose(pupil)
    host.forge(host.table, action="new")
    assert "not ranked" in cy.join(host.table, "Cy").said("match")
    lose(ann)
    lose(ben, 9)
    page = lose(cy, 9)
    assert page.state("totals") == "86 77 34"
    assert page.state("champions") == "1"
    assert "Cy joined late" in page.said("sheet")


def test_seats_on_one_device_play_one_after_another_with_computers_too(host, lose):
    host.set_up("shut-the-box", "Ann", ("", "perfect"), "Ben", play="together")
    page = lose(host)
    assert page.said("headline") == "Ann scored 43"
    assert page.state("turn") == "2"
    assert page.state("dice") == ""
    assert page.said("prompt") == "Ben is next. Roll the dice."
    assert len(page.numbers("open")) == 9
    page = lose(host)
    assert len(page.find(id="players").all("p", role="img")) == 3, "everyone's box is at their seat"
    assert len(page.all("button", name="box")) == 9


def test_naming_only_the_top_few_hides_the_rest_on_every_page(host, lesson, visitor, lose):
    names = ["Ann", "Ben", "Cy", "Di", "Ed"]
    pupils = lesson(*names, discreet="on", match="rounds", target=2)
    (watcher := visitor()).get(host.table)

    def scores_seen_by(who):
        paths = ["", "/games", "/games/1/sheet", "/games/1/turns", "/results.csv"]
        paths += [f"/games/1{page}?player={n}&step=99" for n in range(5) for page in ("", "/turns")]
        pages = [who.get(host.table + path) for path in paths]
        shown = [re.sub(r"\d+\.\d+", "", page.find("main").text) for page in pages]
        shown += [
            page.state(name)
            for page in pages
            if page.find(id="moves")
            for name in ("scores", "totals")
        ]
        return {int(score) for score in re.findall(r"\b(?:3[4-9]|43)\b", " ".join(shown))}

    for pupil, extra in zip(pupils[:4], (9, 8, 7, 6), strict=True):
        lose(pupil, extra)
    assert not any(name in host.look().said("finals") for name in names)
    assert scores_seen_by(pupils[3]) == {37}
    assert scores_seen_by(watcher) == set()
    lose(pupils[4])
    assert scores_seen_by(pupils[3]) == {37}
    assert scores_seen_by(watcher) == set()
    assert [name in host.look().find("main").text for name in names] == [True] * 3 + [False] * 2
    assert pupils[3].look().said("prompt") == "Ann wins the round."
    assert pupils[1].look().said("prompt") == "2nd of 5 in this round. Ann wins the round."
    for path in ("games", "games/1/turns", "games/1/sheet"):
        page = host.get(f"{host.table}/{path}")
        assert "open" not in page.find(id="everyone").attrs
        assert "Ed" not in page.find("main").text.replace(page.said("everyone"), "")
    assert [row["score"] for row in results(host)] == ["34", "35", "36", "37", "43"]


def test_privacy_needs_everyone_at_once(host):
    assert "everyone plays at once" in host.set_up("shut-the-box", "Ann", discreet="on").said(
        "play-error"
    )


def test_the_file_counts_only_a_pupils_own_work(host, lesson, luck):
    ann, ben = lesson("=1+1", "ليلى", practice="sums")
    luck.will_roll(4, 5, 1, 1)
    for button in [
        {"action": "roll"},
        {"box": 8},
        {"action": "roll"},
        {"box": 4},
        {"box": 3},
        {"box": 2},
        {"action": "roll"},
        {"action": "stuck"},
    ]:
        ann.press(**button)
    luck.will_roll(3, 4)
    ben.press(action="roll")
    host.manage("stand-in", "ليلى")

    first, second = results(host)
    assert list(first)[:4] == ["game", "player", "score", "won"]
    figures = ("player", "sums", "right_first_time", "wrong_tries", "totals_missed", "stand_in")
    assert [first[name] for name in figures] == ["'=1+1", "2", "1", "1", "9", "0"]
    assert [second[name] for name in figures] == ["ليلى", "0", "0", "0", "", "1"]
    assert first["score"] == "36"
    assert float(first["points_given_away"]) > 5
    assert second["points_given_away"] == "0.0"
    assert "robot's moves are not counted" in host.get(f"{host.table}/games/1").said("verdicts")


def test_a_worker_applies_only_the_new_entries_and_reaches_the_same_table(
    lesson, host, store, service, monkeypatch
):
    ann, ben = lesson("Ann", "Ben")
    store.load(host.code)
    ann.move()
    ben.move()
    monkeypatch.setattr(Round, "replay", None)
    ann.move()
    ben.forge(host.table, action="stand-in", seat=1)
    assert store.load(host.code) == service.store.load(host.code)


def test_a_removed_pupils_name_leaves_the_projector(host, lesson):
    lesson("Ann", "Rude", match="rounds")
    host.manage("remove", "Rude")
    assert "Rude" not in host.look().text + host.press(action="finish").text
    assert "45*" in host.page.said("sheet")


def test_a_host_who_plays_finds_end_the_round_only_in_the_menu(host, visitor, lose):
    host.set_up("shut-the-box", "Ada", play="together", action="invite")
    visitor().join(host.table, "Ben")
    host.forge(host.table, action="new")
    page = lose(host)
    assert page.find(id="actions").all("button") == []
    assert page.find(id="menu").find(id="finish")


def test_nobody_wins_alone_and_a_late_press_is_told_the_truth(host, lose):
    host.set_up("shut-the-box", "Ada", play="together")
    assert "win" not in lose(host).find("main").text
    assert (
        host.forge(host.table, action="roll").message == "You have no more to play in this round."
    )


def test_with_every_pupil_gone_the_host_can_sit_down(host, lesson):
    (ann,) = lesson("Ann", match="rounds")
    ann.press(action="leave")
    assert host.look().status == "ready"
    assert "type your own name" in host.forge(host.table, action="new").message
    host.press(action="join", typed={"name": "Hal"})
    assert host.press(action="new").my_turn


def test_ending_a_round_by_mistake_crowns_nobody_and_can_be_undone(host, lesson, luck):
    ann, _ben = lesson("Ann", "Ben")
    page = host.press(action="finish")
    assert page.state("winners") == ""
    assert page.said("headline") == "The round is over"
    assert "Nobody played" in host.get(f"{host.table}/games").text
    host.look()
    host.press(action="undo")
    luck.will_roll(4, 5)
    ann.look()
    ann.press(action="roll")
    ann.press(box=9)
    assert host.press(action="finish").state("scores") == "36 45"
    assert host.press(action="undo").state("scores") == "- -"
    assert ann.look().said("prompt") == "9 down: that makes 9. Roll again."


def test_a_pupil_at_their_own_board_hears_that_a_robot_has_their_seat(host, lesson):
    (ann,) = lesson("Ann")
    assert not has_changed(ann)
    host.manage("stand-in", "Ann")
    assert has_changed(ann)


def test_a_pupil_in_a_class_has_their_own_line_of_the_sheet_and_a_link(host, lesson):
    pupils = lesson(*(f"Pupil {number}" for number in range(11)), match="rounds", target=12)
    for _ in range(11):
        host.press(action="finish")
        host.press(action="new")
    host.press(action="finish")
    sheet = pupils[3].look().find(id="sheet")
    assert [name.text for name in sheet.all("bdi")] == ["Pupil 3"]
    assert len(sheet.find("tbody").all("a")) == 10
    whole = pupils[3].get(sheet.find(id="whole-sheet").find("a")["href"])
    assert len(whole.find("tbody").all("a")) == 11 * 12


def test_a_box_that_nobody_touched_does_not_win(host, lesson):
    ann, _ben = lesson("Ann", "Ben")
    ann.press(action="roll")
    page = host.press(action="finish")
    assert page.state("scores") == "45 45"
    assert page.state("winners") == "0"


def test_a_latecomer_does_not_put_the_last_pupil_among_the_top_few(host, lesson, visitor, lose):
    pupils = lesson("Ann", "Ben", "Cy", discreet="on", match="rounds", target=3)
    for pupil, extra in zip(pupils, (9, 8, 7), strict=True):
        lose(pupil, extra)
    host.forge(host.table, action="new")
    visitor().join(host.table, "Di")
    assert [name.text for name in host.press(action="finish").find(id="sheet").all("bdi")] == [
        "Ann",
        "Ben",
    ]
