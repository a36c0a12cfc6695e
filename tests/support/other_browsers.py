"""The system's Firefox and WebKit, each driven by the standard protocol that it speaks."""

import http.client
import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager
from itertools import count

import websocket

from tests.support.programs import free_port, is_listening, require, wait_until


class Firefox:
    """Speaks WebDriver BiDi, which Firefox has built in. Debian has no geckodriver."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        return self._evaluate(expression).get("value")

    def click(self, selector):
        element = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        self._evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView(false)")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self._tab, actions=[mouse])

    def _evaluate(self, expression):
        tab = {"context": self._tab}
        answer = self._ask("script.evaluate", expression=expression, target=tab, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """Safari's engine in GTK's small browser, which speaks classic WebDriver."""

    def __init__(self, port):
        self._port, self._session = port, "/session"
        self._session += "/" + self._ask("", capabilities={})["sessionId"]

    def go(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        (element,) = self._ask("/element", using="css selector", value=selector).values()
        self._ask(f"/element/{element}/click")

    def _ask(self, command, **params):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=60)) as driver:
            driver.request("POST", self._session + command, json.dumps(params))
            response = driver.getresponse()
            answer = json.load(response)
        assert response.status == 200, answer
        return answer["value"]


@contextmanager
def firefox(home):
    program, port = require("firefox-esr firefox", "firefox-esr"), free_port()
    # Everything but loopback goes to a closed port, so that Firefox cannot call home.
    preferences = {"type": 1, "socks": "127.0.0.1", "socks_port": free_port()}
    (home / "user.js").write_text(
        "".join(
            f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in preferences.items()
        )
    )
    command = [program, "--headless", "--profile", home, f"--remote-debugging-port={port}"]
    with _running(command, port, home):
        address = f"ws://127.0.0.1:{port}/session"
        options = {"timeout": 60, "suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
        with closing(websocket.create_connection(address, **options)) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(home):
    program, port = require("WebKitWebDriver", "webkit2gtk-driver"), free_port()
    screen = [require("xvfb-run", "xvfb xauth"), "--auto-servernum"]
    with _running([*screen, program, f"--port={port}"], port, home):
        yield WebKit(port)


@contextmanager
def _running(command, port, home):
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            wait_until(lambda: is_listening(port), command[0])
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
