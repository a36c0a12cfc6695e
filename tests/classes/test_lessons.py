"""A class, through its pages."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from app.cli import upkeep
from app.db import copying, pruning, schema
from app.db.database import Database
from tests.support.classes import do_sum, make_class, play_pontoon, rows_of, sit, start
from tests.support.luck import CLEAN_SWEEP
from tests.support.visitors import InProcess

pytestmark = pytest.mark.slow

DAY = 24 * 60 * 60


@pytest.fixture
def teacher(host):
    return host


@pytest.fixture
def url(teacher):
    return make_class(teacher, lesson="sums")


@pytest.fixture
def ann(visitor, url):
    sit(device := visitor(), url, "Ann")
    return device


def desk(teacher, url, pupil=0):
    """What the teacher's screen says of a pupil."""
    return " ".join(
        filter(None, (p.text for p in teacher.get(url).find(id=f"desk-{pupil}").all("p")))
    )


def post(device, url, **fields):
    """Send what no button on the page sends."""
    token = device.get("teach").find("input", name="csrf_token")["value"]
    return device.request("POST", url, {"csrf_token": token} | fields)


def is_current(device, page):
    return device.ask(page).code == 204


def rows_in(database, table):
    return database.read(select(func.count()).select_from(table), {})[0][0]


def results(teacher, url):
    return rows_of(teacher, f"{url}/results.csv")


def lose_at_once(pupil, luck):
    """At the harder level: two sums, both right, for a score of 43."""
    luck.will_roll(1, 1, 1, 1)
    do_sum(pupil)
    return do_sum(pupil)


# Making and keeping a class


def test_a_double_click_makes_one_class(teacher):
    form = teacher.get("teach")
    first, second = (teacher.press(form, {"names": "Ann"}, action="create") for _ in range(2))
    assert first.url == second.url
    assert len(teacher.get("teach").find(id="classes").all("li")) == 1


@pytest.mark.parametrize(("names", "reason"), [(" \n", "at least one"), ("Sam\n" * 61, "most 60")])
def test_a_refused_register_says_why_and_is_kept(teacher, names, reason):
    teacher.get("teach")
    page = teacher.press(action="create", typed={"names": names})
    assert reason in page.said("errors")
    assert page.said("names") == " ".join(names.split())


def test_pupils_are_added_once_though_the_form_is_sent_twice(teacher, url, visitor):
    page = teacher.get(url)
    for _ in range(2):
        teacher.press(page, {"names": "Dee"}, action="add")
    assert "4 pupils" in teacher.page.said("register")
    assert sit(visitor(), url, "Dee").status == "playing"


def test_a_new_name_reaches_the_tablet_and_past_results(teacher, url, ann, luck):
    lose_at_once(ann, luck)
    teacher.get(f"{url}/pupils/0")
    teacher.press(action="rename", typed={"name": "<b>Anna"})
    assert ann.get(url).said("me").endswith("<b>Anna")
    assert results(teacher, url)[0]["player"] == "<b>Anna"


def test_the_teachers_link_lasts_and_gives_that_one_class(teacher, url, visitor, clock):
    link = teacher.get(url).find(id="teacher-link")["href"]
    other_class = make_class(teacher, "Zed")
    clock.now += 300 * DAY
    for computer in visitor(), visitor():
        assert "key" not in computer.get(link).url
        assert not computer.get(url).find(id="register")
        computer.get(link)
        assert computer.press(action="accept").find(id="register")
        assert computer.get(f"{other_class}/wall").code == 403


def test_renewing_the_link_shuts_out_every_other_device(teacher, url, visitor):
    link = teacher.get(url).find(id="teacher-link")["href"]
    (other := visitor()).get(link)
    other.press(action="accept")
    assert teacher.press(action="renew").find(id="teacher-link")["href"] != link
    assert other.get(f"{url}/wall").code == 403
    assert other.get(link).code == 404
    assert post(other, f"{url}/teacher", key="é").code == 404


def test_a_teachers_linked_device_has_her_classes_and_outlasts_a_prune(
    teacher, url, visitor, service, clock
):
    (phone := visitor()).link_to(teacher)
    clock.now += 400 * DAY
    pruning.prune(service.store.database, clock() - 365 * DAY, False)
    assert phone.get(url).find(id="register")
    assert teacher.get(url).find(id="register")


