"""The review of a game of Pontoon, in words. Moves and steps are both numbered from 1."""

from collections.abc import Sequence
from typing import cast

from app.games.pontoon.play.explaining import compare, one, why_it_loses, why_it_wins, why_lost
from app.tables.views.naming import PlayerName, about
from app.tables.views.review import Blunder, PlayerVerdict, Review, ToReview
from app.web.charts import Axes, Chart, Tick
from parlour.messages import Message, Text, _, listing, ngettext, paragraph
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.reasons import clearest_win
from parlour.pontoon.review import PontoonStep, review
from parlour.pontoon.rules import PontoonGame

_EXPLANATION = _(
    "After every move, one player can force a win whatever the other does. "
    "The line crosses over when that player lets the win go."
)


def describe(asked: ToReview) -> Review:
    """The review, open at one step."""
    record, names = asked.records[0], asked.names
    game = cast(PontoonGame, record.game)
    opening = len(game.log) - len(game.taken)  # the log's entries before the first move
    by_stand_in = {entry - opening + 1 for entry in record.by_stand_in}
    # The square that was taken and then taken back, by the step at which that happened.
    undone = {undo.entries_kept - opening: undo.events[0].numbers[0] for undo in record.taken_back}
    steps = review(game)
    step = min(max(asked.step or 0, 0), len(steps) - 1)

    comment: list[Text | None] = []
    if step in by_stand_in:
        comment.append(_("A robot made that move."))
    comment.append(_comment(steps[step], names))
    comment.append(_reason(steps, step))
    if step in undone:
        comment.append(
            about(
                names[game.mover(step)],
                _("{name} took {a_value} here, and it was taken back."),
                _("You took {a_value} here, and it was taken back."),
                a_value=one(game.values[undone[step]]),
            )
        )

    verdicts = []
    for player in (0, 1):
        verdict = _verdict(player, names[player], steps, by_stand_in)
        if any(game.mover(move - 1) == player for move in by_stand_in):
            verdict = verdict._replace(figures=_("A robot made some of these moves."))
        elif times := sum(game.mover(at) == player for at in undone):
            verdict = verdict._replace(figures=_("Moves taken back: {moves}.", moves=times))
        verdicts.append(verdict)
    return Review(
        verdicts=verdicts,
        step=step,
        last_step=len(steps) - 1,
        position=steps[step].game,
        comment=paragraph(*comment),
        chart=_chart(steps, names, step),
        explanation=_EXPLANATION,
        chart_names_players=True,
    )


def _comment(step: PontoonStep, names: Sequence[PlayerName]) -> Message:
    if step.game.winners:
        return about(names[step.leader], _("{name} wins."), _("You win."))
    if step.missed:
        values = _winning_values(step)
        return ngettext(
            "That let the win go: {values} would have kept it.",
            "That let the win go: {values} would each have kept it.",
            len(values),
            values=listing(map(one, values)),
        )
    return about(
        names[step.leader],
        _("With perfect play from here, {name} wins."),
        _("With perfect play from here, you win."),
    )


def _reason(steps: list[PontoonStep], at: int) -> Text | None:
    """Why the leader leads or, after a slip, how the move played compares with the best."""
    step = steps[at]
    if step.missed:
        return compare(GridPosition.of(steps[at - 1].game), _value_taken(step))
    if step.game.winners:
        return None
    position = GridPosition.of(step.game)
    return why_it_wins(position, clearest_win(position)) if position.winning else why_lost(position)


def _verdict(
    player: int, name: PlayerName, steps: list[PontoonStep], by_stand_in: set[int]
) -> PlayerVerdict:
    # A slip hands the lead to the other player.
    every_slip = [move for move, step in enumerate(steps) if step.missed and step.leader != player]
    slips = [move for move in every_slip if move not in by_stand_in]
    won = steps[-1].leader == player
    if not slips:
        return PlayerVerdict(
            player, _without_slips(name, won, steps[0].leader == player, bool(every_slip))
        )
    if won:
        sentence = about(
            name,
            ngettext(
                "{name} won, but let the win go once on the way.",
                "{name} won, but let the win go {count} times on the way.",
                len(slips),
            ),
            ngettext(
                "You won, but let the win go once on the way.",
                "You won, but let the win go {count} times on the way.",
                len(slips),
            ),
        )
    else:
        sentence = about(
            name,
            _("{name} lost, but could have won at move {move}."),
            _("You lost, but could have won at move {move}."),
            move=slips[-1],
        )
    blunders = [_blunder(steps, move) for move in slips]
    last = slips[-1]
    why = why_it_loses(GridPosition.of(steps[last - 1].game), _value_taken(steps[last]))
    return PlayerVerdict(
        player, sentence, paragraph(_slip(steps[last]), why), last, blunders=blunders
    )


def _blunder(steps: list[PontoonStep], move: int) -> Blunder:
    label = _("Try move {move} again", move=move)
    return Blunder(label, steps[move - 1].game, _value_taken(steps[move]), move)


def _value_taken(step: PontoonStep) -> int:
    return step.game.values[step.game.taken[-1]]


def _without_slips(
    name: PlayerName, won: bool, led_at_first: bool, stand_in_slipped: bool
) -> Message:
    if stand_in_slipped and won:
        return about(name, _("{name} won."), _("You won."))
    if stand_in_slipped:
        return about(
            name,
            _("{name} lost, because the robot that took over made a mistake."),
            _("You lost, because the robot that took over made a mistake."),
        )
    if not won:
        return about(
            name,
            _("{name} lost, and never had a winning move to find."),
            _("You lost, and never had a winning move to find."),
        )
    if led_at_first:
        return about(
            name,
            _("{name} won, holding on to the win from the start."),
            _("You won, holding on to the win from the start."),
        )
    return about(
        name,
        _("{name} won, holding on to the win once it was offered."),
        _("You won, holding on to the win once it was offered."),
    )


def _slip(step: PontoonStep) -> Text:
    taken, values = _value_taken(step), _winning_values(step)
    return ngettext(
        "Took {a_taken} at a total of {total}, when {values} would have won.",
        "Took {a_taken} at a total of {total}, when {values} would each have won.",
        len(values),
        a_taken=one(taken),
        total=step.game.total - taken,
        values=listing(map(one, values)),
    )


def _winning_values(step: PontoonStep) -> list[int]:
    return sorted({step.game.values[square] for square in step.missed})


def _chart(steps: list[PontoonStep], names: Sequence[PlayerName], at: int) -> Chart:
    axes, heights = Axes(0, len(steps) - 1, top=4), (3, 1)  # a level for each player
    points = [(move, heights[step.leader]) for move, step in enumerate(steps)]
    lines = [
        axes.line("cost" if steps[move].missed else "luck", points[move - 1], points[move])
        for move in range(1, len(steps))
    ]
    rows = [
        (move, step.game.total, names[step.leader].label, _("Yes") if step.missed else _("No"))
        for move, step in enumerate(steps)
    ]
    return Chart(
        title=_("Who was winning after each move"),
        x_label=_("Move"),
        x_ticks=axes.x_ticks(),
        y_ticks=[Tick(axes.y(heights[player]), name.label) for player, name in enumerate(names)],
        bars=[],
        lines=lines,
        dot=(axes.x(at), axes.y(points[at][1])),
        key={"luck": _("Nothing changed"), "cost": _("A win missed")},
        columns=(_("Move"), _("Total"), _("Winning"), _("Win missed")),
        rows=rows,
    )
