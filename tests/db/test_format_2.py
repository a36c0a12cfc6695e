"""What the second release stored, every later one must open whole."""

import csv

import pytest

from tests.db.dumps import restore, returning

HOST, ANN, BEN = "host", "ann", "ben"
MATCH = "DN9JX8FCRP"
PONTOON = "JNRMNTH1N1"
LESSON = "N10GN2XYRF"
DELETED = "95XPE5F98N"


@pytest.fixture
def app(make_app, empty_database):
    restore("format_2.sql", "0002", empty_database)
    return make_app(database_url=empty_database, secret_key="format-2-format-2")


def test_a_match_keeps_its_sheet_and_its_abandoned_round(app):
    host = returning(app, HOST)
    page = host.get(f"t/{MATCH}")
    assert [page.state(name) for name in ("round", "totals")] == ["2", "1 2"]
    page = host.press(action="undo")
    assert page.state("dice") == "4 5"
    assert page.said("prompt") == "4 down: 5 more to make 9."
    host.finish()
    assert len(host.page.find(id="sheet").all("a")) == 4


def test_pontoon_keeps_its_undo_and_its_tally(app):
    host = returning(app, HOST)
    assert "1 win" in host.get(f"t/{PONTOON}").said("players")
    assert "taken back" in host.get(f"t/{PONTOON}/games/1").said("verdicts")
    host.look()
    assert host.press(action="undo").state("total") == "0"


def test_a_lesson_keeps_its_results_its_privacy_and_its_claim(app):
    host, ann, ben = (returning(app, browser) for browser in (HOST, ANN, BEN))
    rows = csv.DictReader(host.get(f"t/{LESSON}/results.csv").html.splitlines())
    sums = [(row["right_first_time"], row["sums"], row["totals_missed"]) for row in rows]
    assert ("1", "2", "9") in sums
    assert "says that it is Ann" in host.get(f"t/{LESSON}").text
    assert "only their own" in ben.get(f"t/{LESSON}/games/1?player=0").text
    assert ann.get(f"t/{LESSON}").my_turn
    assert host.press(action="finish").state("champions") == "0"


def test_progress_and_deleted_tables_are_remembered(app):
    ann = returning(app, ANN)
    assert "36" in ann.get("better").text
    assert ann.get("puzzles?game=pontoon&free=5,6,5,0,5&total=14").find(id="puzzle")["data-result"]
    assert "was deleted" in ann.get(f"t/{DELETED}").text
