"""A hint shows only to whoever asked for it, until their game moves on."""

import pytest

from app.common.errors import Busy
from app.games.pontoon.play.scene import PontoonScene
from tests.support.classes import make_class, sit
from tests.support.luck import FIVE_OF_EACH


def has_hint(page):
    return "notice--hint" in page.find(id="message")["class"]


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_an_address_alone_gives_no_hint(host, kind):
    host.start(kind)
    assert not has_hint(host.get(f"{host.table}?hint=1"))
    assert not has_hint(host.get(f"{kind}?hint=1"))
    assert not has_hint(host.get(f"{host.table}?since=0&hint=1"))


def test_a_field_sent_with_a_flip_gives_no_hint(host, luck):
    host.start("shut-the-box")
    luck.will_roll(4, 5)
    host.press(action="roll")
    assert not has_hint(host.press(box=4, typed={"hint": "1"}))


def test_a_hint_lasts_through_reloads_and_flips_but_not_the_next_roll(host, luck):
    host.start("shut-the-box")
    luck.will_roll(4, 5, 1, 2)
    host.press(action="roll")
    said = host.press(action="hint").message
    assert host.look().message == said
    assert all(has_hint(host.press(box=box)) for box in (4, 4, 9))
    assert not has_hint(host.press(action="roll"))
    assert not has_hint(host.get(f"{host.table}?hint=1"))


@pytest.mark.parametrize("presses", [["new"], ["new", "undo"], ["undo"]], ids=str)
def test_a_hint_goes_with_its_position(host, luck, presses):
    luck.will_deal(FIVE_OF_EACH)
    host.set_up("pontoon", "Ada", ("", "easy"))
    host.move()
    assert has_hint(host.press(action="hint"))
    for action in presses:
        host.press(action=action)
    assert not has_hint(host.get(f"{host.table}?hint=1"))


def test_in_a_race_a_hint_is_one_players_and_outlasts_the_others_moves(host, visitor):
    host.lobby("shut-the-box")
    (ann := visitor()).join(host.table, "Ann")
    (ben := visitor()).join(host.table, "Ben")
    host.forge(host.table, action="new", play="together")
    ann.forge(host.table, action="hint")
    ben.forge(host.table, action="roll")
    shown = [has_hint(each.get(f"{host.table}?hint=1")) for each in (ann, ben, host)]
    assert shown == [True, False, False]


def test_one_hint_at_a_desk_does_not_unlock_the_rest(visitor):
    url = make_class(visitor(), lesson="pontoon")
    sit(ann := visitor(), url, "Ann")
    ann.press(action="hint")
    assert has_hint(ann.get(url))
    ann.move()
    assert not has_hint(ann.get(f"{url}?hint=1"))


def test_a_board_whose_hint_must_wait_is_still_shown(host, monkeypatch):
    def busy(_scene):
        raise Busy

    monkeypatch.setattr(PontoonScene, "hint", busy)
    host.start("pontoon")
    assert "Press Hint again" in host.press(action="hint").message
    assert host.move().status == "playing"
