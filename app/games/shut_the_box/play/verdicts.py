"""What the review of Shut the Box says about a turn, and about each of its steps.

Someone with a score to beat, or players to come, is judged by their chance to win. Anyone else is
judged by their expected score.
"""

from typing import NamedTuple

from app.common.text import percent
from app.games.shut_the_box.play import advice
from app.tables.views.naming import PlayerName, about
from app.tables.views.review import Blunder, PlayerVerdict
from parlour.messages import Figure, Message, Text, _, listing, paragraph
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.review import BoxStep, TurnReview
from parlour.shut_the_box.rules import BoxGame, Combination
from parlour.shut_the_box.solver import solver_for


class PlayedTurn(NamedTuple):
    """A turn's review, and where it stands in its game. Its steps are numbered from 1."""

    game: BoxGame
    review: TurnReview
    entries: list[int]
    """Where each step is in the game's log."""
    by_stand_in: set[int]
    """The steps that a stand-in made."""

    @property
    def player(self) -> int:
        """Whose turn it was."""
        return self.review.turn.seat

    @property
    def mistakes(self) -> dict[int, BoxStep]:
        """The player's own costly steps, by their numbers."""
        steps = enumerate(self.review.steps, 1)
        return {nth: step for nth, step in steps if step.cost and nth not in self.by_stand_in}


def verdict_on(played: PlayedTurn, name: PlayerName, won: bool, steps_before: int) -> PlayerVerdict:
    """A turn's result, its luck and its skill."""
    turn, mistakes = played.review, played.mistakes
    cost = sum(step.cost for step in mistakes.values())
    said = [_result(name, played.game.scores[played.player], won)]
    if played.by_stand_in and len(played.by_stand_in) == len(turn.steps):
        said.append(_("A robot played the turn."))
    elif played.game.halted:
        said.append(_("The host ended the round before this turn was over."))
    else:
        # At a big table the chance to win starts small, and so do luck and cost.
        slight = abs(turn.start) / 20
        said += [_on_dice(turn.luck, slight), _on_choices(cost, slight)]
        if played.by_stand_in:
            said.append(_("The robot's moves are not counted."))

    figures = _figures(turn, cost)
    if not mistakes:
        return PlayerVerdict(
            played.player, paragraph(*said), step=steps_before + 1, figures=figures
        )
    worst = max(mistakes, key=lambda nth: mistakes[nth].cost)
    return PlayerVerdict(
        played.player,
        paragraph(*said),
        costliest=_better_move(played, mistakes[worst]),
        step=steps_before + worst,
        figures=paragraph(figures, _mistake(played, mistakes[worst])),
        blunders=_blunders(played, steps_before),
    )


def comment_on(played: PlayedTurn, nth: int) -> Text:
    """What one step was worth. Step 0 is the start of the turn."""
    turn = played.review
    now = _("Expected score: {value}.") if turn.stakes.alone else _("Chance to win: {value}.")
    if not nth:
        return now.format(value=value_of(turn, turn.start))
    step = turn.steps[nth - 1]
    said: list[Text] = [_("A robot made that move.")] if nth in played.by_stand_in else []
    if step.cost:
        said += [_better_move(played, step), _mistake(played, step)]
    elif step.kind == "shut":
        said.append(_("No move was better."))
    if step.luck:
        luck = _("Lucky: worth {amount}.") if step.luck > 0 else _("Unlucky: it cost {amount}.")
        said.append(luck.format(amount=_amount(turn, step.luck)))
    if turn.stakes.alone and nth == len(turn.steps):
        return paragraph(*said, _("Final score: {score}.", score=played.game.scores[played.player]))
    return paragraph(*said, now.format(value=value_of(turn, step.value)))


def value_of(turn: TurnReview, value: float) -> Message | Figure:
    """What a position was worth: an expected score, or a chance to win."""
    return Figure(abs(value), 1) if turn.stakes.alone else percent(value, 1)


def scaled(turn: TurnReview, change: float) -> float:
    """A change in value, in points of score or in percentage points."""
    return float(change if turn.stakes.alone else change * 100)


