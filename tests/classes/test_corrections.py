"""Moving games that were played under the wrong name, striking them out, and undoing either."""

import pytest

from tests.support import pupils as scripts
from tests.support.classes import correct, do_sum, make_class, rows_of, sit
from tests.support.pupils import play_on_page
from tests.support.visitors import InProcess

pytestmark = pytest.mark.slow


@pytest.fixture
def url(host):
    return make_class(host, lesson="sums")


@pytest.fixture
def impostor(visitor, url):
    """A tablet that has played badly as Ann, and is in mid-game."""
    sit(device := visitor(), url, "Ann")
    play_on_page(device, scripts.out_by_one, 15)
    while device.page.status == "over":
        do_sum(device, wrong_first=True)
    return device


def files(teacher, url):
    return rows_of(teacher, f"{url}/pupils.csv"), rows_of(teacher, f"{url}/results.csv")


def verdicts(teacher, url):
    return [row["verdict"] for row in rows_of(teacher, f"{url}/pupils.csv")]


@pytest.mark.parametrize("undone_from", [0, 1])
def test_moved_games_count_for_the_other_pupil_until_that_is_undone(
    host, url, impostor, undone_from
):
    host.press(action="finish")
    before = files(host, url)
    correct(host, f"{url}/pupils/0/lessons/1", "move", to=1)
    marks, games = files(host, url)
    assert marks[0]["verdict"] == "absent"
    assert marks[1] == before[0][0] | {"player": "Ben"}
    assert games == [row | {"player": "Ben"} for row in before[1]]
    host.get(f"{url}/pupils/{undone_from}/lessons/1")
    host.press(action="undo")
    assert files(host, url) == before


def test_games_that_are_struck_out_count_for_nobody_until_that_is_undone(host, url, impostor):
    before = files(host, url)
    page = correct(host, f"{url}/pupils/0/lessons/1", "strike")
    assert (verdicts(host, url), files(host, url)[1]) == (["absent"] * 3, [])
    host.press(page, action="undo")
    assert files(host, url) == before


def test_in_mid_lesson_the_wrong_tablet_goes_back_to_the_names_and_the_right_one_plays_on(
    host, url, impostor, visitor
):
    sit(ben := visitor(), url, "Ben")
    do_sum(ben)
    moved = int(files(host, url)[0][0]["sums"])
    correct(host, f"{url}/pupils/0/lessons/1", "move", to=1)
    assert impostor.press(action="stuck").find(id="names")
    sit(impostor, url, "Ann")
    for _ in range(15):  # through several more games
        do_sum(ben), do_sum(impostor)
    assert [int(row["sums"]) for row in files(host, url)[0][:2]] == [15, moved + 16]
    host.get(f"{url}/pupils/1/lessons/1")
    host.press(action="undo")
    assert [int(row["sums"]) for row in files(host, url)[0][:2]] == [moved + 15, 16]


def test_moving_only_an_earlier_game_leaves_the_one_in_play(host, url, impostor):
    in_play, first = impostor.page.state("open"), files(host, url)[1][0]
    correct(host, f"{url}/pupils/0/lessons/1", "move", to=2, games=["0 1"])
    assert impostor.get(url).state("open") == in_play
    assert files(host, url)[0][2]["sums"] == first["sums"]


def test_games_can_go_to_a_pupil_added_later_and_outlast_the_name_they_had(host, url, impostor):
    host.press(action="finish")
    host.press(action="add", typed={"names": "Dee"})
    correct(host, f"{url}/pupils/0/lessons/1", "move", to=3)
    host.get(f"{url}/pupils/0")
    host.press(action="remove")
    assert verdicts(host, url) == ["absent", "absent", "needs_help"]
    assert not host.get(f"{url}/pupils/3/lessons/1").find("button", value="undo")


def test_a_correction_does_not_bring_a_lapsed_lesson_back(host, url, impostor, clock):
    clock.now += 3 * 60 * 60
    correct(host, f"{url}/pupils/0/lessons/1", "move", to=1)
    assert host.get(url).find("button", name="lesson")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"to": 1, "games": []}, "Tick at least one game."),
        ({"to": 1, "games": ["x", "1 2 3"]}, "Tick at least one game."),
        ({"to": ""}, "Choose who really played them."),
        ({"to": 99}, "no longer on the register"),
        ({"to": 1, "games": ["0 " + "9" * 30]}, "changed already"),
    ],
)
def test_a_correction_that_makes_no_sense_says_why(host, url, impostor, fields, said):
    before = files(host, url)
    assert said in correct(host, f"{url}/pupils/0/lessons/1", "move", **fields).text
    assert files(host, url) == before


def test_moving_and_undoing_work_on_either_database(make_app, either_database):
    app = make_app(database_url=either_database)
    url = make_class(teacher := InProcess(app), lesson="pontoon")
    sit(pupil := InProcess(app), url, "Ann")
    play_on_page(pupil, scripts.presses_at_random, 30)
    before = files(teacher, url)
    page = correct(teacher, f"{url}/pupils/0/lessons/1", "move", to=1)
    assert verdicts(teacher, url) == ["absent", "needs_help", "absent"]
    teacher.press(page, action="undo")
    assert files(teacher, url) == before
