"""Help that grows as a player stays stuck in practice: one box that fits, and then the answer.

The first wrong tries get only the ten-frames and a nudge. So a roll that had a clue is never one
that was right first time.
"""

from app.games.shut_the_box.play.sums import SUMS, PracticeGame, help_in
from app.games.shut_the_box.play.tray import Tray
from app.tables.views.scene import Hint
from parlour.messages import _, listing
from parlour.shut_the_box.rules import combinations

_TRIES_FOR_A_BOX, _TRIES_FOR_THE_ANSWER = 3, 4


def clue_for(tray: Tray) -> Hint | None:
    """What to give away after the wrong tries at this roll, if anything yet."""
    game, total = tray.game, tray.game.to_make
    tries = len(game.misses) if isinstance(game, PracticeGame) else 0
    if total is None or tries < _TRIES_FOR_A_BOX or tray.shows_as_made:
        return None
    ways = combinations(game.open, total)
    if help_in(game) != SUMS:  # boxes that are down are known to fit, so build on them
        ways = [way for way in ways if tray.flipped.issubset(way)]
    if tries >= _TRIES_FOR_THE_ANSWER and ways:
        answer = _("The dice make {total}. Flip {boxes}.", total=total, boxes=listing(ways[0]))
        return Hint(answer, ways[0])
    if tries >= _TRIES_FOR_THE_ANSWER:
        return Hint(_("No open boxes make {total}. Press “I can't go”.", total=total))
    if not ways:
        return Hint(_("The dice make {total}. Can the open boxes make it?", total=total))
    box = min(ways[0] if help_in(game) == SUMS else set(ways[0]) - tray.flipped)
    return Hint(_("Here is a clue: use box {box}.", box=box), (box,))
