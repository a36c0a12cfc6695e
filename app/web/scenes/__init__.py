"""Scenes: a position of either game, with its players' names, put into words."""

from app.games.pontoon.rules import PontoonGame
from app.games.shut_the_box.rules import BoxGame, ShutTheBox
from app.games.shut_the_box.tray import Tray
from app.table.model import Match, Table
from app.table.names import in_sentence
from app.web.scenes.base import Scene
from app.web.scenes.pontoon import IdlePontoonScene, PontoonScene
from app.web.scenes.shut_the_box import BoxScene, IdleBoxScene


def scene_of(table: Table, match: Match | None, flipped: frozenset[int] = frozenset()) -> Scene:
    """The scene for one of a table's games, or for its idle board."""
    if match is None:
        rules = table.rules
        return IdleBoxScene(rules) if isinstance(rules, ShutTheBox) else IdlePontoonScene()
    names = [in_sentence(entrant.name) for entrant in match.entrants]
    if isinstance(match.game, BoxGame):
        return BoxScene(Tray(match.game, flipped), names)
    assert isinstance(match.game, PontoonGame)
    return PontoonScene(match.game, names)