def test_a_device_with_a_class_is_refused_a_private_link(teacher, url, visitor):
    link = (other := visitor()).private_link()
    assert "has a class" in teacher.get(link).said("failure")
    assert post(teacher, "devices", action="accept", key=link.partition("=")[2]).code == 422
    assert other.get(f"{url}/wall").code == 403


@pytest.mark.parametrize("typed", ["{code}", "code: {lower}", "{url}", "{url}/wall"])
def test_join_takes_a_classs_code_or_link(url, visitor, typed):
    code = url.rpartition("/")[2]
    page = visitor().get("join", {"code": typed.format(code=code, lower=code.lower(), url=url)})
    assert page.url == url


def test_a_guesser_at_the_school_locks_out_nobody_who_is_in_the_lesson(teacher, url, ann, visitor):
    guesser = visitor()
    for number in range(201):
        guesser.get(f"c/{number:010}")
    assert guesser.get(url).code == 429
    assert ann.get(url).code == 200
    assert teacher.get(url).code == 200


def test_a_class_can_be_renamed_and_a_refused_name_is_kept(teacher, url):
    assert teacher.press(action="rename", typed={"title": "Owls"}).said("headline") == "Owls"
    page = teacher.press(action="rename", typed={"title": "x" * 99})
    assert (page.code, page.find(id="title")["value"]) == (422, "x" * 99)
    assert teacher.get(url).said("headline") == "Owls"


def test_her_link_promises_other_computers_only_if_they_can_reach_it(teacher, url, make_app):
    assert "Other computers cannot reach" in teacher.get(url).said("link-reach")
    teacher.client.application = make_app(public_url="https://games.example.org")
    assert "on any computer" in teacher.get(url).said("link-reach")


# Names


def test_a_private_link_made_on_a_pupils_tablet_leaves_them_their_desk(url, ann):
    dice = ann.press(action="roll").state("dice")
    ann.private_link()
    assert ann.get(url).state("dice") == dice


def test_outside_a_lesson_the_link_shows_no_names(teacher, visitor):
    url = make_class(teacher, "Quentin")
    tablet = visitor()
    waiting = tablet.get(url)
    assert "Quentin" not in waiting.html
    assert is_current(tablet, waiting)
    start(teacher, url, "adding")
    assert not is_current(tablet, waiting)
    sit(tablet, url, "Quentin")
    teacher.press(action="finish")
    assert tablet.press(action="roll").said("headline") == "The lesson has ended"
    assert "Quentin" not in tablet.page.html


def test_every_lesson_begins_with_no_device_being_anyone(teacher, url, ann):
    start(teacher, url, "sums")
    assert len(ann.get(url).all("button", name="pupil")) == 3


@pytest.mark.parametrize("play", [lambda pupil, _luck: do_sum(pupil), lose_at_once])
@pytest.mark.parametrize("on_the_same_tablet", [False, True])
def test_a_name_that_was_given_back_keeps_its_work_and_shows_none_of_it(
    teacher, url, ann, visitor, luck, play, on_the_same_tablet
):
    play(ann, luck)
    work = desk(teacher, url)
    ann.press(action="not-me")
    page = sit(ann if on_the_same_tablet else visitor(), url, "Ann")
    assert (page.status, page.state("dice"), page.state("scores")) == ("playing", "", "-")
    assert page.numbers("open") == list(range(1, 10))
    assert desk(teacher, url) == work


def test_a_name_given_back_unplayed_has_not_joined(teacher, url, ann):
    ann.press(action="not-me")
    sit(ann, url, "Ben")
    assert desk(teacher, url).endswith("Not joined")
    assert teacher.get(f"{url}/report").said("absent") == "Ann and Cy"


def test_a_name_in_use_moves_only_by_the_teachers_yes(teacher, url, ann, visitor):
    left = do_sum(ann).state("open")
    spare, joker = visitor(), visitor()
    asking = sit(spare, url, "Ann")
    assert sit(joker, url, "Ann").said("request-number") != asking.said("request-number")
    assert not asking.find(id="board")
    form = teacher.get(url).find(id=f"request-{asking.said('request-number')}")
    teacher.submit(form, {"action": "grant"})
    assert not is_current(spare, asking)
    assert spare.get(url).state("open") == left
    assert ann.press(box=1).find(id="names")
    assert joker.get(url).find(id="names")


def test_a_refused_device_is_told_so_among_the_names(teacher, url, ann, visitor):
    asking = sit(joker := visitor(), url, "Ann")
    teacher.get(url)
    teacher.press(action="deny")
    assert not is_current(joker, asking)
    assert joker.get(url).said("prompt").endswith("Your teacher said no. Press your own name.")
    assert not teacher.get(url).find("button", value="deny")
    assert ann.get(url).status == "playing"
    assert sit(joker, url, "Ben").said("me").endswith("Ben")
    assert joker.press(action="not-me").said("prompt") == "Press your name."


