"""Choosing a language, and how pages look in a long one and in one that runs from right to left."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import ESSENTIALS, MEASURE, UNFOLD, boxes
from tests.browser.tour import NAMES, PARTS, tour
from tests.support import made_up
from tests.support.made_up import english_in

# Text that sticks out of the screen or of its button, or that something cuts off. What is in a box
# that scrolls can still be read, and a person's long name may be cut short.
SPILT_TEXT = """() => {
  const spilt = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!/\\p{L}/u.test(text.data)) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".unseen, .brand, [translate=no]")) continue;
    const range = document.createRange();
    range.selectNode(text);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    // A font is taller than its letters.
    const spare = parseFloat(getComputedStyle(parent).fontSize) / 3;
    for (let box = parent; box && height; box = box.parentElement) {
      const { overflowX, display } = getComputedStyle(box);
      if (["auto", "scroll"].includes(overflowX)) break;
      const cuts = overflowX !== "visible";
      const hasEdge = cuts || box.matches("html, button, .button, .card, .felt, li");
      if (!hasEdge || display === "contents") continue;
      const edge = box.getBoundingClientRect();
      const isTooWide = left < edge.left - 1 || right > edge.right + 1;
      const isTooTall = cuts && (top < edge.top - spare || bottom > edge.bottom + spare);
      if (isTooWide || isTooTall) {
        spilt.push(`“${text.data.trim()}” spills from ${box.localName}.${box.className}`);
        break;
      }
    }
  }
  return spilt;
}"""


def faults_on(phone):
    found = phone.page.evaluate(MEASURE, ESSENTIALS)
    if found["isPlaying"]:
        yield from (f"{name} is off the screen" for name in found["essentialsBelow"])
    yield from (f"“{text}” is English" for text in english_in(phone.shown, NAMES))
    phone.page.evaluate(UNFOLD)
    for menu in phone[".menu"].all():
        menu.evaluate("(menu) => (menu.open = true)")
    yield from phone.page.evaluate(SPILT_TEXT)
    if phone.page.evaluate(MEASURE, ESSENTIALS)["scrollsSideways"]:
        yield "it scrolls sideways"


@pytest.fixture
def long_phone(device, made_up_language):
    return device(locale=made_up.CODE, reduced_motion="reduce")


@pytest.mark.slow
@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__.strip("_"))
def test_the_tour_in_a_long_language_has_no_english_and_fits_a_phone(app, long_phone, part):
    stops = tour(part, app, long_phone)
    faults = [f"{stop}: {fault}" for stop in stops for fault in faults_on(long_phone)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        ("e.textContent = 'Hello'", "is English"),
        ("e.ariaLabel = 'Hello'", "is English"),
        ("document.title = 'Hello'", "is English"),
        ("e.closest('#board').dataset.news = 'Hello'", "is English"),
        ("e.style.cssText = 'white-space: nowrap; font-size: 3em'", "spills from"),
        ("e.style.cssText = 'height: 5px; overflow: hidden'", "spills from"),
    ],
)
def test_those_faults_would_be_found(long_phone, spoil, fault):
    long_phone.page.goto("/pontoon")
    assert list(faults_on(long_phone)) == []
    long_phone["#prompt"].evaluate(f"(e) => {{ {spoil} }}")
    assert fault in " ".join(faults_on(long_phone))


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
