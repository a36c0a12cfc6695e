import json
import shlex

import pytest
from click.testing import CliRunner

from app.cli import main


@pytest.fixture
def parlour(tmp_path):
    """Runs a command line, on the same data as the `app` fixture."""

    def run(line, **settings):
        settings = {"data_dir": str(tmp_path / "data"), "database_url": ""} | settings
        env = {f"PARLOUR_{name.upper()}": value for name, value in settings.items()}
        return CliRunner().invoke(main, shlex.split(line), env=env, catch_exceptions=False)

    return run


@pytest.fixture
def report(parlour):
    return lambda line: json.loads(parlour(f"{line} --json").stdout)