def test_a_second_name_pressed_on_an_old_page_is_ignored(teacher, url, visitor):
    names = (tablet := visitor()).get(url)
    tablet.press(names, pupil=0)
    assert tablet.press(names, pupil=1).said("me").endswith("Ann")
    assert "Not joined" in desk(teacher, url, 1)


def test_a_lesson_lapses_two_hours_after_its_last_press(teacher, url, ann, visitor, clock):
    clock.now += 7100
    ann.press(action="roll")
    clock.now += 7100
    assert visitor().get(url).find(id="names")
    clock.now += 101
    assert ann.press(box=1).said("headline") == "The lesson has ended"
    assert teacher.get(url).find("button", name="lesson")


def test_an_old_page_cannot_end_a_later_lesson(teacher, url):
    old = teacher.get(url)
    start(teacher, url, "adding")
    assert teacher.press(old, action="finish").find(id="finish")


# Playing


def test_a_game_cannot_be_thrown_away_and_a_double_tap_begins_only_one(url, ann, luck):
    version = ann.press(action="roll").version
    assert post(ann, url, action="new", version=version).message == "Finish this game first."
    while ann.page.status == "playing":
        do_sum(ann)
    over = ann.page
    assert ann.press(over, action="new").version == ann.press(over, action="new").version


@pytest.mark.parametrize(
    "fields",
    [{}, {"box": "x"}, {"box": 99}, {"square": 1}, {"pupil": 99}, {"pupil": "9" * 30}]
    + [{"action": action} for action in ("hint", "undo", "finish", "delete", "renew", "grant")]
    + [{"lesson": "adding"}, {"level": "0 adding"}],
)
def test_no_other_press_of_a_pupils_changes_anything(teacher, url, ann, fields):
    screen, version = teacher.get(url), ann.page.version
    assert post(ann, url, version=version, **fields).version == version
    assert is_current(teacher, screen)


def test_a_pupil_hears_nothing_of_a_classmate_but_the_teacher_does(teacher, url, ann, visitor):
    board, screen = ann.page, teacher.get(url)
    sit(ben := visitor(), url, "Ben")
    do_sum(ben)
    assert is_current(ann, board)
    assert not is_current(teacher, screen)
    assert "Ben" not in ann.get(url).text


@pytest.mark.parametrize(
    "path",
    [
        "wall",
        "report",
        "results.csv",
        "results.xlsx",
        "pupils.csv",
        "pupils/0",
        "pupils/0/lessons/1",
    ],
)
def test_only_the_teacher_opens_a_page_with_figures(teacher, url, ann, path):
    assert ann.get(f"{url}/{path}").code == 403
    with teacher.client.get(f"{url}/{path}") as response:
        assert response.status_code == 200


def test_a_pupil_cannot_remove_a_classmate(teacher, url, ann):
    assert post(ann, f"{url}/pupils/1", action="remove").code == 403


def test_a_lessons_games_are_no_tables_and_no_progress(url, ann, luck, store):
    lose_at_once(ann, luck)
    assert ann.get(url.replace("/c/", "/t/")).code == 404
    assert rows_in(store.database, schema.tables) == 0
    assert rows_in(store.database, schema.progress) == 0


def test_a_restart_in_mid_lesson_loses_nothing(teacher, url, ann, make_app):
    do_sum(ann, wrong_first=True)
    before = ann.press(box=ann.page.numbers("open")[0])
    restarted = make_app()
    ann.client.application = teacher.client.application = restarted
    assert is_current(ann, before)
    assert (
        "flipped"
        in ann.get(url).find("button", name="box", value=before.numbers("open")[0])["class"]
    )
    assert "0 of 1" in desk(teacher, url)


def test_at_the_easier_level_a_refused_flip_counts_and_a_dead_end_does_not(teacher, visitor, luck):
    url = make_class(teacher, lesson="adding")
    sit(ann := visitor(), url, "Ann")
    luck.will_roll(2, 2, 1, 1, 1, 1)
    do_sum(ann, wrong_first=True)
    do_sum(ann)
    assert "1 of 2" in desk(teacher, url)
    assert ann.press(action="roll").status == "over"
    (row,) = results(teacher, url)
    assert (row["sums"], row["right_first_time"], row["totals_missed"]) == ("2", "1", "4")


