"""The system's Chromium, driven by Playwright, and an app for it to visit."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright
from werkzeug import Response
from werkzeug.serving import WSGIRequestHandler, make_server

from app.web.following import holding_of
from tests.support.pages import Page
from tests.support.programs import require

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 720}
PROJECTOR = {"width": 1920, "height": 1080}

LAN_HOST = "parlour.test"
"""Leads to loopback, but is as insecure in the browser's eyes as an address on a LAN."""

FULL_CHROMIUM = "chromium chromium-browser google-chrome"

_FEATURES_OFF = (
    # Each of our tabs has a context of its own, so a process kept ready for it would be wasted.
    "SpareRendererForSitePerProcess,"
    # Chromium's own toolbar is made of web pages, which cost more to load than ours do.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"
    # It reads only the last such list, so this one repeats Playwright's.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,"
    "PreconnectToSearch"
)

FORGET_LAST_PRESS = """(() => {
  if (typeof lastPress === "object") lastPress = {};
  document.getAnimations().find((each) => each.animationName === "guard")?.finish();
})()"""
"""Ends the wait in which a press counts as half of a double tap, with or without the script."""

SIGNS_OF_A_PRESS = """() => {
  // What a property will be once any transition has run.
  const settled = (element, property) =>
    element.getAnimations().find((each) => each.transitionProperty === property)
      ?.effect.getKeyframes().pop()[property] ?? getComputedStyle(element)[property];
  const signs = [];
  const note = (element, sign) =>
    signs.push(`${element.localName} in #${element.closest("[id]")?.id} is ${sign}`);
  const all = (selector) => document.querySelectorAll(selector);

  for (const { effect, playState } of document.getAnimations()) {
    const endless = effect.getTiming().iterations === Infinity;
    if (endless && playState === "running") note(effect.target, "spinning");
  }
  for (const element of all("body *")) {
    const { opacity } = getComputedStyle(element);
    if (opacity > 0 && opacity < 1) note(element, "faded");
  }
  for (const square of all("[name=square]:not(.taken, :active)")) {
    if (!["none", "1"].includes(settled(square, "scale"))) note(square, "pushed in");
  }
  for (const tile of all("[name=box]:not(.shut) > span")) {
    const isDown = !/^(none|rotateX\\(0deg\\))$/.test(settled(tile, "transform"));
    if (isDown !== tile.parentElement.matches(".flipped")) note(tile, "the wrong way up");
  }
  for (const element of all("[data-pressed], [data-rolling]")) note(element, "marked");
  return signs;
}"""
"""A function that lists whatever on the screen looks as if it were waiting for an answer."""

_WATCH_PRESSES = """(() => {
  const signsOfAPress = SIGNS_OF_A_PRESS;
  const later = setTimeout.bind(window);  // before a test replaces the clock
  let unanswered = 0;
  const check = () => {
    const signs = unanswered ? [] : signsOfAPress();
    if (signs.length) console.error(`A press has outlived its answer: ${signs.join(", ")}`);
  };
  const counted = (promise) => {
    unanswered++;
    return promise.finally(() => { unanswered--; later(check); });
  };
  const [realFetch, realText] = [fetch, Response.prototype.text];
  const isFollowing = (url) => String(url).includes("since=");
  window.fetch = (url, options) =>
    isFollowing(url) ? realFetch(url, options) : counted(realFetch(url, options));
  Response.prototype.text = function () {
    return isFollowing(this.url) ? realText.call(this) : counted(realText.call(this));
  };
  for (const type of ["click", "pageshow"]) addEventListener(type, () => later(check), true);
  window.checkPresses = check;
})()""".replace("SIGNS_OF_A_PRESS", SIGNS_OF_A_PRESS)


@contextmanager
def chromium(programs=FULL_CHROMIUM, flags=()):
    with sync_playwright() as playwright, launch(playwright.chromium, programs, flags) as browser:
        yield browser


def launch(browser_type, programs=FULL_CHROMIUM, flags=(), **options):
    program = require(programs, programs.split()[0])
    rules = f"MAP {LAN_HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
    arguments = [
        f"--host-resolver-rules={rules}",
        "--no-proxy-server",
        *flags,
        f"--disable-features={_FEATURES_OFF}",
    ]
    return browser_type.launch(executable_path=program, args=arguments, **options)


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def serving(app):
    """Serve an app from this process, so that its dice can be loaded. Gives its address."""

    def read_whole(environ, start_response):
        """Werkzeug's server leaves a file open if the browser hangs up, which fails some test."""
        return Response.from_app(app, environ, buffered=True)(environ, start_response)

    holding_of(app).most = 100
    server = make_server("127.0.0.1", 0, read_whole, threaded=True, request_handler=_Quiet)
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    try:
        yield f"http://{LAN_HOST}:{server.server_port}"
    finally:
        holding_of(app).stop()
        server.shutdown()
        thread.join()


class Device:
    """One browser with one tab. `page` is Playwright's, and `shown` is what it holds now."""

    def __init__(self, context, address):
        self.context, self.address = context, address
        self.page, self.errors, self.expects_failed_requests = context.new_page(), [], False
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def shown(self):
        self.page.wait_for_load_state()
        return Page(self.page.url, 200, {}, self.page.content())

    def watch_presses(self):
        """After every click and answer, however it came about, add any sign of it to `errors`."""
        self.context.add_init_script(_WATCH_PRESSES)
        return self

    def check_presses(self):
        """Look at once, since the page's own check may not have run yet."""
        self.page.evaluate("window.checkPresses?.()")

    def take_over(self, visitor, url=None):
        """Become this visitor, on the page that it last saw."""
        self.page.evaluate("window.stopAsking?.()")  # or the last page would follow the new person
        name, _, value = visitor.cookie.partition("=")
        self.context.add_cookies([{"name": name, "value": value, "url": self.address}])
        self.page.goto(url or visitor.page.url.removeprefix(visitor.base.rstrip("/")))
        return self

    def pause(self):
        """As if a moment had passed, so that the next press is not taken for a double tap."""
        self.page.wait_for_load_state()
        self.page.evaluate(FORGET_LAST_PRESS)

    def stop_clock(self):
        """From now on a second tap is a double tap, however late a busy machine makes it."""
        self.page.add_init_script("Date.now = () => 0")
        self.page.evaluate("Date.now = () => 0")

    def from_menu(self, name):
        self.pause()
        self["#menu > summary"].click()
        self["#menu"].get_by_text(name, exact=True).click()

    def click(self, name):
        self.pause()
        self.page.get_by_role("button", name=name, exact=True).click()

    def shows(self, **state):
        """Wait until the board is in this state, and its scripts have come."""
        for name, value in state.items():
            expect(self["#board"]).to_have_attribute(f"data-{name}", str(value))
        self.page.wait_for_load_state()

    def says(self, element_id, words):
        expect(self[f"#{element_id}"]).to_contain_text(words)
        self.page.wait_for_load_state()

    def move(self, press=lambda button: button.click()):
        """Make some legal press, and wait for its answer."""
        self._move_on(self.shown, press)

    def finish(self, press=lambda button: button.click()):
        while (shown := self.shown).status == "playing":
            self._move_on(shown, press)

    def _move_on(self, shown, press):
        ((name, value),) = shown.next_move().items()
        self.pause()
        press(self[f"button[name={name}][value='{value}']"])
        self.shows(version=shown.version + 1)

    def _note(self, message):
        expected = self.expects_failed_requests and message.text.startswith("Failed to load")
        if message.type in ("error", "warning") and not expected:
            self.errors.append(message.text)
