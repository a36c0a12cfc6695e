"""Help that grows at a pupil's desk."""

import pytest

from tests.support.classes import make_class, sit


@pytest.fixture
def rolled(host, visitor, luck):
    def rolled(lesson, *dice):
        sit(ann := visitor(), make_class(host, lesson=lesson), "Ann")
        luck.will_roll(*dice)
        ann.press(action="roll")
        return ann

    return rolled


def marked(page):
    return [int(box["value"]) for box in page.all("button", name="box") if "hinted" in box["class"]]


def test_help_grows_from_the_ten_frames_to_one_box_to_the_answer(rolled):
    ann = rolled("sums", 5, 6)
    pages = [ann.press(action="stuck") for _ in range(4)]
    assert len(pages[0].find(id="frames").all("circle")) == 11
    assert [marked(page) for page in pages] == [[], [], [2], [2, 9]]
    assert pages[3].message == "The dice make 11. Flip 9 and 2."
    ann.press(box=9), ann.press(box=2)
    assert marked(ann.press(action="roll")) == []


def test_a_clue_builds_on_the_boxes_that_are_down_and_goes_once_they_are_right(rolled):
    ann = rolled("adding", 5, 6)
    ann.press(box=6)
    assert [marked(ann.press(box=9)) for _ in range(4)] == [[], [], [5], [5, 6]]
    assert marked(ann.press(box=5)) == []


def test_at_a_dead_end_the_answer_is_to_say_so(rolled):
    ann = rolled("sums", 1, 1, 1, 1)
    ann.press(box=2), ann.press(action="roll")
    said = [(ann.press(box=1), ann.press(action="roll"))[1].message for _ in range(4)]
    assert said[2:] == [
        "The dice make 2. Can the open boxes make it?",
        "No open boxes make 2. Press “I can't go”.",
    ]
