"""A browser tells its time zone, and dates fit where they are put."""

from itertools import combinations
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.classes import do_sum, make_class, sit, start

HOUR = 60 * 60
BOX = "(element) => element.getBoundingClientRect().toJSON()"
SIDES = ("x", "width"), ("y", "height")


@pytest.fixture
def evening_game(host, clock):
    """At 21:00 on 15 January in Los Angeles, when it is the 16th in UTC."""
    clock.now += 21 * HOUR
    host.set_up("pontoon", "Ann", "Ben")
    host.finish()
    return host.table


def test_someone_who_has_only_opened_a_board_gets_their_own_date(device, host, evening_game):
    phone = device(timezone_id="America/Los_Angeles").take_over(host)
    cookies = {cookie["name"]: cookie["value"] for cookie in phone.context.cookies()}
    assert cookies["parlour-zone-name"] == "America/Los_Angeles"
    assert "15 January 2027" in phone.page.goto(f"{evening_game}/games").text()


def test_past_games_have_the_readers_dates_at_a_first_visit(device, evening_game):
    phone = device(timezone_id="America/Los_Angeles")
    phone.page.goto(f"{evening_game}/games", wait_until="commit")
    expect(phone["main"]).to_contain_text("15 January 2027")


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in SIDES)


def test_eight_lessons_dates_fit_the_chart_on_a_phone_in_every_language(
    phone, host, visitor, clock
):
    clock.now += 248 * 24 * HOUR  # 20 September, a long word in most of them
    url, ann = make_class(host), visitor()
    for _ in range(8):
        start(host, url, "sums")
        sit(ann, url, "Ann")
        do_sum(ann)
        clock.now += 24 * HOUR
    phone.take_over(host)
    months = {"en": "Sep", "es": "sep", "fr": "sep", "de": "Sep", "uk": "вер", "ar": "سبتمبر"}
    for code, month in months.items():
        phone.page.goto(f"{urlsplit(url).path}/report?lang={code}")
        picture = phone["figure > svg"].first
        frame = picture.evaluate(BOX)
        boxes = [tick.evaluate(BOX) for tick in picture.locator("text", has_text=month).all()]
        assert len(boxes) == 8
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), code
        for at, size in SIDES:
            assert max(box[at] + box[size] for box in boxes) <= frame[at] + frame[size], code


def test_the_daily_five_turn_over_on_a_page_that_sleeps_through_midnight(device, clock):
    clock.now += 11 * HOUR  # 19:00 in UTC
    phone = device(timezone_id="UTC")
    phone.context.clock.set_fixed_time(clock.now)
    phone.page.goto("/daily")
    expect(phone["#puzzle"]).to_have_attribute("data-day", "2027-01-15")
    clock.now += 12 * HOUR
    phone.context.clock.set_fixed_time(clock.now)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone["#puzzle"]).to_have_attribute("data-day", "2027-01-16")
