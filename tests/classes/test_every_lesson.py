"""What holds for every kind of lesson. A new one is tried here as soon as a game lists it."""

import pytest

from app.factory import GAMES
from tests.support.classes import make_class, rows_of, sit

NAMES = [lesson.name for game in GAMES for lesson in game.lessons]


def test_no_two_have_the_same_name():
    assert len(set(NAMES)) == len(NAMES) >= 3


@pytest.mark.parametrize("name", NAMES)
def test_it_is_played_followed_and_reported(host, visitor, name):
    url = make_class(host, "Ann", lesson=name)
    before = sit(pupil := visitor(), url, "Ann").version
    assert pupil.move().version > before
    for path in "", "/wall", "/report", "/pupils/0", "/pupils/0/lessons/1", f"/plans/{name}":
        assert host.get(url + path).code == 200, path
    (row,) = rows_of(host, f"{url}/pupils.csv")
    assert row["verdict"] == "too_few"
