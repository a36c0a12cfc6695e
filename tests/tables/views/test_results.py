"""The files that a host can download."""

import csv
import io
from datetime import date, datetime

import openpyxl
import pytest
from sqlalchemy import text

from app.tables.model.rounds import Round
from app.tables.views import results

RELEASED = "game,player,score,won,round,computer"
RELEASED_FOR_THE_BOX = (
    f"{RELEASED},sums,right_first_time,wrong_tries,totals_missed,points_given_away,stand_in,"
    "ended_by_host"
)


def fetch(host, address):
    with host.client.get(address) as response:
        assert response.status_code == 200
        return response.headers["Content-Disposition"].partition("filename=")[2], response.data


def csv_rows(host, query=""):
    content = fetch(host, f"{host.table}/results.csv{query}")[1]
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def xlsx_rows(host, address=None):
    content = fetch(host, address or f"{host.table}/results.xlsx")[1]
    columns, *rows = openpyxl.load_workbook(io.BytesIO(content)).active.values
    return [dict(zip(columns, row, strict=True)) for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "released"), [("pontoon", RELEASED), ("shut-the-box", RELEASED_FOR_THE_BOX)]
)
def test_both_games_have_both_files_with_the_released_columns_first(host, clock, kind, released):
    host.set_up(kind, "007", "Sam;=1+1;")
    host.finish()
    link = host.get(f"{host.table}/games").find(id="downloads").find("a")["href"]
    assert fetch(host, link)[0] == f"results-{date.fromtimestamp(clock.now)}.xlsx"
    for_people, for_programs = xlsx_rows(host, link), csv_rows(host)
    assert ",".join(for_programs[0]).startswith(f"{released},")
    assert list(for_people[0]) == list(for_programs[0])
    assert [row["player"] for row in for_people] == ["007", "Sam;=1+1;"]
    assert [row["player"] for row in for_programs] == ["007", "Sam;'=1+1;"]
    assert for_people[0]["game"] == 1
    assert for_people[0]["date"] == datetime.fromtimestamp(int(clock.now))


@pytest.fixture
def three_mistakes(host, luck):
    """On a roll of 9, Ann tries 8, says that she cannot go, and tries 4 and 3."""
    host.set_up("shut-the-box", "Ann", practice="sums")
    luck.will_roll(4, 5, 1, 1, 1, 1)
    for press in ["roll", 8, "roll", "stuck", 4, 3, "roll", 9, "roll", 2, "roll", "stuck"]:
        host.press(**{"box" if isinstance(press, int) else "action": press})
    assert host.page.status == "over"


@pytest.mark.usefixtures("three_mistakes")
class TestThreeMistakesOnOneRoll:
    def test_the_spreadsheet_tells_them_apart(self, host):
        (ann,) = xlsx_rows(host)
        assert (ann["right_first_time"], ann["sums"]) == (2, 3)
        assert ann["wrong_tries"] == 3
        assert ann["wrong_sums"] == 2
        assert ann["wrong_cant_go"] == 1

    def test_a_game_stored_without_its_work_gives_the_same_rows(self, host, store):
        before = csv_rows(host)
        with store.database.writing() as connection:
            connection.execute(text("UPDATE games SET result = NULL"))
        assert csv_rows(host) == before


def test_no_game_is_replayed_for_the_files(host, lose, monkeypatch):
    host.set_up("shut-the-box", "Ann")
    lose(host)
    host.press(action="new")
    monkeypatch.setattr(Round, "replay", None)
    assert [row["score"] for row in xlsx_rows(host)] == [43]


def test_a_damaged_result_does_not_hide_the_other_games(host, lose, store):
    host.set_up("shut-the-box", "Ann")
    for _ in range(2):
        lose(host)
        host.press(action="new")
    with store.database.writing() as connection:
        damage = "UPDATE games SET result = replace(result, 'rules', 'x') WHERE number = 1"
        connection.execute(text(damage))
    assert [row["game"] for row in xlsx_rows(host)] == [2]


@pytest.mark.slow
def test_results_too_long_for_one_file_come_in_parts_and_say_so(host, lose, monkeypatch):
    monkeypatch.setattr(results, "MOST_GAMES", 2)
    host.set_up("shut-the-box", "Ann")
    for _ in range(3):
        lose(host)
        host.press(action="new")
    past = host.get(f"{host.table}/games")
    assert "A file holds 2 games" in past.said("downloads")
    links = [link["href"] for link in past.find(id="downloads").all("a")]
    assert [[row["game"] for row in xlsx_rows(host, link)] for link in links] == [[2, 3], [1]]
    assert fetch(host, f"{host.table}/results.csv")[0].startswith("results-part-1-of-2-")
    assert host.get(f"{host.table}/results.csv?part=3").code == 404


def test_playing_to_win_gives_nothing_away_in_the_review_or_the_files(host, luck):
    # Ann makes her second 7 with 5 and 2, and Expert Robot its second 5 with 4 and 1. Each is the
    # best way to win, and about 0.2 points worse than the best way to a low score.
    host.set_up("shut-the-box", "Ann", ("", "perfect"))
    luck.will_roll(2, 5, 4, 3, 1, 5, 3, 5, 3, 6, 1, 3, 6, 5)
    luck.will_roll(4, 1, 2, 6, 1, 4, 4, 3, 3, 6, 3, 5, 5, 6)
    for boxes in [7], [5, 2], [6], [8], [9], [4], []:
        host.press(action="roll")
        for box in boxes:
            host.press(box=box)
    assert host.page.state("scores") == "4 3"
    assert host.get(f"{host.table}/games/1").said("verdicts").count("Perfect choices.") == 2
    assert [row["points_given_away"] for row in xlsx_rows(host)] == [0, 0]
    assert [row["points_given_away"] for row in csv_rows(host)] == ["0.0", "0.0"]
