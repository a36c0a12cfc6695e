"""Sound, the clipboard, remembered choices, and a screen that stays awake."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAN_HOST
from tests.support.luck import FIVE_OF_EACH

LISTEN = """
window.tones = window.buzzes = 0;
const make = AudioContext.prototype.createOscillator;
AudioContext.prototype.createOscillator = function () {
  window.speaker = this;
  if (this.state === "running") tones++;
  return make.call(this);
};
navigator.vibrate = () => buzzes++;
"""


@pytest.fixture
def listener(phone):
    phone.page.add_init_script(LISTEN)
    return phone


def hears(device):
    """Wait for a note that can be heard, and start counting again."""
    device.page.wait_for_function("() => tones > 0", timeout=5000)
    device.page.evaluate("tones = 0")


@pytest.fixture
def localhost(device, site):
    """Where browsers offer the clipboard and wake locks."""
    return device(
        site.replace(LAN_HOST, "localhost"), permissions=["clipboard-read", "clipboard-write"]
    )


def test_sound_is_off_until_asked_for_and_then_outlasts_a_reload(listener, host):
    host.start("pontoon")
    listener.take_over(host).move()
    assert listener.page.evaluate("tones") == 0
    listener.click("Sound")
    hears(listener)
    listener.page.reload()
    expect(listener["#sound"]).to_have_attribute("aria-pressed", "true")
    listener.move()
    hears(listener)


def test_a_waiting_player_who_reloads_is_still_called(listener, host, visitor, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.start("pontoon")
    host.press(action="invite")
    (guest := visitor()).join(host.table, "Gus")
    listener.take_over(host).move()
    listener.click("Sound")
    listener.page.reload()
    listener.says("headline", "Gus")
    guest.forge(host.table, square=0)
    listener.says("headline", "Your turn")
    hears(listener)
    assert listener.page.evaluate("buzzes") == 1


def test_sound_comes_back_after_a_phone_call(listener, host):
    host.start("pontoon")
    listener.take_over(host).click("Sound")
    hears(listener)
    listener.page.evaluate(
        """() => {
            Object.defineProperty(speaker, "state", { value: "interrupted" });
            speaker.resume = () => new Promise(() => {});
        }"""
    )
    listener.move()
    hears(listener)


def test_the_screen_stays_awake(localhost, host):
    localhost.page.add_init_script(
        "window.locks = []; navigator.wakeLock.request = async (what) => (locks.push(what), {})"
    )
    host.start("pontoon")
    localhost.take_over(host)
    assert localhost.page.evaluate("locks") == ["screen"]
    localhost.move()
    assert localhost.page.evaluate("locks") == ["screen"]


def test_a_wake_lock_that_needs_a_press_is_asked_for_with_one(localhost, host):
    localhost.page.add_init_script(
        """navigator.wakeLock.request = async () => {
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            return (window.lock = {});
        }"""
    )
    host.start("pontoon")
    localhost.take_over(host).move()
    assert localhost.page.evaluate("window.lock") == {}


def test_the_link_can_be_copied_where_there_is_a_clipboard(localhost, phone, host):
    host.lobby("pontoon")
    localhost.take_over(host).click("Copy")
    localhost.says("announcer", "Copied")
    copied = localhost.page.evaluate("navigator.clipboard.readText()")
    assert copied == localhost.address + host.table
    expect(phone.take_over(host)["[data-copy]"]).to_be_hidden()


def test_a_refused_copy_says_so_and_selects_the_link(localhost, host):
    localhost.page.clock.install()
    localhost.page.add_init_script(
        "navigator.clipboard.writeText = () => Promise.reject(new Error('Not allowed'))"
    )
    host.lobby("pontoon")
    localhost.take_over(host).click("Copy")
    localhost.says("invite", "Copy the selected text")
    selected = localhost.page.evaluate("String(getSelection())")
    assert selected == localhost.address + host.table
    localhost.page.clock.fast_forward(5000)
    expect(localhost["[data-copy]"]).to_have_text("Copy")


def test_the_choice_to_skip_playback_can_leave_the_menu_and_return(phone, host):
    host.set_up("pontoon", "Ann", ("", "easy"))
    phone.take_over(host).from_menu("Computers play at once")
    phone.page.keyboard.press("Escape")
    phone.page.add_init_script(
        """document.addEventListener("readystatechange", () =>
            document.getElementById("instant").closest("label").remove(), { once: true })"""
    )
    phone.page.reload()
    expect(phone["#instant"]).to_have_count(0)
    phone["#assist"].click()  # which brings the whole page again
    expect(phone["#instant"]).to_be_checked()
