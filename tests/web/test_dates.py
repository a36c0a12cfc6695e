"""Whose calendar a date is by, and how it is written."""

import csv
import io
import time
from datetime import UTC, datetime

import openpyxl
import pytest

from tests.support.classes import do_sum, make_class, sit, start

DAY = 24 * 60 * 60


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def live_in(visitor, name=None, minutes=None):
    for cookie, value in {"parlour-zone-name": name, "parlour-zone": minutes}.items():
        if value is None:
            visitor.client.delete_cookie(cookie)
        else:
            visitor.client.set_cookie(cookie, str(value))


def download(visitor, url):
    """The file's name, and the dates in each of its sheets."""
    with visitor.client.get(url) as file:
        name, content = file.headers["Content-Disposition"].partition("=")[2], file.data
    if url.endswith(".csv"):
        sheets = [csv.reader(io.StringIO(content.decode("utf-8-sig")))]
    else:
        sheets = [sheet.values for sheet in openpyxl.load_workbook(io.BytesIO(content))]
    dated = [(head.index("date"), rows) for head, *rows in sheets if "date" in head]
    return name, {str(row[column]) for column, rows in dated for row in rows}


@pytest.fixture
def server_in_tokyo(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change one process's time zone.")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        yield
    time.tzset()


def play_at(host, clock, when):
    clock.now = utc(when)
    host.set_up("pontoon", "Ann", "Ben")
    host.finish()


@pytest.mark.parametrize("zone", [("America/Los_Angeles", -480), (None, -480), ("New/Town", -480)])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_game_at_nine_in_los_angeles_has_that_evenings_date(host, clock, zone, ending):
    live_in(host, *zone)
    play_at(host, clock, "2027-03-08 05:00")
    assert "7 March 2027" in host.get(f"{host.table}/games").html
    name, times = download(host, f"{host.table}/results.{ending}")
    assert (name, times) == (f"results-2027-03-07.{ending}", {"2027-03-07 21:00:00"})


def test_a_winters_game_keeps_its_date_in_summer(host, clock):
    play_at(host, clock, "2027-03-08 07:30")
    clock.now = utc("2027-07-01")
    live_in(host, "America/Los_Angeles", -420)
    assert "7 March 2027" in host.get(f"{host.table}/games").html
    assert download(host, f"{host.table}/results.csv")[1] == {"2027-03-07 23:30:00"}


@pytest.mark.parametrize("told", [None, "", "x", "America", "zone.tab", "../UTC", "9" * 400])
def test_with_no_zone_every_date_is_the_servers(host, clock, server_in_tokyo, told):
    live_in(host, told, told)
    play_at(host, clock, "2027-03-07 20:00")
    assert "8 March 2027" in host.get(f"{host.table}/games").html
    assert download(host, f"{host.table}/results.csv")[0] == "results-2027-03-08.csv"
    assert host.get("/daily").find(id="puzzle")["data-day"] == "2027-03-08"


def teach_twice(teacher, pupil, clock, luck):
    """At 22:00 UTC on 6 and 13 March, which in Sydney is nine the next morning."""
    clock.now = utc("2027-03-06 22:00")
    url = make_class(teacher)
    for _ in range(2):
        start(teacher, url, "sums")
        sit(pupil, url, "Ann")
        luck.will_roll(1, 1, 1, 1)
        do_sum(pupil)
        do_sum(pupil)
        clock.now += 7 * DAY
    return url


def check_that_lessons_have_sydneys_dates(teacher, url):
    for page in ("/teach", url, f"{url}/report"):
        assert "14 March 2027" in teacher.get(page).html
    assert "7 March 2027" in teacher.page.html
    assert "6 March" not in teacher.page.html
    assert "13 March" not in teacher.page.html
    heads = [head.text for head in teacher.page.find(id="term").all("th", scope="col")]
    assert [head.partition("Mar")[0] for head in heads[1:]] == ["14 ", "7 "]
    for ending in ("csv", "xlsx"):
        days = download(teacher, f"{url}/results.{ending}")[1]
        assert {day[:10] for day in days} == {"2027-03-07", "2027-03-14"}


@pytest.mark.parametrize("zone", [("Australia/Sydney", 660), (None, 660)])
def test_a_lesson_keeps_its_date_when_its_teacher_travels(host, visitor, clock, luck, zone):
    live_in(host, *zone)
    url = teach_twice(host, visitor(), clock, luck)
    live_in(host, "America/Los_Angeles", -420)
    check_that_lessons_have_sydneys_dates(host, url)
    assert download(host, f"{url}/results.csv")[0].endswith("2027-03-20.csv")


def test_a_lesson_whose_zone_is_not_known_is_dated_by_its_reader(host, visitor, clock, luck):
    url = teach_twice(host, visitor(), clock, luck)
    live_in(host, "Australia/Sydney")
    check_that_lessons_have_sydneys_dates(host, url)
    assert download(host, f"{url}/results.csv")[0].endswith("2027-03-21.csv")


def test_a_workbook_shows_the_year_first_whatever_the_computers_settings(host, clock):
    play_at(host, clock, "2027-03-07 12:00")
    with host.client.get(f"{host.table}/results.xlsx") as file:
        row = openpyxl.load_workbook(io.BytesIO(file.data)).active[2]
    assert [cell.number_format for cell in row if cell.is_date] == ["yyyy-mm-dd hh:mm"]
