"""Back, in a browser that keeps old pages in memory as real ones do."""

import json
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error

from tests.support.classes import make_class
from tests.support.programs import wait_until

NOTE_RETURNS = """addEventListener("pageshow", ({ persisted }) => {
    if (persisted) sessionStorage.cameFromMemory = "yes";
})"""


class Tab:
    """Playwright's locators lose track of a page that comes back from memory, so this uses none."""

    def __init__(self, device):
        self.device = device
        device.page.add_init_script(NOTE_RETURNS)
        self.page, self._session = device.page, device.context.new_cdp_session(device.page)

    def evaluate(self, expression):
        answer = self._session.send("Runtime.evaluate", {"expression": expression})
        return answer["result"].get("value")

    def evaluate_or_leave(self, expression):
        with suppress(Error):  # which is raised if one page gives way to another just then
            return self.evaluate(expression)

    def until(self, expression):
        wait_until(lambda: self.evaluate_or_leave(expression), expression, seconds=20)

    def shows(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.until(f"document.readyState === 'complete' && !!{element}")
        return element

    def click(self, selector):
        self.evaluate_or_leave(f"{self.shows(selector)}.click()")

    def table(self):
        return self.evaluate(f"{self.shows('[data-stamp]')}.dataset.url")

    def back(self):
        self.evaluate_or_leave("history.back()")


@pytest.fixture
def tab(device, caching_browser, host):
    host.start("shut-the-box")  # so that no later press sets a cookie, which empties the cache
    return Tab(device(browser=caching_browser).take_over(host))


def test_play_on_the_home_page_begins_a_new_game_after_back(tab, host):
    tab.page.goto("/")
    tab.click(".game .button--main")
    host.get(tab.table())
    host.finish()
    tab.back()
    tab.shows(".badge")
    tab.until("document.body.innerText.includes('Finished')")
    assert tab.evaluate("sessionStorage.cameFromMemory") == "yes"
    tab.click(".game .button--main")
    tab.shows("#board[data-status=playing]")


@pytest.mark.parametrize("add_a_seat", [False, True], ids=["as it came", "answer to a POST"])
def test_a_set_up_keeps_its_names_after_back_and_opens_another_table(tab, add_a_seat):
    tab.page.goto("/shut-the-box/setup")
    tab.page.fill("#name-1", "Zoe")
    if add_a_seat:
        tab.click("[value=add]")
        tab.shows("#name-3")
    used = tab.evaluate("document.querySelector('[name=ticket]').value")
    tab.click("button[value=new]")
    first = tab.table()
    tab.back()
    tab.shows(f"[name=ticket]:not([value='{used}'])")
    tab.click("button[value=new]")
    assert tab.table() != first
    assert "Zoe" in tab.evaluate("document.body.innerText")


def test_a_board_is_up_to_date_after_back_and_its_menu_is_closed(tab, host):
    tab.click("#menu > summary")
    tab.click("#rules")
    tab.until("location.pathname.endsWith('/rules')")
    host.move()
    tab.back()
    tab.shows("#board[data-version='2']")
    assert tab.evaluate("byId('menu').open") is False


def test_an_empty_board_shows_the_table_that_was_opened_since(tab, host):
    tab.page.goto("/pontoon")
    tab.click(".brand")
    tab.shows(".game")
    host.start("pontoon")
    tab.back()
    assert tab.table() == host.table
    assert tab.evaluate("sessionStorage.cameFromMemory") == "yes"


def forget_and_go_back(tab, pages):
    tab.page.goto("/devices")
    tab.click("[value=forget]")
    tab.shows(".game")
    tab.evaluate_or_leave(f"history.go(-{pages})")


@pytest.mark.parametrize("is_sent", [False, True], ids=["in the box", "in its preview"])
def test_a_paste_does_not_come_back_once_the_browser_has_forgotten_her(tab, is_sent):
    tab.page.goto("/teach")
    tab.page.fill("#names", "Name\tSEN\nAda Quill\tDyslexia\nBen Roe\t")
    if is_sent:
        tab.click("[value=create]")
        tab.shows("#preview")
    forget_and_go_back(tab, 2)
    tab.until("location.protocol === 'chrome-error:' || location.pathname === '/teach'")
    assert not tab.evaluate_or_leave("document.querySelector('[name=names]')?.value")
    tab.page.reload()  # which sends the form again
    assert tab.evaluate(f"{tab.shows('#names')}.value") == ""


def test_back_does_not_lead_to_the_key_of_a_teachers_link(tab, visitor):
    make_class(teacher := visitor())
    link = urlsplit(teacher.page.find(id="teacher-link")["href"])
    tab.page.goto(f"{link.path}?{link.query}")
    tab.click("[value=accept]")
    tab.shows("#register")
    tab.device.expects_failed_requests = True
    forget_and_go_back(tab, 3)
    tab.shows("#failure")
    assert tab.evaluate("location.pathname + location.search") == link.path
