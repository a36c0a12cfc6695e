"""A command that takes a while shows a bar, which reaches its end."""

import io
import sys

import pytest

from app.cli import main

CHANCY = "import random\ndef choose(open, roll, options):\n    return random.choice(options)\n"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("line", ["rate mine.py", "copy copy.sqlite3", "prune --days 0"])
def test_it_shows_its_progress_in_a_terminal(line, host, clock, tmp_path, monkeypatch):
    clock.now = 1000
    host.start("pontoon")
    (tmp_path / "mine.py").write_text(CHANCY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARLOUR_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PARLOUR_DATABASE_URL", "")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    main(line.split(), standalone_mode=False)
    assert "100%" in terminal.getvalue()