def test_the_robots_get_harder_with_each_win_and_a_hint_breaks_a_run(teacher, visitor):
    url = make_class(teacher, lesson="pontoon")
    sit(ann := visitor(), url, "Ann")
    assert sorted(ann.page.numbers("values")) == sorted([1, 2, 3, 4, 5] * 5)
    assert not ann.get(f"{url}?hint=1").find(**{"class": "hinted"})
    play_pontoon(ann, well=False)
    for _ in range(4):
        play_pontoon(ann)
    ann.press(action="new")
    assert ann.press(action="hint").message.startswith("Take a")
    for _ in range(3):
        play_pontoon(ann)
    assert "Has it" not in desk(teacher, url)
    play_pontoon(ann)
    assert "Has it" in desk(teacher, url)
    robots = [row["computer"] for row in results(teacher, url)]
    assert robots == ["easy", "easy", "medium", *["perfect"] * 6]


def test_pontoons_rules_are_the_teachers(teacher, visitor):
    url = make_class(teacher)
    assert "at most 24" in start(teacher, url, "pontoon", limit=50, highest=2).said("errors")
    start(teacher, url, "pontoon", limit=20, highest=3)
    page = sit(visitor(), url, "Ann")
    assert page.state("limit") == "20"
    assert page.state("total") != "0", "the second player wins this game, so the robot has begun"


# What the teacher sees


def test_her_screen_shows_who_is_quiet_needs_help_and_has_it(teacher, url, ann, visitor, clock):
    sit(ben := visitor(), url, "Ben")
    for _ in range(40):
        do_sum(ann, wrong_first=True)
        do_sum(ben)
    screen = teacher.get(url)
    clock.now += 121
    assert not is_current(teacher, screen)
    do_sum(ben)
    assert desk(teacher, url, 0).startswith("0 of 40 right")
    assert desk(teacher, url, 0).endswith("Needs help Quiet")
    assert desk(teacher, url, 1).endswith("that needed adding Has it")
    assert desk(teacher, url, 2).endswith("Not joined")


def test_three_wrong_tries_at_one_roll_mark_a_pupil_as_stuck(teacher, url, ann, luck):
    luck.will_roll(1, 2)
    ann.press(action="roll")
    for _ in range(2):
        ann.press(action="stuck")
    assert desk(teacher, url).endswith("0 of 1 right")
    ann.press(action="stuck")
    assert desk(teacher, url).endswith("0 of 1 right Stuck: 3 tries")
    assert teacher.page.said("stuck-now") == "Stuck on one sum now: Ann."
    do_sum(ann)
    assert "Stuck" not in desk(teacher, url)


def test_at_the_easier_level_a_pupil_is_stuck_until_the_boxes_are_right(teacher, visitor, luck):
    url = make_class(teacher, lesson="adding")
    sit(ann := visitor(), url, "Ann")
    luck.will_roll(1, 2)
    ann.press(action="roll")
    for _ in range(12):
        ann.press(box=9)
    assert desk(teacher, url).endswith("Stuck: 12 tries")
    ann.press(box=3)
    assert "Stuck" not in desk(teacher, url)


def test_a_request_to_move_a_name_has_the_pupils_picture(teacher, url, ann, visitor):
    number = sit(visitor(), url, "Ann").said("request-number")
    assert teacher.get(url).find(id=f"request-{number}").find(role="img")["aria-label"] == "cat"


def test_the_wall_folds_away_the_way_to_join_for_an_hour_after_a_lesson(teacher, url, clock):
    teacher.press(action="finish")
    assert teacher.get(f"{url}/wall").find(id="next-time").find(id="invite")
    clock.now += 3601
    assert teacher.get(f"{url}/wall").said("headline") == "Get ready"


def test_a_win_at_pontoon_is_praised(teacher, visitor):
    sit(ann := visitor(), make_class(teacher, lesson="pontoon"), "Ann")
    assert "Well done" not in play_pontoon(ann, well=False).said("prompt")
    assert play_pontoon(ann).said("prompt") == "Well done! You made the robot go over 21."


def test_the_wall_has_boards_but_no_name_or_score(teacher, url, ann, luck):
    lose_at_once(ann, luck)
    wall = teacher.get(f"{url}/wall")
    assert len(wall.find(id="finals").all("li")) == 1
    assert "Together we have done 2 sums." in wall.said("together")
    assert "Ann" not in wall.text
    assert "43" not in wall.said("boards")


