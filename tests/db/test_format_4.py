"""What the fourth release stored, every later one must open whole."""

import csv
import io

import pytest

from tests.db.dumps import restore, returning
from tests.support.classes import do_sum

BOX, PONTOON, CLASS = "t/717TSZ9GA4", "t/V1M4K3CMM0", "c/B91KHYQCJG"
TEACHERS_KEY = "56bdc43942ef50ac3c5527fe4f8fecff"


@pytest.fixture
def app(make_app, empty_database):
    restore("format_4.sql", "0004", empty_database)
    return make_app(database_url=empty_database, secret_key="format-4-format-4")


def test_a_family_keeps_its_shelf_and_its_hint(app):
    host = returning(app, "host")
    shelf = host.get("shelf").text
    assert all(words in shelf for words in ("Ivy", "1 shut box", "Best score: 0", "Zoë 🎲"))
    assert host.get(BOX).message.startswith("Shut 9.")
    assert "flipped" in host.press(box=9).find(id="box-9")["class"]


def test_a_linked_device_has_its_persons_answer_and_the_name_that_the_host_gave(app):
    tablet = returning(app, "tablet")
    with tablet.client.session_transaction() as session:
        session["linked"] = True
    puzzle = tablet.get("puzzles?game=pontoon&free=5,6,5,0,5&total=14")
    assert puzzle.find(id="puzzle")["data-result"] == "wrong"
    tablet.get(PONTOON)
    tablet.forge(f"{PONTOON}/name", seat=2, name="Rude")
    assert "Gus" in tablet.get(PONTOON).players


def test_a_lesson_keeps_its_levels_and_a_correction_that_can_still_be_undone(app, visitor):
    def marks():
        text = teacher.get(f"{CLASS}/pupils.csv").html.lstrip("\ufeff")
        return [(row["level"], row["sums"]) for row in csv.DictReader(io.StringIO(text))]

    (teacher := visitor()).get(f"{CLASS}/teacher?key={TEACHERS_KEY}")
    teacher.press(action="accept")
    (pupil := returning(app, "other")).get(CLASS)
    do_sum(pupil)
    assert marks() == [("", ""), ("sums", "2"), ("adding", "2")]
    teacher.get(f"{CLASS}/pupils/1/lessons/1")
    teacher.press(action="undo")
    assert marks() == [("sums", "2"), ("", ""), ("adding", "2")]