def _result(name: PlayerName, score: int, won: bool) -> Message:
    if not score and won:
        return about(name, _("{name} shut the box and won."), _("You shut the box and won."))
    if not score:
        return about(name, _("{name} shut the box."), _("You shut the box."))
    if won:
        return about(
            name, _("{name} scored {score} and won."), _("You scored {score} and won."), score=score
        )
    return about(name, _("{name} scored {score}."), _("You scored {score}."), score=score)


def _figures(turn: TurnReview, cost: float) -> Text:
    """What could be hoped for at the start, and what the dice and the choices did to that."""
    if turn.stakes.alone:
        start = _("Best play scores {start} on average.")
        helped = _("The dice saved {amount}.")
    else:
        start = _("The chance to win began at {start}.")
        helped = _("The dice added {amount}.")
    dice = helped if turn.luck > 0 else _("The dice cost {amount}.")
    choices = _("The choices cost {amount}.", amount=_amount(turn, cost))
    return paragraph(
        start.format(start=value_of(turn, turn.start)),
        dice.format(amount=_amount(turn, turn.luck)) if turn.luck else None,
        choices if cost else _("The choices cost nothing."),
    )


def _on_dice(luck: float, slight: float) -> Message:
    if abs(luck) <= slight:
        return _("Ordinary dice.")
    return _("Lucky dice.") if luck > 0 else _("Unlucky dice.")


def _on_choices(cost: float, slight: float) -> Message:
    if not cost:
        return _("Perfect choices.")
    return _("Good choices.") if cost < slight else _("Costly choices.")


def _better_move(played: PlayedTurn, step: BoxStep) -> Text:
    """What would have been better than a costly step, and why."""
    position, choice = _choice_at(played, step)
    best = next(iter(position.ranked()))
    if position.roll:
        better = _(
            "With a roll of {roll}, it was better to shut {best} than {boxes}.",
            roll=position.roll,
            best=listing(best),
            boxes=listing(choice),
        )
    elif best == (1,):
        better = _("It was better to roll one die.")
    else:
        better = _("It was better to roll two dice.")
    return paragraph(better, advice.why(position, best, choice))


def _mistake(played: PlayedTurn, step: BoxStep) -> Message:
    turn, throw = played.review, step.throw
    cost = _amount(turn, step.cost)
    if step.kind == "roll" and len(throw.dice) == 1:
        return _("Rolling one die instead of two dice cost {amount}.", amount=cost)
    if step.kind == "roll":
        return _("Rolling two dice instead of one die cost {amount}.", amount=cost)
    best = solver_for(played.game.rules).rank_moves(throw.open, throw.total, turn.stakes)[0]
    return _(
        "Shutting {boxes} instead of {best} cost {amount}.",
        boxes=listing(throw.shut),
        best=listing(best.boxes),
        amount=cost,
    )


def _choice_at(played: PlayedTurn, step: BoxStep) -> tuple[Position, Combination]:
    """The position that a step was chosen in, and the boxes or the number of dice chosen."""
    rules, stakes, throw = played.game.rules, played.review.stakes, step.throw
    if step.kind == "roll":
        return Position(rules, throw.open, None, stakes), (len(throw.dice),)
    return Position(rules, throw.open, throw.total, stakes), throw.shut


def _blunders(played: PlayedTurn, steps_before: int) -> list[Blunder]:
    blunders = []
    for nth, step in played.mistakes.items():
        position, choice = _choice_at(played, step)
        if position.roll:
            label = _("Try the roll of {roll} again", roll=position.roll)
        else:
            label = _("Try the choice of dice again")
        blunders.append(Blunder(label, position, choice, steps_before + nth, played.player))
    return blunders


def _amount(turn: TurnReview, change: float) -> Message:
    """A figure with its unit."""
    size = abs(scaled(turn, change))
    if size < 0.05:
        return _("under 0.1 points") if turn.stakes.alone else _("under 0.1 percentage points")
    if turn.stakes.alone:
        return _("{size} points", size=Figure(size, 1))
    return _("{size} percentage points", size=Figure(size, 1))
