"""Shut the Box in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.games.shut_the_box.hints import hint_for, nudge_for, prompt_for_sums
from app.games.shut_the_box.sums import SumsGame
from app.games.shut_the_box.tray import Tray
from app.web.table.scene import Hint, Interlude, Scene, say
from parlour.messages import listing
from parlour.shut_the_box.rules import BoxGame, ShutTheBox, Turn, combinations


class Tile(NamedTuple):
    """A box as it is drawn, as it is read aloud, and whether pressing it does anything."""

    box: int
    state: str = "open"
    words: str = "open"
    live: bool = False


class SmallBox(NamedTuple):
    """One player's box, to be drawn beside the others'."""

    place: int
    name: str
    boxes: int
    open: frozenset[int]
    dice: tuple[int, ...]
    score: int | None
    won: bool = False
    halted: bool = False
    flipped: frozenset[int] = frozenset()


class IdleBoxScene(Scene):
    """The box with every number up, and no dice."""

    game = playing = ended = None

    def __init__(self, rules: ShutTheBox) -> None:
        self.rules, self.house_rules = rules, house_rules_in(rules)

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
        self.playing: BoxGame | None = tray.game
        """The game that this screen is playing or following, if it is not just looking back."""
        self.game = game = tray.game
        self.does_sums = isinstance(game, SumsGame)
        self.rules, self.order, self.winners = game.rules, game.order, game.winners
        self.house_rules, self.is_triumph = house_rules_in(game.rules), not game.open
        self.ended = (
            None if game.current and game.current.throws else next(reversed(game.finished), None)
        )
        """The turn that has just ended. It stays on show until the next player rolls."""
        if self.ended and game.current:
            self._hold(self.ended)
        if isinstance(game, SumsGame):
            self.nudge = str(nudge_for(game) or "")
        # Time to see the dice land, and longer to read why a turn ended.
        self.sound, self.pause = ("rattle", 650) if game.to_make else ("clack", 350)
        if self.ended:
            self.sound, self.pause = "end", 1300

    @property
    def dice(self) -> tuple[int, ...]:
        """Those on the felt."""
        if self.ended:
            return self.ended.throws[-1].dice if self.ended.throws else ()
        return self.game.dice

    @property
    def turns(self) -> Sequence[Turn]:
        """Those that may be told in words."""
        return self.game.turns

    def tiles(self) -> list[Tile]:
        """Each box. In practice any open one can be tried, and none is marked."""
        fitting, choosing, tiles = self.tray.fitting, self.game.to_make is not None, []
        for box in range(1, self.rules.boxes + 1):
            if box not in (self.ended or self.game).open:
                tiles.append(Tile(box, "shut", "shut"))
            elif box in self.tray.flipped:
                tiles.append(Tile(box, "flipped", "flipped down: press to lift", live=True))
            elif self.practice or not choosing:
                tiles.append(Tile(box, live=choosing))
            elif box in fitting:
                tiles.append(Tile(box, "fits", "open, fits the roll", live=True))
            else:
                tiles.append(Tile(box, "spare", "open, does not fit"))
        return tiles

    @property
    def side_by_side(self) -> Sequence[SmallBox]:
        """At the end of a game in company, everyone's final box, the lowest score first."""
        if not self.winners or len(self.order) == 1 or self.looking_back:
            return []
        scores, boxes = self.scores, self.rules.boxes
        return [
            SmallBox(
                seat,
                self.names[seat],
                boxes,
                left,
                throws[-1].dice,
                scores[seat],
                seat in self.winners,
            )
            for seat, left, throws in sorted(self.game.finished, key=lambda turn: scores[turn.seat])
        ]

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each seat that has had its turn."""
        return self.game.scores

    @property
    def throws(self) -> int:
        """How many times the dice have been rolled in this game."""
        return sum(len(turn.throws) for turn in self.game.turns)

    def prompt(self, my_turn: bool) -> str:
        """What is still needed to make the roll."""
        total, needed = self.game.to_make, self.tray.needed
        if self.game.current is None:
            if not self.game.to_beat:
                return "A perfect score of 0."
            alone = len(self.order) == 1
            return "Shut them all to score 0." if alone else f"Lowest score: {self.game.to_beat:,}."
        if self.interlude:
            following = say(self.names[self.game.current.seat], "{name} is next.", "You are next.")
            return f"{following} Roll the dice." if my_turn else following
        if total is None:
            return "Roll the dice." if my_turn else "Ready to roll."
        if self.does_sums:
            return str(prompt_for_sums(self.tray, my_turn))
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

    def story(self, entries: int, aloud: bool = False) -> str:
        """The order that was drawn, then each roll and move."""
        told: list[str] = []
        for turn in reversed(self.game.turns):
            if len(told) >= entries:
                break
            told[:0] = self.deeds(turn)
        if len(self.order) > 1:
            first = self.names[self.order[0]]
            told.insert(
                0, say(first, "{name} was drawn to go first.", "You were drawn to go first.")
            )
        return " ".join(told[-entries:]) if entries > 0 else ""

    def deeds(self, turn: Turn) -> list[str]:
        """What a player did: a sentence or two for each roll and each move."""
        deeds, name = [], self.names[turn.seat]
        for throw in turn.throws:
            dice, shut = listing(throw.dice), listing(throw.shut)
            if not (
                throw.shut or turn is self.game.current or combinations(throw.open, throw.total)
            ):
                score = self.rules.score(turn.open)
                deeds.append(
                    f"{name} rolled {dice}. No open boxes make {throw.total}, "
                    f"so the turn ends with a score of {score:,}."
                )
            elif len(throw.dice) > 1 and not self.does_sums:
                deeds.append(f"{name} rolled {dice}, making {throw.total}.")
            else:
                deeds.append(f"{name} rolled {dice}.")
            if len(throw.shut) == len(throw.open):
                deeds.append(f"{name} shut {shut}, and the box is shut!")
            elif throw.shut:
                deeds.append(f"{name} shut {shut}.")
        return deeds

    def result(self) -> str:
        """Who won, and whether they shut the box. Alone, there is only a score."""
        name, alone = self.names[self.winners[0]], len(self.order) == 1
        if self.is_triumph and alone:
            return say(name, "{name} shuts the box!", "You shut the box!")
        if self.is_triumph and not self.game.everyone_plays:
            return say(name, "{name} shuts the box and wins!", "You shut the box and win!")
        if alone:
            return say(
                name, "{name} scores {score:,}", "You score {score:,}", score=self.game.to_beat
            )
        return super().result()

    def hint(self) -> Hint:
        """The best boxes or, once the roll is made with them, the best number of dice."""
        return hint_for(self.tray)

    def _hold(self, ended: Turn) -> None:
        score = self.rules.score(ended.open)
        self.ended, self.interlude = (
            ended,
            Interlude(ended.seat, f"{self.names[ended.seat]} scored {score:,}"),
        )


def house_rules_in(rules: ShutTheBox) -> str:
    """Any house rules, in a few words."""
    one_die = {"high-shut": "one die by choice", "low-sum": "one die from 6 down"}
    named = [f"{rules.boxes} boxes" if rules.boxes != 9 else "", one_die.get(rules.one_die)]
    named.append(f"scoring by {rules.scoring}" if rules.scoring != "sum" else "")
    return ", ".join(filter(None, named))
