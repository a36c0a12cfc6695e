"""What the board says to help a player: the Hint button's answer, and the words for sums practice.

In sums practice the player adds up the dice, so nothing said here may give away their total.
"""

from collections.abc import Sequence

from app.games.shut_the_box.play import advice
from app.games.shut_the_box.play.sums import SUMS, PracticeGame, help_in
from app.games.shut_the_box.play.tray import Tray
from app.tables.views.scene import Hint
from parlour.messages import Message, Text, _, listing, ngettext, paragraph
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import combinations
from parlour.shut_the_box.solver import Stakes, solver_for


def hint_for(tray: Tray) -> Hint:
    """The best boxes to shut or, when the next thing to decide is the dice, how many to roll."""
    game = tray.game
    if help_in(game) == SUMS and game.to_make:
        # The same even if no boxes make the roll, because that is for the player to find out.
        return Hint(
            _("Count the spots on the dice. Then look for open boxes that add up to the same.")
        )
    solver = solver_for(game.rules)
    stakes = Stakes.of(game)
    if game.to_make:
        moves = solver.rank_moves(game.open, game.to_make, stakes)
        best = moves[0].boxes
        position = Position(game.rules, game.open, game.to_make, stakes)
        flipped = tuple(sorted(tray.flipped, reverse=True))
        said = advice.with_a_count(advice.on_moves(moves, stakes), position, flipped)
        if wrongly_flipped := tray.flipped.difference(best):
            lift = _("Lift {boxes}.", boxes=listing(sorted(wrongly_flipped, reverse=True)))
            return Hint(paragraph(lift, said), best)
        is_choosing_dice = not tray.needed and len(tray.dice_allowed) > 1
        if not is_choosing_dice:
            return Hint(said, best)
    on_dice = advice.on_dice(solver.rank_dice(tray.upright, stakes), stakes)
    if len(tray.dice_allowed) == 1:  # with no choice, there is nothing to compare
        return Hint(on_dice)
    return Hint(advice.with_a_count(on_dice, Position(game.rules, tray.upright, None, stakes)))


def prompt_for_sums(tray: Tray, my_turn: bool) -> Message:
    """What to do next in sums practice. It is the same whether or not any boxes make the roll."""
    if not my_turn:
        return _("Adding up the dice.")
    if not tray.flipped:
        return _("Shut boxes that add up to the dice.")
    flipped = sorted(tray.flipped, reverse=True)
    # English needs no plural for "down", but other languages do.
    return ngettext(
        "{boxes} down. Press Check.",
        "{boxes} down. Press Check.",
        len(flipped),
        boxes=listing(flipped),
    )


def nudge_for(game: PracticeGame) -> Text | None:
    """What to say after a wrong answer: encouragement the first time, and then a clue."""
    if not game.misses or game.to_make is None:
        return None
    is_first_miss = len(game.misses) == 1
    boxes_tried = game.misses[0]
    if not boxes_tried:  # the player pressed "I can't go"
        if is_first_miss:
            return _("Nice try, but you can go. Have another look.")
        one_way = combinations(game.open, game.to_make)[0]
        return _("You can go: there is a way that uses box {box}.", box=min(one_way))
    if is_first_miss:
        return _("Not quite, but good try! Count the spots again.")
    return paragraph(_why_wrong(boxes_tried, game.to_make), _("Try again, or press “I can't go”."))


def _why_wrong(tried: Sequence[int], total: int) -> Message:
    made = sum(tried)
    if len(tried) == 1:
        if made > total:
            return _("You flipped {box}, which is more than the dice show.", box=made)
        return _("You flipped {box}, which is less than the dice show.", box=made)
    boxes = listing(tried)
    if made > total:
        return _("{boxes} make {made}, which is more than the dice show.", boxes=boxes, made=made)
    return _("{boxes} make {made}, which is less than the dice show.", boxes=boxes, made=made)
