"""The report, a pupil's page and the files, after lessons that were played through the pages."""

import io
from urllib.parse import unquote

import openpyxl
import pytest

from tests.support import pupils as scripts
from tests.support.classes import do_sum, make_class, play_pontoon, rows_of, sit, start
from tests.support.pupils import play_on_page

pytestmark = pytest.mark.slow

DAY = 24 * 60 * 60


@pytest.fixture
def teacher(host):
    return host


@pytest.fixture
def play(visitor):
    def play(url, name, script, answers):
        sit(device := visitor(), url, name)
        play_on_page(device, script, answers)
        return device

    return play


def test_everyone_on_the_register_is_accounted_for_alike_on_the_page_and_in_the_files(
    teacher, play, luck
):
    url = make_class(teacher, "Ann\nBen\nCy\nDee\nEd\nFlo", "sums")
    play(url, "Ann", scripts.out_by_one, 20)
    play(url, "Ben", scripts.always_right, 40)
    cy = play(url, "Cy", scripts.always_right, 0)
    luck.will_roll(3, 4)
    for action in "roll", "stuck", "stuck", "stuck":
        cy.press(action=action)
    play(url, "Dee", scripts.always_right, 3)
    play(url, "Ed", scripts.always_right, 12)
    teacher.press(action="finish")

    report = teacher.get(f"{url}/report")
    groups = "needs-help", "has-it", "stuck", "too-few", "getting-on", "absent"
    assert [report.said(group) for group in groups] == ["Ann", "Ben", "Cy", "Dee", "Ed", "Flo"]
    ann, cy = (line.text for line in report.find(id="to-help").all("li"))
    assert "Out by one Right first time in 0 of" in ann
    assert "Their last sum was still unsolved after 3 wrong tries." in cy
    assert "One sum says little." in report.said("try-2")
    assert "Ben Try this:" in report.said("ready")
    assert len(report.find(id="try-0").all("li")) == 3
    assert [die["aria-label"][-1] for die in report.find(id="try-2").all("svg")] == ["3", "4"]
    assert not {"Get better", "My devices"} & {link.text for link in report.all("a")}

    rows = rows_of(teacher, f"{url}/pupils.csv")
    assert list(rows[0])[:5] == ["date", "lesson_number", "lesson", "player", "verdict"]
    verdicts = ["needs_help", "has_it", "stuck", "too_few", "", "absent"]
    assert [row["verdict"] for row in rows] == verdicts
    assert [row["sums"] for row in rows] == ["20", "40", "1", "3", "12", ""]
    assert f"0 of {rows[0]['sums_judged']} sums that needed adding" in ann

    with teacher.client.get(f"{url}/results.xlsx") as response:
        book = openpyxl.load_workbook(io.BytesIO(response.data))
    assert "Getting on" in dict(book["notes"].values)["verdict"]
    headings, *cells = book["pupils"].values
    assert list(headings) == list(rows[0])
    for in_sheet, in_csv in zip(cells, rows, strict=True):
        for cell, text in list(zip(in_sheet, in_csv.values(), strict=True))[1:]:
            assert (cell or "") == text if isinstance(cell, str | None) else cell == float(text)


def test_a_pupils_page_says_that_they_have_improved_and_names_no_classmate(teacher, play, clock):
    url = make_class(teacher, "Ann\nQuentin", "sums")
    play(url, "Ann", scripts.out_by_one, 20)
    clock.now += 7 * DAY
    start(teacher, url, "sums")
    play(url, "Ann", scripts.always_right, 20)
    play(url, "Quentin", scripts.always_right, 1)
    assert "Ann Really improved" in teacher.get(f"{url}/report").said("improved")
    assert not teacher.get(f"{url}/report?lesson=1").find(id="improved")
    page = teacher.get(f"{url}/pupils/0")
    assert "up from 0 of" in page.said("improved")
    assert "Quentin" not in page.html
    assert "Did not play" not in teacher.get(f"{url}/pupils/1").text, "he may have been new"


def test_a_pooled_verdict_says_so_and_is_the_same_during_the_lesson(teacher, play, clock):
    url = make_class(teacher, "Ann")
    for _ in range(2):
        clock.now += 7 * DAY
        start(teacher, url, "sums")
        play(url, "Ann", scripts.always_right, 18)
    assert "Has it" in teacher.get(url).said("desk-0")
    assert "Together with 22 January 2027" in teacher.get(f"{url}/report").said("pupil-0")
    assert [row["earlier_lessons_counted"] for row in rows_of(teacher, f"{url}/pupils.csv")] == [
        "0",
        "1",
    ]


