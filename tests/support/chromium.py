"""The system's Chromium, driven by Playwright, and an app for it to visit."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server

from tests.support.pages import Page
from tests.support.programs import require

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 720}
PROJECTOR = {"width": 1920, "height": 1080}

LAN_HOST = "parlour.test"
"""Leads to loopback, but is as insecure in the browser's eyes as an address on a LAN."""


@contextmanager
def chromium():
    program = require("chromium chromium-browser google-chrome", "chromium")
    rules = f"MAP {LAN_HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=[f"--host-resolver-rules={rules}", "--no-proxy-server"]
        )
        yield browser
        browser.close()


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def serving(app):
    """Serve an app from this process, so that its dice can be loaded. Gives its address."""
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    try:
        yield f"http://{LAN_HOST}:{server.server_port}"
    finally:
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

    def take_over(self, visitor, url=None):
        """Become this visitor, on the page that it last saw."""
        name, _, value = visitor.cookie.partition("=")
        self.context.add_cookies([{"name": name, "value": value, "url": self.address}])
        self.page.goto(url or visitor.page.url.removeprefix(visitor.base.rstrip("/")))
        return self

    def pause(self):
        """As if a moment had passed, so that the next press is not taken for a double tap."""
        self.page.evaluate("typeof lastPress == 'object' && (lastPress = {})")

    def from_menu(self, name):
        self.pause()
        self["#menu > summary"].click()
        self["#menu"].get_by_text(name, exact=True).click()

    def click(self, name):
        self.pause()
        self.page.get_by_role("button", name=name, exact=True).click()

    def shows(self, **state):
        """Wait until the board is in this state."""
        for name, value in state.items():
            expect(self["#board"]).to_have_attribute(f"data-{name}", str(value))

    def says(self, element_id, words):
        expect(self[f"#{element_id}"]).to_contain_text(words)

    def move(self, press=lambda button: button.click()):
        """Make some legal press, and wait for its answer."""
        shown = self.shown
        ((name, value),) = shown.next_move().items()
        self.pause()
        press(self[f"button[name={name}][value='{value}']"])
        self.shows(version=shown.version + 1)

    def finish(self, **how):
        while self.shown.status == "playing":
            self.move(**how)

    def _note(self, message):
        expected = self.expects_failed_requests and message.text.startswith("Failed to load")
        if message.type in ("error", "warning") and not expected:
            self.errors.append(message.text)
