"""Retries, My mistakes, the player's own calendar, and the board that puzzles are played on."""

from datetime import date

import pytest

from app.coach.model import mistakes
from app.coach.model.mistakes import MOST_KEPT, KeptMistake, Misplay
from app.coach.model.puzzles import LEVELS, Answers
from tests.coach.test_progress import CARELESS, again, play
from tests.coach.test_puzzles import DAY, TO_BEAT_4, answer, do_the_daily, go_on, shown

pytestmark = pytest.mark.slow
HOUR = 60 * 60


def marked(page, style):
    return [int(b["value"]) for b in page.all("button", name="box") if style in b["class"].split()]


def slip(host, luck):
    host.set_up("shut-the-box", "Ada")
    play(host, luck, CARELESS)


def retry(host, game=1):
    return host.get(host.get(f"{host.table}/games/{game}").find(id="verdicts").all("a")[-1]["href"])


def test_boxes_are_flipped_and_checked_and_the_answer_is_shown_on_them(host):
    host.get(TO_BEAT_4)
    assert marked(host.press(box=8), "flipped") == [8]
    assert "more than 11" in host.press(box=6).said("prompt")
    assert "result" not in shown(host.press(action="check"))
    host.press(box=3)
    page = host.press(action="check")
    assert shown(page)["result"] == "wrong"
    assert marked(page, "flipped") == [3, 8]
    assert marked(page, "hinted") == [5, 6]


def test_a_retry_is_fresh_each_time_and_changes_no_progress(host, luck):
    slip(host, luck)
    for _ in range(3):
        assert "result" not in shown(retry(host))
        host.press(answer=9)
    assert "Puzzles, level 1" in host.get("/better").said("shut-the-box")
    assert host.page.find(id="solved") is None


def test_a_retry_compares_with_the_move_played_and_leads_back_to_it(host, luck):
    slip(host, luck)
    assert "Shut 4, 3 and 2" in retry(host).said("note")
    assert "if you shut 4, 3 and 2" in host.press(answer=9).said("reason")
    assert "Shutting 4, 3 and 2 instead of 9" in go_on(host).message


def test_a_costly_move_comes_back_after_a_day_then_three_then_a_week(host, luck, clock):
    slip(host, luck)
    for wait in (1, 3, 7):
        clock.now += (wait - 1) * DAY
        assert "comes back in 1 day" in host.get("/better").said("mistakes")
        clock.now += DAY
        assert shown(host.get("/mistakes"))["roll"] == "9"
        host.press(answer=9)
    assert "learnt" in host.page.said("note")
    clock.now += 30 * DAY
    assert host.get("/mistakes").url.endswith("/better")


def test_a_missed_puzzle_comes_back_and_a_second_miss_starts_it_again(host, clock):
    host.get(TO_BEAT_4)
    answer(host, right=False)
    clock.now += DAY
    host.get("/mistakes")
    assert "in 3 days" in answer(host).said("note")
    clock.now += 3 * DAY
    asked = host.get("/mistakes")
    assert "in 1 day" in answer(host, right=False).said("note")
    assert "in 1 day" in host.press(answer="6 5", on=asked).said("note")


def test_get_better_says_how_many_mistakes_are_kept_and_when_they_come_back(host, clock):
    for puzzle in (TO_BEAT_4, "/puzzles?game=shut-the-box&open=1,2,3,4,5,6,7,8,9&roll=9"):
        host.get(puzzle)
        answer(host, right=False)
    said = host.get("/better").said("mistakes")
    assert "2 are kept for you to try again. They come back in 1 day." in said
    clock.now += DAY
    host.get("/mistakes")
    answer(host)
    said = host.get("/better").said("mistakes")
    assert "1 is ready to try again. 1 more is kept for later. It comes back in 3 days." in said
    host.get("/mistakes")
    answer(host, right=False)
    assert "The first comes back in 1 day." in host.get("/better").said("mistakes")


def test_my_mistakes_are_bounded_and_keep_those_being_learnt():
    kept = mistakes.with_answer({"first": KeptMistake("1", 1)}, "first", "2", True, 1)
    kept = mistakes.with_misplays(kept, [Misplay(1, str(nth), "1") for nth in range(MOST_KEPT + 9)])
    assert list(kept) == ["first", *map(str, range(10, MOST_KEPT + 9))]


def test_get_better_charts_costly_moves_and_links_to_reviews(host, luck):
    slip(host, luck)
    again(host)
    play(host, luck, [((1, 1), [2]), ((1, 1), [])])
    page = host.get("/better")
    assert [cell.text for cell in page.find("figure").all("td")] == ["1", "0"]
    latest, _earlier = page.find(id="recent").all("a")
    assert "You scored 43." in latest.text
    assert host.get(latest["href"]).find("h1").text == "Review of game 2"


@pytest.mark.parametrize(
    ("zone", "hours_later", "day"),
    [("-480", 23, 15), ("-480", 24, 16), ("660", 4, 15), ("660", 5, 16)],
)
def test_the_day_turns_at_the_players_midnight(host, clock, zone, hours_later, day):
    clock.now += hours_later * HOUR  # from 08:00 UTC
    host.client.set_cookie("parlour-zone", zone)
    assert shown(host.get("/daily"))["day"] == f"2027-01-{day}"


def finish(answers, day, today):
    for level in LEVELS:
        answers = answers.with_daily_answer(day, level, "1", True, today)
    return answers


@pytest.mark.parametrize(
    ("finished", "streak"),
    [
        ([(1, 1), (2, 3), (3, 3)], 3),
        ([(1, 1), (3, 3), (2, 3)], 3),
        ([(1, 1), (2, 4), (3, 4), (4, 4)], 2),
        ([(2, 2), (3, 2), (1, 2)], 3),
    ],
    ids=["a day late", "out of order", "two days late", "after flying east to west"],
)
def test_a_set_counts_on_its_own_day_or_the_next(finished, streak):
    answers = Answers()
    for day, today in finished:
        answers = finish(answers, day, today)
    assert answers.streak(finished[-1][1]) == streak


def test_a_streak_and_a_half_done_day_stored_by_format_2_carry_on():
    day = date(2027, 1, 15).toordinal()
    answers = Answers.from_json(day=day, daily={"1": ["4", False]}, run=9, run_day=day - 1)
    after = finish(answers, day, day + 1)
    assert after.streak(day + 1) == 10
    assert after.on_day(day)[1].answer == "4"


def test_a_missed_day_is_offered_while_it_can_still_save_the_streak(host, clock):
    do_the_daily(host)
    clock.now += 2 * DAY
    assert (
        shown(host.get(host.get("/better").find(id="keep-streak")["href"]))["day"] == "2027-01-16"
    )


def test_earlier_days_are_kept():
    answers = finish(Answers(), 100, 100)
    for day in range(1, 60):
        answers = finish(answers, day, 100)
    assert sorted(map(int, answers.days)) == [*range(1, 60), 100]
