"""What the third release stored, every later one must open whole."""

import pytest

from tests.db.dumps import restore, returning
from tests.support.classes import do_sum, rows_of

MATCH, PONTOON, CLASS = "t/W1PMHJJGNY", "t/2KNQBDP1HH", "c/M030Z1M27B"
TEACHERS_KEY = "029723502b40166e0c136e84ffb8f42b"


@pytest.fixture
def app(make_app, empty_database):
    restore("format_3.sql", "0003", empty_database)
    return make_app(database_url=empty_database, secret_key="format-3-format-3")


def test_a_match_keeps_its_leaver_its_request_and_its_undo(app):
    host = returning(app, "host")
    assert "Won by Cy" in host.get(f"{MATCH}/games").text
    assert "\n1,Player 2,35,0," in host.get(f"{MATCH}/results.csv").html
    assert host.get(MATCH).state("totals") == "88 80 34"
    assert "says that it is Zoë 🎲" in host.page.text
    host.press(action="undo")
    assert returning(app, "ann").get(MATCH).said("prompt") == "4 down: 5 more to make 9."


def test_a_linked_device_has_its_persons_seat_and_progress(app):
    tablet = returning(app, "tablet")
    with tablet.client.session_transaction() as session:
        session["linked"] = True
    assert "Player 2" in tablet.get("").said("tables")
    assert "Your best score is 35" in tablet.get("better").text


def test_pontoon_keeps_its_house_rules_and_a_puzzle_its_answer(app):
    host = returning(app, "host")
    assert host.get(PONTOON).state("limit") == "10"
    assert host.finish().status == "over"
    page = returning(app, "ann").get("puzzles?game=pontoon&free=5,6,5,0,5&total=14")
    assert page.find(id="puzzle")["data-result"] == "wrong"


def test_a_lesson_goes_on_and_the_teachers_link_still_opens_it(app, visitor):
    pupil, teacher = returning(app, "pupil"), visitor()
    assert pupil.get(CLASS).numbers("open") == [2, 3, 4, 5, 6, 8]
    do_sum(pupil)
    teacher.submit(teacher.get(f"{CLASS}/teacher?key={TEACHERS_KEY}").find("main").find("form"))
    assert "Ben 2 of 3 right" in teacher.get(CLASS).text


def test_a_lesson_is_judged_from_its_games_and_only_once(app, visitor, make_app, empty_database):
    teacher = visitor()
    teacher.submit(teacher.get(f"{CLASS}/teacher?key={TEACHERS_KEY}").find("main").find("form"))
    ben = rows_of(teacher, f"{CLASS}/pupils.csv")[1]
    assert (ben["sums"], ben["right_first_time"], ben["wrong_cant_go"]) == ("2", "1", "1")
    # 4 and 3, and then 4 and 6, could each be copied.
    assert (ben["verdict"], ben["level"], ben["sums_judged"]) == ("too_few", "sums", "0")
    pupil = returning(app, "pupil")
    pupil.get(CLASS)
    for _ in range(3):
        pupil.press(action="stuck")
    teacher.client.application = make_app(
        database_url=empty_database, secret_key="format-3-format-3"
    )
    dice = teacher.get(f"{CLASS}/report").find(id="try-1").all("svg")
    assert [die["aria-label"][-1] for die in dice] == ["4", "3", "3", "6"]
