"""`import parlour`."""

import os
import pickle
import subprocess
import sys
import tomllib

import pytest

import parlour
from tests.support.programs import ROOT

RELEASED_IN_PARLOUR = """AtRandom BoxGame BoxPlayer Die Highest Outcome Perfect Player Pontoon
    PontoonEasy PontoonGame PontoonMedium PontoonPerfect PontoonPlayer Refusal Roll Shut ShutTheBox
    SixSidedDie Take best_boxes expected_score rate shut_chance win_chance winning_squares"""


def printed_by(script, folder=ROOT):
    """What a fresh Python prints. Modules in the folder come before the checkout's."""
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=env, text=True)


def loaded_by(script):
    return set(printed_by(f"{script}; import sys; print(*sys.modules)").split())


def test_a_star_import_gives_every_released_name():
    names = printed_by("from parlour import *; print(*dir())").split()
    assert set(RELEASED_IN_PARLOUR.split()) <= set(names)


def test_the_library_loads_nothing_of_the_app_the_web_or_a_database():
    unwanted = {"app", "click", "flask", "werkzeug", "sqlalchemy", "sqlite3"}
    assert not unwanted & loaded_by("from parlour import *")


def test_numpy_waits_until_it_is_needed():
    assert "numpy" not in loaded_by("import parlour, app.cli; parlour.ShutTheBox().start().roll()")


def test_help_shows_the_names_that_are_not_yet_imported():
    page = printed_by("import parlour; help(parlour)")
    assert "class Highest(" in page
    assert "win_chance(open" in page


def test_a_misspelt_name_is_an_attribute_error():
    assert not hasattr(parlour, "Hihgest")


def test_a_pickled_game_and_player_play_on_in_another_process():
    pickled = pickle.dumps((parlour.ShutTheBox().start().rolled([4, 5]), parlour.Highest()))
    script = f"import pickle; game, player = pickle.loads({pickled!r}); print(player.choose(game))"
    assert printed_by(script) == "Shut(boxes=(9,))\n"


@pytest.mark.parametrize("own_app", ["app.py", "app/__init__.py"])
def test_it_works_beside_an_app_of_the_users_own(tmp_path, own_app):
    (tmp_path / own_app).parent.mkdir(exist_ok=True)
    (tmp_path / own_app).write_text("OWNER = 'mine'")
    script = "from parlour import *; import app; print(app.OWNER, round(rate(Highest).mean_score))"
    assert printed_by(script, tmp_path) == "mine 11\n"


def test_the_command_prints_the_projects_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    command = [sys.executable, "-m", "app", "--version"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert printed == f"parlour, version {project['version']}\n"
