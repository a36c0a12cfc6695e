"""The wrapper script in docs/deployment.md."""

import re
import subprocess

import pytest

from tests.support.programs import ROOT, require


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_it_passes_each_setting_on_unchanged(tmp_path, quote):
    settings = {
        "PARLOUR_DATABASE_URL": "postgresql://u:p%26@h/d?sslmode=require&connect_timeout=2",
        "PARLOUR_SECRET_KEY": "$HOME; (two words) #==",
    }
    lines = [f"{name}={quote}{value}{quote}" for name, value in settings.items()]
    (tmp_path / "env").write_text("\n".join(["# A comment", "", *lines]))
    manual = (ROOT / "docs/deployment.md").read_text()
    script = re.search(r"#!/bin/sh\n(.*?)\nEOF", manual, re.DOTALL)[1]
    script = re.sub("runuser.*bin/parlour", "printenv", script.replace("/etc/parlour.", ""))

    command = [require("sh", "dash"), "-c", script, "parlour", *settings]
    seen = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert seen.splitlines() == [*settings.values()]
