"""What a practice table shows to a player who cannot read."""

import csv

import pytest


@pytest.fixture
def rolled(host, luck):
    def rolled(practice):
        host.set_up("shut-the-box", "Ann", practice=practice)
        luck.will_roll(3, 4)
        return host.press(action="roll")

    return rolled


def spots(page):
    """How many are in each ten-frame: the dice's, then the boxes'."""
    sides = page.find(id="frames").all("div")
    return [[len(frame.all("circle")) for frame in side.all("svg")] for side in sides]


def marks(page):
    return [span["aria-label"] for span in page.find(id="felt").all("span", role="img")]


def test_a_refused_flip_is_recorded_and_shown_in_ten_frames(host, rolled, store):
    rolled("on")
    host.press(box=5)
    page = host.press(box=8)
    assert spots(page) == [[7], [10, 3]]
    assert marks(page) == ["Not right"]
    assert page.message == "Not quite: 5 and 8 make 13, which is more than 7."
    assert store.load(host.code).round.log[-1] == ("miss", (5, 8))


def test_a_refused_flip_leaves_the_other_boxes_down(host, rolled):
    rolled("on")
    host.press(box=5)
    assert host.press(box=8).said("prompt") == "5 down: 2 more to make 7."


def test_a_tables_results_count_a_refused_flip(host, rolled, luck):
    rolled("on")
    host.press(box=9)
    host.press(box=7)
    luck.will_roll(1, 1, 1, 1)
    host.press(action="roll")
    host.press(box=2)
    host.press(action="roll")
    (row,) = csv.DictReader(host.get(f"{host.table}/results.csv").html.splitlines())
    assert (row["right_first_time"], row["sums"]) == ("1", "2")


def test_at_the_easier_level_making_the_total_turns_the_cross_to_a_tick(host, rolled):
    rolled("on")
    host.press(box=9)
    page = host.press(box=7)
    assert marks(page) == ["Right"]
    assert not page.find(id="frames")


def test_at_the_harder_level_nothing_is_marked_until_check(host, rolled):
    assert rolled("sums").said("roll") == "Check"
    assert marks(host.press(box=6)) == []
    assert spots(host.press(action="roll")) == [[7], [6]]
    assert marks(host.press(box=7)) == []
    assert marks(host.press(action="roll")) == ["Right"]
    assert marks(host.press(action="stuck")) == ["Not right"]


def test_the_usual_game_loads_none_of_this(host, rolled):
    assert "practice.css" not in rolled("").html
    assert marks(host.press(box=7)) == []