def test_missing_the_easy_rolls_is_mentioned_though_it_settles_no_verdict(teacher, play, luck):
    url = make_class(teacher, "Ann\nBen", "sums")
    for name in "Ann", "Ben":
        luck.will_roll(4, 5, 3, 5, 3, 4, 1, 2)  # each can be copied
        play(url, name, scripts.out_by_one, 3)
    said = teacher.get(f"{url}/report").said("pupil-0")
    assert "Getting on" in said
    assert "0 of 3 sums were right first time." in said
    assert "Ann" in teacher.page.said("to-watch")


def test_one_odd_lesson_at_another_level_does_not_hide_the_term(teacher, play, clock):
    url = make_class(teacher, "Ann\nBen", "sums")
    play(url, "Ann", scripts.copies, 40)
    clock.now += 7 * DAY
    start(teacher, url, "sums")
    teacher.press(level="0 adding")
    play(url, "Ann", scripts.always_right, 1)
    report = teacher.get(f"{url}/report")
    assert "Needs help Copies the dice" in report.said("to-watch")
    ann = report.find(id="term").all("tr")[1]
    assert [cell.find("b").text for cell in ann.all("td")] == ["Too little to say", "Needs help"]
    page = teacher.get(f"{url}/pupils/0")
    assert page.said("latest").startswith("My class: Adding, ")
    assert "Copies the dice" in page.said("latest")
    assert "Had to make" in page.said("latest")
    last = teacher.get(page.find(id="next-pupil")["href"])
    assert "Ben" in last.find("h1").text
    assert not last.find(id="next-pupil")


def test_the_class_can_be_shown_its_dice_without_the_report(teacher, play):
    url = make_class(teacher, "Quentin", "sums")
    play(url, "Quentin", scripts.always_right, 3)
    teacher.press(action="finish")
    assert "report" not in teacher.get(f"{url}/plans/sums").said("plan")
    wall = teacher.get(f"{url}/wall")
    assert "exact odds" in wall.said("our-dice")
    assert "Quentin" not in wall.html


def test_pontoons_limit_is_on_the_screen_in_the_report_and_in_the_files(teacher, visitor):
    url = make_class(teacher, lesson="pontoon", limit=10, highest=3)
    sit(ann := visitor(), url, "Ann")
    play_pontoon(ann)
    for path in "", "/report", "/pupils/0", "/pupils.csv", "/results.csv":
        assert "To 10, with 1 to 3" in teacher.get(url + path).html


def test_a_move_that_had_a_hint_was_not_found_by_the_pupil(teacher, visitor):
    url = make_class(teacher, lesson="pontoon")
    sit(ann := visitor(), url, "Ann")
    ann.press(action="hint")
    play_pontoon(ann)
    row = rows_of(teacher, f"{url}/pupils.csv")[0]
    assert int(row["judged_right"]) == int(row["sums_judged"]) - 1
    assert row["right_first_time"] == row["sums"]


@pytest.mark.parametrize(
    ("typed", "in_name"),
    [("Year 2", "Year-2"), ('../"a"\\;b', "a-b"), ("الصف ٢", "الصف-٢"), ("कक्षा 2", "कक्षा-2")],
)
def test_files_are_named_for_the_class(teacher, typed, in_name):
    url = make_class(teacher)
    teacher.press(action="rename", typed={"title": typed})
    for file in "pupils.csv", "results.csv", "results.xlsx":
        with teacher.client.get(f"{url}/{file}") as response:
            header = response.headers["Content-Disposition"]
        assert header.isascii()
        assert f"{file.partition('.')[0]}-{in_name}-" in unquote(header)


def test_two_classes_without_names_have_files_of_different_names(teacher):
    files = (teacher.get(f"{make_class(teacher)}/pupils.csv") for _ in range(2))
    assert len({file.headers["Content-Disposition"] for file in files}) == 2


def test_each_lessons_card_leads_to_its_plan(teacher):
    page = teacher.get(url := make_class(teacher))
    for name in "adding", "sums", "pontoon":
        plan = teacher.get(page.find(id=f"lesson-{name}").find("a")["href"])
        assert plan.said("plan").startswith("For ages")
    assert teacher.get(f"{url}/plans/chess").code == 404


def test_a_childs_tally_grows_whatever_their_slips_and_is_not_shown_to_the_next(teacher, visitor):
    sit(ann := visitor(), url := make_class(teacher, lesson="sums"), "Ann")
    for _ in range(12):
        do_sum(ann, wrong_first=True)
    assert ann.page.find(id="stars").find("b")["aria-label"] == "Sums done: 12"
    ann.press(action="not-me")
    assert sit(ann, url, "Ann").find(id="stars").find("b")["aria-label"] == "Sums done: 0"
