"""The hint for a box in play, flipped boxes and all."""

from app.games.shut_the_box.analysis.solver import Stakes, solver_for
from app.games.shut_the_box.tray import Tray
from app.text import listing
from app.web.games.shut_the_box import advice
from app.web.table.scene import Hint


def hint_for(tray: Tray) -> Hint:
    """The best boxes or, once the roll is made with them, the best number of dice."""
    game = tray.game
    solver, stakes = solver_for(game.rules), Stakes.of(game)
    if total := game.to_make:
        moves = solver.rank_moves(game.open, total, stakes)
        best = moves[0].boxes
        if wrong := tray.flipped.difference(best):
            lift = listing(sorted(wrong, reverse=True))
            return Hint(f"Lift {lift}. {advice.on_moves(moves, stakes)}", best)
        if tray.needed or len(tray.dice_allowed) == 1:
            return Hint(advice.on_moves(moves, stakes), best)
    return Hint(advice.on_dice(solver.rank_dice(tray.standing, stakes), stakes))
