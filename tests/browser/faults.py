"""Finding what is wrong with the page that a browser shows."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.tour import NAMES
from tests.support.chromium import LAPTOP, PHONE, PROJECTOR
from tests.support.made_up import english_in

AXE = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
UNFOLD = "document.querySelectorAll('main details').forEach((details) => (details.open = true))"
AXE_SOURCE = Axe().axe_script
CRAMPED = ({"width": 320, "height": 568}, {"width": 640, "height": 360})
"""A small phone, and a laptop at 200% zoom. On these, a board may scroll down."""
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
TABLET, TABLET_ON_ITS_SIDE = {"width": 768, "height": 1024}, {"width": 1024, "height": 768}
ROOMY = (PHONE_ON_ITS_SIDE, TABLET, TABLET_ON_ITS_SIDE, LAPTOP, PROJECTOR, PHONE)
ESSENTIALS = (
    "#headline, #meter, [name=square], [name=box], #felt, #roll, #roll-one, #stuck,"
    "#new.button--main"
)
MEASURE = """(essentials) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ids = (selector, test) =>
    all(selector).filter((each) => test(each.getBoundingClientRect())).map((each) => each.id);
  const isBelow = (box) => box.bottom > innerHeight;
  const isSmall = (box) => Math.min(box.width, box.height) < 44;
  const isCut = (name) =>
    name.scrollWidth > name.clientWidth + 1 ||
    name.getBoundingClientRect().right > name.closest("li, th").getBoundingClientRect().right;
  const names = all(":is(#finals, #sheet, #players):not(.unseen) bdi");
  const share = (sum, part) => {
    const { width, height } = part.getBoundingClientRect();
    return sum + (width * height) / (innerWidth * innerHeight);
  };
  return {
    // With a score sheet or a list beside it, the game has to share the screen.
    filled: all(".board:not(.board--aside) :is(#grid, #meter, #box)").reduce(share, 0),
    gridWidth: all(".board #grid")[0]?.offsetWidth,
    scrollsSideways: document.documentElement.scrollWidth > innerWidth,
    small: ids("#moves [name=square], #moves [name=box]", isSmall),
    cutNames: names.filter(isCut).map((name) => name.textContent),
    isPlaying: all("#moves .wood").length > 0 && all(".join--first").length === 0,
    essentialsBelow: ids(essentials, isBelow),
    reviewBelow: ids(".review #steps, .review #message", isBelow),
  };
}"""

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


def wait_for_styles(device):
    """A page that changes in place fetches any new style sheet afterward."""
    sheets = "document.querySelectorAll('link[rel=stylesheet]')"
    device.page.wait_for_function(f"() => [...{sheets}].every((link) => link.sheet)")


def boxes(device, selector):
    measure = "all => all.map((e) => ({id: e.id, ...e.getBoundingClientRect().toJSON()}))"
    return device[selector].evaluate_all(measure)


def fit_faults(screen):
    """What does not fit, on each size of screen."""
    for viewport in (*CRAMPED, *ROOMY):
        screen.page.set_viewport_size(viewport)
        found = screen.page.evaluate(MEASURE, ESSENTIALS)
        faults = [f"{name} is small" for name in found["small"]]
        faults += [f"the name {name} is cut" for name in found["cutNames"]]
        if found["scrollsSideways"]:
            faults.append("it scrolls sideways")
        if found["isPlaying"] and viewport not in CRAMPED:
            faults += [f"{name} is off the screen" for name in found["essentialsBelow"]]
        if 0 < found["filled"] < (0.35 if min(viewport.values()) < 600 else 0.5):
            faults.append(f"the game has only {found['filled']:.0%} of the screen")
        if viewport == TABLET_ON_ITS_SIDE and (found["gridWidth"] or 600) < 600:
            faults.append(f"the grid is only {found['gridWidth']} px wide")
        if viewport in (LAPTOP, PROJECTOR):
            faults += [f"{name} is off the screen" for name in found["reviewBelow"]]
        yield from (f"at {viewport['width']} px, {fault}" for fault in faults)


def axe_faults(screen):
    """What axe finds with every fold open: light on a phone, and dark on a laptop."""
    screen.page.evaluate(UNFOLD)
    screen.page.evaluate(AXE_SOURCE)
    for scheme, viewport in (("dark", LAPTOP), ("light", PHONE)):
        screen.page.emulate_media(color_scheme=scheme)
        screen.page.set_viewport_size(viewport)
        run = "async (options) => (await axe.run(options)).violations"
        for violation in screen.page.evaluate(run, AXE):
            for node in violation["nodes"][:3]:
                yield f"{scheme}, {violation['id']}: {node['html']}"


def language_faults(phone):
    """What is still English, or does not fit, in the made-up language."""
    found = phone.page.evaluate(MEASURE, ESSENTIALS)
    if found["isPlaying"]:
        yield from (f"{name} is off the screen" for name in found["essentialsBelow"])
    yield from (f"“{text}” is English" for text in english_in(phone.shown, NAMES))
    phone.page.evaluate(UNFOLD)
    phone[".menu"].evaluate_all("(menus) => menus.forEach((menu) => (menu.open = true))")
    yield from phone.page.evaluate(SPILT_TEXT)
    if phone.page.evaluate(MEASURE, ESSENTIALS)["scrollsSideways"]:
        yield "it scrolls sideways"
    phone[".menu"].evaluate_all("(menus) => menus.forEach((menu) => (menu.open = false))")
