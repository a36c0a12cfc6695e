"""A browser tells its time zone."""

import pytest
from playwright.sync_api import expect

HOUR = 60 * 60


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
