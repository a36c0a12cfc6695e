"""Pages keep up by themselves, with no reload, whatever befalls the browser or the server."""

import pytest
from playwright.sync_api import expect

from app.web.following import holding_of
from tests.support.chromium import LAN_HOST
from tests.support.classes import make_class, sit
from tests.support.programs import wait_until
from tests.support.servers import cold_gunicorn

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def requests_of(page):
    sent = []
    page.on("request", lambda request: "/t/" in request.url and sent.append(request))
    return sent


def holds(page):
    return wait_until(lambda: page.evaluate("question?.isHeld"), "a held question")


def test_a_press_is_one_request_and_so_is_a_move_seen(phone, host, app):
    host.start("pontoon")
    holds(phone.take_over(host).page)
    sent = requests_of(phone.page)
    host.move()
    phone.shows(version=2)
    holds(phone.page)
    wait_until(lambda: holding_of(app).held, "the question, which a press could overtake")
    phone.move()
    phone.move()
    assert [request.method for request in sent] == ["GET", "POST", "POST"]
    host.look()
    host.move()
    phone.shows(version=5)


def test_nine_windows_of_one_browser_all_follow_and_any_can_press(phone, host):
    host.set_up("shut-the-box", "Ann", "Ben")
    windows = [phone.take_over(host).page, *(phone.context.new_page() for _ in range(8))]
    for window in windows[1:]:
        window.goto(host.table)
    windows[-1].locator("#roll").click()
    for window in windows:
        expect(window.locator("#board")).to_have_attribute("data-version", "2")


def test_a_hidden_tab_holds_no_question_and_catches_up_when_it_is_shown(phone, host):
    host.start("pontoon")
    holds(phone.take_over(host).page)
    phone.page.evaluate(HIDE, True)
    assert phone.page.evaluate("question") is None
    host.move()
    phone.page.evaluate(HIDE, False)
    phone.shows(version=2)


def test_a_device_that_wakes_with_a_dead_connection_asks_again_at_once(phone, host):
    host.start("pontoon")
    never_answered = []
    phone.page.route("**/*&on=*", lambda route: never_answered.append(route), times=1)
    holds(phone.take_over(host).page)
    host.move()
    phone.page.evaluate("() => { const real = Date.now; Date.now = () => real() + 600000; }")
    phone.shows(version=2)
    never_answered[0].abort()


def test_a_page_follows_a_server_that_holds_nothing(phone, host, app):
    holding_of(app).stop()
    host.start("pontoon")
    sent = requests_of(phone.take_over(host).page)
    phone.page.wait_for_timeout(1500)
    assert len(sent) <= 3
    host.move()
    phone.shows(version=2)


@pytest.mark.parametrize("restarted", ["gunicorn", "PostgreSQL"])
def test_two_workers_pages_follow_through_a_restart(device, tmp_path, postgres, restarted):
    with cold_gunicorn(tmp_path, workers=2, database_url=postgres.new_database()) as server:
        (host := server.visitor()).start("pontoon")
        address = f"http://{LAN_HOST}:{server.port}"
        screens = player, _watcher = device(address).take_over(host, host.table), device(address)
        screens[1].page.goto(host.table)
        for screen in screens:
            screen.expects_failed_requests = True
            screen.page.evaluate("window.hasNotReloaded = true")
            holds(screen.page)
        if restarted == "gunicorn":
            server.process.terminate()
            assert server.process.wait(9) == 0  # sooner than an idle connection times out
            assert "ERROR" not in server.log
            server.start()
        else:
            postgres.stop()
            postgres.start()
        for version in 2, 3, 4:
            player.move()
            screens[1].shows(version=version)
        assert all(screen.page.evaluate("hasNotReloaded") for screen in screens)
        for screen in screens:
            screen.page.goto("about:blank")


def test_a_press_shows_at_once_in_a_second_window_that_asked_the_same_question(phone, host):
    host.start("pontoon")
    holds(phone.take_over(host).page)
    (second := phone.context.new_page()).goto(host.table)
    holds(second)
    phone.move()
    expect(second.locator("#board")).to_have_attribute("data-version", "2", timeout=10_000)


def test_a_page_follows_after_its_clock_is_put_back(phone, host):
    host.start("pontoon")
    holds(phone.take_over(host).page)
    phone.page.evaluate("() => { const real = Date.now; Date.now = () => real() - 3600000; }")
    for version in 2, 3:
        host.move()
        phone.shows(version=version)


def test_a_form_that_leaves_the_page_is_not_cut_short_by_its_own_news(phone, host):
    make_class(host)
    holds(phone.take_over(host).page)
    phone["#deleting summary"].click()
    phone.click("Yes, delete the class")
    phone.says("main", "The class has been deleted")


def test_the_teachers_screen_keeps_a_refused_form_and_goes_on_following(phone, host, visitor):
    url = make_class(host, lesson="sums")
    phone.expects_failed_requests = True
    phone.take_over(host)["#naming summary"].click()
    phone["#title"].fill("x" * 50)
    phone.click("Rename")
    phone.says("errors", "40")
    sit(visitor(), url, "Ann")
    phone.says("here", "1 of 3")
    phone.says("errors", "40")
    expect(phone["#title"]).to_have_value("x" * 50)
