"""The `data-` attributes of `#board`, which scripts read.

docs/architecture.md lists the public ones, and follow.js says what it does with the rest.
"""

from markupsafe import Markup

from app.tables.views.banner import Banner
from app.tables.views.view import View
from app.web.following import Following


def of_board(view: View, banner: Banner, following: Following | None) -> Markup:
    """As HTML. Each value is a number or a word of our own, so none needs escaping."""
    table, played = view.table, view.round
    data: dict[str, object] = {
        "status": view.status,
        "version": table.version,
        "turn": "" if view.turn is None else view.turn,
        "winners": " ".join(map(str, played.winners)) if played else "",
        "board": view.board_time,
        "seen": view.seen,
        "sound": "win" if banner.is_celebrating and not view.scene.is_triumph else view.scene.sound,
    }
    if played and table.kind.has_scores:
        data["scores"] = _by_player(view, view.scores)
    if played and played.match:
        data["round"] = played.match.round
        data["totals"] = _by_player(view, view.totals)
        data["champions"] = " ".join(map(str, played.champions))
    if view.playing_back:
        data["pause"] = view.scene.pause
    if view.my_turn and view.is_shared:
        data["called"] = ""
    written = [f'data-{name}="{value}"' for name, value in data.items()]
    return Markup(" ".join([*written, following.attributes] if following else written))


def _by_player(view: View, figures: dict[int, int]) -> str:
    """Each player's figure, or a dash for one that is missing."""
    return " ".join([str(figures.get(player, "-")) for player in range(len(view.names))])