def test_an_unfinished_game_has_no_score_but_its_sums_count(teacher, url, ann):
    do_sum(ann)
    teacher.press(action="finish")
    assert results(teacher, url) == []
    assert "1 of 1 sum was right" in teacher.get(f"{url}/pupils/0/lessons/1").said("games")


def test_the_results_have_a_row_for_each_finished_game(teacher, url, ann, luck, clock):
    lose_at_once(ann, luck)
    luck.will_roll(*(face for dice, _ in CLEAN_SWEEP for face in dice))
    ann.press(action="new")
    ann.press(action="roll")
    for _, boxes in CLEAN_SWEEP:
        for box in boxes:
            ann.press(box=box)
        ann.press(action="roll")
    today = str(date.fromtimestamp(clock.now))
    assert [list(row.items())[:5] for row in results(teacher, url)] == [
        [("date", today), ("lesson", "sums"), ("player", "Ann"), ("score", score), ("won", won)]
        for score, won in (("43", "0"), ("0", "1"))
    ]


# Children's data


@pytest.fixture
def played(make_app, either_database, luck):
    """A teacher, her class's address and its database, once Ann and Ben have each played."""
    app = make_app(database_url=either_database)
    url = make_class(teacher := InProcess(app), lesson="sums")
    for name in "Ann", "Ben":
        sit(pupil := InProcess(app), url, name)
        lose_at_once(pupil, luck)
    sit(InProcess(app), url, "Ann")
    return teacher, url, app.extensions["parlour.service"].store.database


def test_removing_a_pupil_deletes_all_that_is_theirs(played):
    teacher, url, database = played
    teacher.get(f"{url}/pupils/0")
    teacher.press(action="remove")
    for table in schema.desks, schema.desk_games, schema.name_requests:
        assert not database.read(select(table).where(table.c.pupil == 0), {})
    assert "Ann" not in database.read(select(schema.classes.c.state), {})[0].state
    assert [row["player"] for row in results(teacher, url)] == ["Ben"]


def test_deleting_the_class_leaves_nothing(played):
    teacher, url, database = played
    teacher.get(url)
    teacher.press(action="delete")
    assert [t.name for t in schema.metadata.sorted_tables if rows_in(database, t)] == [
        "facts",
        "news",
    ]
    assert teacher.get(url).code == 404


def test_a_copy_takes_classes_along(played, make_app, tmp_path):
    teacher, url, database = played
    before = results(teacher, url)
    copying.copy(database, copy := Database(tmp_path / "copy.sqlite3"))
    copy.close()
    teacher.client.application = make_app(database_url=f"sqlite:///{tmp_path / 'copy.sqlite3'}")
    assert results(teacher, url) == before


def test_prune_keeps_a_class_that_only_its_pupils_have_used_lately(played, clock):
    teacher, url, database = played
    started = database.read(select(schema.classes.c.changed_at), {})[0][0]
    assert pruning.prune(database, started + 0.0001, True).classes == 0
    assert pruning.count(database, clock(), True).classes == 1
    assert teacher.get(url).code == 200
    assert pruning.prune(database, clock(), True).classes == 1
    assert rows_in(database, schema.desk_games) == 0


def test_of_many_devices_that_press_one_name_together_only_one_gets_it(played):
    teacher, url, _ = played
    devices = [InProcess(teacher.client.application) for _ in range(6)]
    for device in devices:
        device.get(url)
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda device: device.press(pupil=2), devices))
    assert sum(bool(page.find(id="board")) for page in pages) == 1
    assert sum(bool(page.find(id="asking")) for page in pages) == 5


def test_the_commands_copy_and_prune_count_classes(teacher, url, tmp_path, monkeypatch, clock):
    def run(*arguments):
        return CliRunner().invoke(*arguments).output

    monkeypatch.setenv("PARLOUR_DATA_DIR", str(tmp_path / "data"))
    assert "and 1 class, from" in run(upkeep.copy, [str(tmp_path / "copy.sqlite3")])
    monkeypatch.setattr(upkeep, "time", SimpleNamespace(time=clock))
    clock.now += 364 * DAY
    assert "class" not in run(upkeep.prune, ["--classes"]).partition("from")[0]
    clock.now += 2 * DAY
    assert "class" not in run(upkeep.prune, ["--days", "30"]).partition("from")[0]
    assert teacher.get(url).code == 200
    assert "and 1 class, from" in run(upkeep.prune, ["--classes"])
    assert teacher.get(url).code == 404
