"""The system's Chromium, driven by Playwright, and an app for it to visit."""

import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server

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
