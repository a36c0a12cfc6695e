"""Making a move as on a wooden box: flip boxes down one at a time, then roll to confirm."""

from dataclasses import dataclass

from app.errors import Illegal, Malformed
from app.table.kind import Reply
from parlour.messages import listing
from parlour.shut_the_box.rules import Boxes, BoxGame, Roll, Shut, combinations


@dataclass(frozen=True)
class Tray:
    """A game, and the boxes that are flipped down but not yet confirmed."""

    game: BoxGame
    flipped: Boxes = frozenset()

    @property
    def needed(self) -> int:
        """How much more must be flipped to make the roll."""
        return (self.game.to_make or 0) - sum(self.flipped)

    @property
    def standing(self) -> Boxes:
        """The open boxes that are not flipped."""
        return self.game.open - self.flipped

    @property
    def fitting(self) -> Boxes:
        """The standing boxes that can help to make what is needed."""
        return frozenset().union(*combinations(self.standing, self.needed))

    @property
    def dice_allowed(self) -> tuple[int, ...]:
        """How many dice the next roll may have."""
        return self.game.rules.dice_allowed(self.standing)

    def flip(self, box: int) -> Reply:
        """Flip a box down, or lift it again. Flipping the last one wins at once."""
        if box not in self.game.rules.all_boxes:
            raise Malformed("There is no such box.")
        if box in self.flipped:
            return Reply(pending=self.flipped - {box})
        if box not in self.fitting:
            raise Illegal(self._why_not(box))
        if self.standing == {box}:
            return Reply((self._shut(self.game.open),))
        return Reply(pending=self.flipped | {box})

    def roll(self, dice: int | None = None) -> Reply:
        """Confirm the flipped boxes, if they make the roll, and roll again."""
        roll = Roll(dice or self.dice_allowed[0])
        return Reply(
            (self._shut(self.flipped), roll) if self.flipped and not self.needed else (roll,)
        )

    @staticmethod
    def _shut(boxes: Boxes) -> Shut:
        return Shut(tuple(sorted(boxes, reverse=True)))

    def _why_not(self, box: int) -> str:
        total = self.game.to_make
        if total is None:
            return "Roll the dice first."
        if box not in self.game.open:
            return f"Box {box} is already shut."
        if not self.needed:
            return f"You have already made {total}. Roll, or lift a box to choose again."
        boxes = [*sorted(self.flipped, reverse=True), box]
        made = sum(boxes)
        if made < total:
            return (
                f"Good try! {listing(boxes)} would leave {total - made} to find, "
                f"and the other open boxes cannot make {total - made}."
            )
        if self.flipped:
            return f"Not quite: {listing(boxes)} make {made}, which is more than {total}."
        return f"Not quite: {box} is more than {total}. Try a smaller box."
