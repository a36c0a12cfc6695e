"""The review of a game of Shut the Box: which turn and step to show, and the chart.

A step is a roll or a move. `verdicts.py` puts the figures into words.
"""

from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import cast

from app.common.green import taking_turns
from app.games.shut_the_box.play import verdicts
from app.games.shut_the_box.play.verdicts import PlayedTurn
from app.tables.model.rounds import Record
from app.tables.views.naming import PlayerName, about
from app.tables.views.review import PlayerVerdict, Review, ToReview
from app.web.charts import Axes, Chart, as_number, as_percent
from parlour.messages import Figure, _, listing
from parlour.shut_the_box.review import TurnReview, review
from parlour.shut_the_box.rules import BoxGame, Turn

_EXPLANATION = _(
    "Luck is what a roll was worth, with best play before and after: plus when the dice helped, "
    "and minus when they did not. Cost is how much worse a choice was than the best one."
)


def describe(asked: ToReview) -> Review:
    """The review, open at one step. Where each had their own box, the steps are one player's."""
    # Players who took turns share one game, which is reviewed once.
    records = list({id(record.game): record for record in asked.records.values()}.values())
    turns = [turn for record in records for turn in _turns_in(record)]
    wanted = next((turn for turn in turns if turn.player == asked.player), None)
    first_game = cast(BoxGame, records[0].game)
    own_boxes = len(first_game.order) == 1
    stepped = [wanted or turns[0]] if own_boxes else turns

    # The number of steps before each turn, and then in all.
    starts = list(accumulate((len(turn.entries) for turn in stepped), initial=0))
    step = asked.step
    if step is None:
        step = starts[stepped.index(wanted) + 1] if wanted else 0
    step = min(max(step, 0), starts[-1])
    nth = sum(end < step for end in starts[1:])
    turn, within = stepped[nth], step - starts[nth]

    winners = asked.winners if len(asked.names) > 1 else ()
    judged = [
        verdicts.verdict_on(
            each, asked.names[each.player], each.player in winners, 0 if own_boxes else starts[n]
        )
        for n, each in enumerate(turns)
    ]
    for player in first_game.order[len(turns) :]:
        no_turn = about(
            asked.names[player],
            _("{name} had no turn, because the box was already shut."),
            _("You had no turn, because the box was already shut."),
        )
        judged.append(PlayerVerdict(player, no_turn))
    return Review(
        verdicts=judged,
        step=step,
        last_step=starts[-1],
        position=turn.game if step == starts[-1] else _position(turn, within),
        comment=verdicts.comment_on(turn, within),
        chart=_chart(turn.review, asked.names[turn.player], within),
        explanation=_EXPLANATION,
        player=turn.player if own_boxes and len(asked.names) > 1 else None,
    )


def _turns_in(record: Record) -> list[PlayedTurn]:
    game, turns = cast(BoxGame, record.game), []
    by_player = game.entries_by_seat
    for reviewed in taking_turns(review(game)):
        entries: list[int] = []
        by_stand_in = set()
        for entry, event in by_player.get(reviewed.turn.seat, []):
            if event.kind in ("roll", "shut"):
                entries.append(entry)
                if entry in record.by_stand_in:
                    by_stand_in.add(len(entries))
            elif event.kind == "stuck":  # "I can't go" is shown together with the last roll
                entries[-1] = entry
        turns.append(PlayedTurn(game, reviewed, entries, by_stand_in))
    return turns


def _position(turn: PlayedTurn, within: int) -> BoxGame:
    """The game after that many of a turn's steps."""
    game = turn.game
    log = game.log[: turn.entries[within - 1] + 1 if within else 1]
    first = Turn(game.order[0], game.rules.all_boxes)
    begun = replace(game, finished=(), current=first, log=log[:1], halted=False)
    return reduce(type(game).after, log[1:], begun)


def _chart(turn: TurnReview, name: PlayerName, at: int) -> Chart:
    for_score = turn.stakes.alone
    values = [abs(turn.start), *(abs(step.value) for step in turn.steps)]
    axes = Axes(0, len(turn.steps), top=max(values) * 1.1 if for_score else 1)
    lines = []
    rows: list[tuple[object, ...]] = [(_("Beginning"), "", "", verdicts.value_of(turn, turn.start))]
    for n, step in enumerate(turn.steps, 1):
        if step.kind == "roll":
            style, what = "luck", _("Rolled {total}", total=step.throw.total)
            luck: Figure | str = Figure(verdicts.scaled(turn, step.luck), 1, is_signed=True)
        else:
            style, what, luck = "cost", _("Shut {boxes}", boxes=listing(step.throw.shut)), ""
        lines.append(axes.line(style, (n - 1, values[n - 1]), (n, values[n])))
        cost = Figure(verdicts.scaled(turn, step.cost), 1)
        rows.append((what, luck, cost, verdicts.value_of(turn, step.value)))
    if for_score:
        measure = _("Expected score")
        title = about(
            name, _("Expected score through {name}'s turn"), _("Expected score through your turn")
        )
    else:
        measure = _("Chance to win")
        title = about(
            name, _("Chance to win through {name}'s turn"), _("Chance to win through your turn")
        )
    return Chart(
        title=title,
        x_label=_("Rolls and moves"),
        x_ticks=axes.x_ticks(),
        y_ticks=axes.y_ticks(as_number if for_score else as_percent),
        bars=[],
        lines=lines,
        dot=(axes.x(at), axes.y(values[at])),
        key={"luck": _("A roll: luck"), "cost": _("A move: skill")},
        columns=(_("Step"), _("Luck"), _("Cost"), measure),
        rows=rows,
    )
