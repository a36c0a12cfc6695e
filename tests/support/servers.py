"""Real servers, each in its own process group on loopback."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urljoin

import pytest

from tests.support.programs import ROOT, free_port, is_listening, wait_until
from tests.support.visitors import OverHttp


def environment(data_dir, **settings):
    """This process's environment, with only these PARLOUR_ settings."""
    inherited = {name: v for name, v in os.environ.items() if not name.startswith("PARLOUR_")}
    chosen = {"data_dir": data_dir} | settings
    return inherited | {f"PARLOUR_{name.upper()}": str(v) for name, v in chosen.items() if v}


class Server:
    """A command that serves on a port. It can be stopped, killed and started again."""

    def __init__(self, command, port, folder, cwd=ROOT, **settings):
        if sys.platform == "win32":
            pytest.skip("These tests stop their servers with Unix signals. Use WSL.")
        folder.mkdir(parents=True, exist_ok=True)
        self.port, self.url = port, f"http://localhost:{port}/"
        self._command, self._cwd = [str(word) for word in command], cwd
        self.folder = folder
        self._log = folder / f"server-{port}.log"
        self._environment = environment(folder / "data", **settings)
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log.read_text()

    def launch(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                cwd=self._cwd,
                env=self._environment | {"PYTHONUNBUFFERED": "1"},
                stdout=log,
                stderr=log,
                start_new_session=True,
                # A test run that was started in the background ignores Ctrl-C, and so would this.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        return self

    def start(self):
        return self.launch().wait()

    def wait(self):
        def ready():
            assert self.process.poll() is None, self.log
            return is_listening(self.port) and self.status_of("healthz")

        wait_until(ready, "the server")
        return self

    def kill(self):
        """End every one of its processes at once, with no chance to tidy up."""
        if self.process and self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            wait_until(lambda: not is_listening(self.port), "the port to close")

    def status_of(self, path, headers=None):
        """GET a path without parsing the answer, which may be a proxy's own error page."""
        status, _, _ = self.visitor().send("GET", urljoin(self.url, path), None, headers or {})
        return status

    def visitor(self):
        return OverHttp(self.url)


def gunicorn(folder, workers=4, app="wsgi:app", flags=(), **settings):
    """Gunicorn, with the checkout's own gunicorn.conf.py."""
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "-w", workers, "-b", f"127.0.0.1:{port}"]
    return Server([*command, *flags, app], port, folder, **settings)


def cold_gunicorn(folder, workers=1, **options):
    """For tests of something other than how it starts. `folder` is one of pytest's."""
    return gunicorn(
        folder, workers, f"tests.support.cold:app_with({str(folder.parent)!r})", **options
    )


def parlour_serve(folder, *flags, **settings):
    """`parlour serve`."""
    port = free_port()
    command = [sys.executable, "-m", "app", "serve", "--no-browser", "--port", port, *flags]
    return Server(command, port, folder, **settings)
