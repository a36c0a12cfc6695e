"""A short game of each kind, with the script, in the two engines that are not Chromium's."""

from urllib.parse import urlsplit

import pytest

from tests.support.chromium import FORGET_LAST_PRESS, SIGNS_OF_A_PRESS
from tests.support.luck import ALL_FIVES
from tests.support.other_browsers import firefox, webkit
from tests.support.pages import Page
from tests.support.programs import wait_until


@pytest.fixture(scope="module", params=[firefox, webkit])
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as running:
        yield running


def shown(browser):
    return Page("", 200, {}, browser.evaluate("document.documentElement.outerHTML"))


def press(browser, name, value):
    browser.evaluate(FORGET_LAST_PRESS)
    browser.click(f"button[name={name}][value='{value}']:not([aria-disabled=true])")


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_a_game_is_played_without_reloading_the_page(other, site, luck, kind):
    if kind == "pontoon":
        luck.will_deal(ALL_FIVES)
    else:
        luck.will_roll(1, 1, 1, 1, 1, 1, 1, 1)  # each of two players shuts the 2, and is stuck

    other.go(f"http://127.0.0.1:{urlsplit(site).port}/{kind}")
    press(other, "action", "new")
    playing = (
        "document.readyState == 'complete' && !!document.querySelector('[data-status=playing]')"
    )
    wait_until(lambda: other.evaluate(playing), "the game to begin")
    other.evaluate("window.sameDocument = true")

    while (page := shown(other)).status == "playing":
        press(other, *page.next_move().popitem())
        wait_until(lambda: shown(other).version > page.version, "the press to count")
        assert other.evaluate(f"({SIGNS_OF_A_PRESS})().join()") == ""
    assert page.numbers("winners")
    assert other.evaluate("window.sameDocument") is True
