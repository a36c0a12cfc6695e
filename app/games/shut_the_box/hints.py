"""Help for someone at the box: the hint, and the nudges for those who do the sums."""

from collections.abc import Sequence

from app.games.shut_the_box import advice
from app.games.shut_the_box.sums import SumsGame
from app.games.shut_the_box.tray import Tray
from app.web.table.scene import Hint
from parlour.messages import listing
from parlour.shut_the_box.rules import combinations
from parlour.shut_the_box.solver import Stakes, solver_for


def hint_for(tray: Tray) -> Hint:
    """The best boxes or, once the roll is made with them, the best number of dice."""
    game = tray.game
    if isinstance(game, SumsGame) and game.to_make:  # the same whether or not there is a way
        return Hint(
            "Count the spots on the dice. Then look for open boxes that add up to the same."
        )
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


def prompt_for_sums(tray: Tray, my_turn: bool) -> str:
    """What to do, with no adding done and no dead end given away."""
    if not my_turn:
        return "Adding up the dice."
    if not tray.flipped:
        return "Shut boxes that add up to the dice."
    down = listing(sorted(tray.flipped, reverse=True))
    return f"{down} down. Roll to check." if tray.standing else f"{down} down. Press Check."


def nudge_for(game: SumsGame) -> str:
    """After a first wrong answer a nudge, and after another the reason. Neither gives the total."""
    if not (misses := game.misses) or (total := game.to_make) is None:
        return ""
    if not (tried := misses[0]):
        if len(misses) == 1:
            return "Nice try, but you can go. Have another look."
        return f"You can go: there is a way that uses box {combinations(game.open, total)[0][-1]}."
    if len(misses) == 1:
        return "Not quite, but good try! Count the spots again."
    return f"{_why_wrong(tried, total)} Try again, or press “I can't go”."


def _why_wrong(tried: Sequence[int], total: int) -> str:
    boxes, made = listing(tried), sum(tried)
    if len(tried) == 1:
        if made > total:
            return f"You flipped {made}, which is more than the dice show."
        return f"You flipped {made}, which is less than the dice show."
    if made > total:
        return f"{boxes} make {made}, which is more than the dice show."
    return f"{boxes} make {made}, which is less than the dice show."
