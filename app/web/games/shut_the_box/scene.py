"""Shut the Box in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.games.shut_the_box.analysis.solver import Stakes, solver_for
from app.games.shut_the_box.rules import ShutTheBox, Turn
from app.games.shut_the_box.tray import Tray
from app.text import listing
from app.web.games.shut_the_box import advice
from app.web.table.scene import Hint, Scene


class Tile(NamedTuple):
    """A box as it is drawn, as it is read aloud, and whether pressing it does anything."""

    box: int
    state: str = "open"
    words: str = "open"
    live: bool = False


def _named(rules: ShutTheBox) -> str:
    one_die = {"high-shut": "one die by choice", "low-sum": "one die from 6 down"}
    named = [f"{rules.boxes} boxes" if rules.boxes != 9 else "", one_die.get(rules.one_die)]
    return ", ".join(filter(None, named))


class IdleBoxScene(Scene):
    """The box with every number up, and no dice."""

    game = None

    def __init__(self, rules: ShutTheBox) -> None:
        self.rules, self.house_rules = rules, _named(rules)

    def tiles(self) -> list[Tile]:
        """Each box."""
        return [Tile(box) for box in sorted(self.rules.all_boxes)]

    def prompt(self, my_turn: bool) -> str:
        """The one-line instruction."""
        return "Shut boxes that add up to your roll. Press New Game to begin."


class BoxScene(Scene):
    """A game of Shut the Box."""

    scored = True

    def __init__(self, tray: Tray, names: Sequence[str], practice: str) -> None:
        self.tray, self.names, self.practice = tray, names, practice
        self.game = game = tray.game
        self.rules, self.order, self.winners = game.rules, game.order, game.winners
        self.is_triumph, self.house_rules = not game.open, _named(game.rules)
        # Time to see the dice land, and longer to read why a turn ended.
        self.pause = 2200 if self.turn_has_passed else 1200 if game.to_make else 800

    def tiles(self) -> list[Tile]:
        """Each box. In practice any open one can be tried, and none is marked."""
        fitting, choosing, tiles = self.tray.fitting, self.game.to_make is not None, []
        for box in range(1, self.rules.boxes + 1):
            if box not in self.game.open:
                tiles.append(Tile(box, "shut", "shut"))
            elif box in self.tray.flipped:
                tiles.append(Tile(box, "flipped", "flipped down: press to lift", live=True))
            elif self.turn_has_passed and box not in self.game.finished[-1].open:
                tiles.append(
                    Tile(box, "shut", "shut") if self.looking_back else Tile(box, "rising")
                )
            elif self.practice or not choosing:
                tiles.append(Tile(box, live=choosing))
            elif box in fitting:
                tiles.append(Tile(box, "fits", "open, fits the roll", live=True))
            else:
                tiles.append(Tile(box, "spare", "open, does not fit"))
        return tiles

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each seat that has had its turn."""
        return self.game.scores

    @property
    def throws(self) -> int:
        """How many times the dice have been rolled in this game."""
        return sum(len(turn.throws) for turn in self.game.turns)

    @property
    def turn_has_passed(self) -> bool:
        """Whether the dice on the felt are those that ended the turn before."""
        return bool(self.game.finished and self.game.current and not self.game.current.throws)

    def prompt(self, my_turn: bool) -> str:
        """What is still needed to make the roll."""
        total, needed = self.game.to_make, self.tray.needed
        if self.winners:
            if not self.game.open:
                return "A perfect score of 0."
            alone = len(self.order) == 1
            return "Shut them all to score 0." if alone else f"Lowest score: {self.game.to_beat}."
        if total is None:
            return "Roll the dice." if my_turn else "Ready to roll."
        if not self.tray.flipped:
            return (
                f"Shut boxes that make {total}."
                if my_turn
                else f"Choosing boxes that make {total}."
            )
        down = listing(sorted(self.tray.flipped, reverse=True))
        if needed:
            return f"{down} down: {needed} more to make {total}."
        return f"{down} down: that makes {total}." + (" Roll again." if my_turn else "")

    def story(self, entries: int) -> str:
        """The order that was drawn, then each roll and move."""
        told: list[str] = []
        for turn in reversed(self.game.turns):
            if len(told) >= entries:
                break
            told[:0] = [f"{self.names[turn.seat]} {deed}" for deed in self.deeds(turn)]
        told.insert(0, f"{self.names[self.order[0]]} was drawn to go first.")
        return " ".join(told[-entries:]) if entries > 0 else ""

    def deeds(self, turn: Turn) -> list[str]:
        """What a player did, with no name in front: one for each of the turn's log entries."""
        deeds = []
        for throw in turn.throws:
            rolled = f"rolled {listing(throw.dice)}"
            if not throw.shut and turn is not self.game.current:
                why = f"No open boxes make {throw.total} (left: {listing(sorted(turn.open))})"
                deeds.append(f"{rolled}. {why}, so the turn ends with a score of {turn.score}.")
                break
            deeds.append(f"{rolled}, making {throw.total}." if throw.dice[1:] else f"{rolled}.")
            if throw.shut:
                last = len(throw.shut) == len(throw.open)
                deeds.append(
                    f"shut {listing(throw.shut)}{', and the box is shut!' if last else '.'}"
                )
        return deeds

    def result(self) -> str:
        """Who won, and whether they shut the box."""
        name = self.names[self.winners[0]]
        if not self.game.open:
            return f"{name} shuts the box and wins!"
        return f"{name} scores {self.game.to_beat}" if len(self.order) == 1 else super().result()

    def hint(self) -> Hint:
        """The best boxes or, once the roll is made, the best number of dice."""
        solver, stakes, total = solver_for(self.rules), Stakes.of(self.game), self.game.to_make
        if total and (self.tray.needed or len(self.tray.dice_allowed) == 1):
            moves = solver.rank_moves(self.game.open, total, stakes)
            return Hint(advice.on_moves(moves, stakes), moves[0].boxes)
        return Hint(advice.on_dice(solver.rank_dice(self.tray.standing, stakes), stakes))
