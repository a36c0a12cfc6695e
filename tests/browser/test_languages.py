"""Choosing a language, and how pages look in one that runs from right to left."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import boxes


def choose(phone, name):
    phone.pause()
    phone["#languages > summary"].click()
    phone.pause()
    phone.page.get_by_role("link", name=name).click()


def reads(phone, code):
    expect(phone["html"]).to_have_attribute("lang", code)


@pytest.mark.parametrize("has_script", [True, False])
def test_going_back_does_not_undo_a_choice(device, has_script):
    phone = device(java_script_enabled=has_script, locale="es")
    phone.page.goto("/?lang=uk" if has_script else "/")
    choose(phone, "Français")
    reads(phone, "fr")
    phone.page.goto("/pontoon/rules")
    choose(phone, "Deutsch")
    reads(phone, "de")
    while phone.page.url != f"{phone.address}/":
        phone.page.go_back()
        reads(phone, "de")


@pytest.mark.parametrize("path", ["/teach", "/shut-the-box/setup", "a table"])
def test_what_was_typed_outlasts_a_change_of_language(phone, host, path):
    phone.page.goto(host.lobby("pontoon").state("url") if path == "a table" else path)
    field = phone["main textarea, main input[name=name]"].first
    field.fill("Zoë")
    if ticks := phone["input[name=practice]"].all():
        ticks[-1].evaluate("(radio) => (radio.checked = true)")
    choose(phone, "Deutsch")
    reads(phone, "de")
    expect(field).to_have_value("Zoë")
    assert not ticks or ticks[-1].is_checked()


def test_a_game_goes_on_in_a_language_chosen_half_way(phone):
    phone.page.goto("/pontoon")
    phone.click("New Game")
    phone.shows(status="playing")
    phone.move()
    total = phone.shown.state("total")
    choose(phone, "Deutsch")
    reads(phone, "de")
    phone.shows(total=total)
    phone.move()
    reads(phone, "de")


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [("pontoon", "square-0", "square-1"), ("shut-the-box", "box-1", "box-2")],
)
def test_in_arabic_a_page_runs_leftward_and_its_board_rightward(
    device, host, luck, kind, first, second
):
    host.start(kind)
    if kind == "shut-the-box":
        luck.will_roll(1, 2)
        host.press(action="roll")
    phone = device(locale="ar").take_over(host)
    brand, globe, one, two = boxes(phone, f".brand, #languages, #{first}, #{second}")
    assert globe["x"] < brand["x"]
    assert one["x"] < two["x"]
    phone[f"#{first}"].press("ArrowRight")
    expect(phone[f"#{second}"]).to_be_focused()
