"""A match in words, and its score sheet."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from app.store.records import Result
from app.table.matches import MOST_ROUNDS, Match, Plan, Standing
from app.table.rounds import Round
from app.text import count
from app.web.plumbing.context import service
from app.web.table.scene import say
from parlour.messages import listing


class Cell(NamedTuple):
    """One player's round."""

    game: int
    round: int
    text: str
    won: bool


class Line(NamedTuple):
    """One player's match."""

    place: int
    name: str
    cells: list[Cell]
    total: int
    state: str
    """"champion", "leads", "out", "left", "unranked" or nothing."""


class Sheet(NamedTuple):
    """A row for each player, the best first, and a column for each round."""

    title: str
    rounds: range
    lines: list[Line]
    counts_wins: bool


def title_of(plan: Plan) -> str:
    """A match as people say it."""
    if plan.format == "wins":
        best_of = {2: "Best of three", 3: "Best of five", 4: "Best of seven"}
        return best_of.get(plan.target, f"First to {count(plan.target, 'win')}")
    return count(plan.target, "round") if plan.format == "rounds" else f"Out at {plan.target:,}"


def ranked(played: Round) -> dict[int, int]:
    """A figure for each place in a match, lower for those who stand better."""
    match, standing = _of(played)
    sign = 1 if match.plan.is_by_total else -1
    behind = max(standing.totals) + 1  # so that those who cannot be champion come last
    unranked = played.field.left | played.field.late
    return {
        p: sign * total + 2 * behind * (p in unranked) for p, total in enumerate(standing.totals)
    }


def sheet_of(code: str, played: Round, names: Sequence[str], shown: Set[int]) -> Sheet:
    """The sheet of a finished round's match, up to that round, for the places `shown`."""
    match, standing = _of(played)
    results = service().store.match_results(code, match.first_game, played.number, MOST_ROUNDS)
    rounds = range(match.round - len(results) + 1, match.round + 1)
    rank, lines = ranked(played), []
    for place in sorted(
        shown, key=lambda place: (place not in standing.leaders, rank[place], place)
    ):
        entrant, state = played.entrants[place], ""
        if entrant.withdrawn:
            continue
        if place in standing.leaders and len(names) > 1:
            state = "champion" if standing.is_over else "leads"
        elif entrant.left or entrant.late or place in standing.out:
            state = "left" if entrant.left else "unranked" if entrant.late else "out"
        lines.append(
            Line(place, names[place], _cells(place, rounds, results), standing.totals[place], state)
        )
    return Sheet(title_of(match.plan), rounds, lines, not match.plan.is_by_total)


def finish(played: Round, names: Sequence[str]) -> str:
    """The headline of a match that is over."""
    match, standing = _of(played)
    champions = [names[place] for place in standing.champions]
    if len(names) == 1 and match.plan.format == "out":
        return f"{names[0]} lasted {count(match.round, 'round')}"
    if len(names) == 1:
        return f"{names[0]} scored {standing.totals[0]:,} in {count(match.round, 'round')}"
    if len(champions) == 1:
        return say(champions[0], "{name} is the champion!", "You are the champion!")
    if len(champions) > 3:
        return f"{len(champions)} players are champions!"
    return f"{listing(champions)} are champions!" if champions else "The match is over"


def progress(played: Round, names: Sequence[str], place: int | None, visible: Set[int]) -> str:
    """Where a match stands, and what the player at `place` needs."""
    match, standing = _of(played)
    plan = match.plan
    stage = f"{title_of(plan)}, round {match.round}."
    if plan.format == "rounds":
        stage = f"Round {match.round} of {plan.target}."
    if standing.is_over:
        return f"{title_of(plan)}: the match is over."
    if place is not None and (played.game.to_move or len(visible) < len(names)):
        return f"{stage} {_needs(played, names[place], place, len(visible) == len(names))}"
    leaders = [names[leader] for leader in standing.leaders]
    if len(names) == 1 or not leaders or (match.round == 1 and played.game.to_move):
        return stage
    if len(leaders) > 1:
        return f"{stage} The lead is shared by {len(leaders)} players."
    return f"{stage} {say(leaders[0], '{name} leads.', 'You lead.')}"


def _of(played: Round) -> tuple[Match, Standing]:
    assert played.match
    assert played.standing
    return played.match, played.standing


def _needs(played: Round, name: str, place: int, sees_others: bool) -> str:
    match, standing = _of(played)
    (format_, target), total = match.plan, standing.totals[place]
    if place in standing.out:
        return say(name, "{name} is out, and can watch.", "You are out, and can watch.")
    if place in played.field.late:
        return say(
            name, "{name} joined late, so is not ranked.", "You joined late, so are not ranked."
        )
    if format_ == "wins":
        wins = count(target - total, "more win") if total else count(target, "win")
        return say(name, "{name} needs {wins}.", "You need {wins}.", wins=wins)
    if format_ == "out":
        if not (room := target - 1 - total):
            return say(name, "{name} needs 0 to stay in.", "You need 0 to stay in.")
        return say(
            name,
            "{name} needs {room:,} or less to stay in.",
            "You need {room:,} or less to stay in.",
            room=room,
        )
    others = [standing.totals[other] for other in standing.contenders - {place}]
    if match.round == 1 and played.game.to_move:
        return "The lowest total wins."
    if not (others and sees_others):
        return say(name, "{name} has {total:,}.", "You have {total:,}.", total=total)
    if (gap := total - min(others)) > 0:
        return say(
            name,
            "{name} has {total:,}, and is {gap:,} behind.",
            "You have {total:,}, and are {gap:,} behind.",
            total=total,
            gap=gap,
        )
    if gap < 0:
        return say(
            name,
            "{name} has {total:,}, and leads by {gap:,}.",
            "You have {total:,}, and lead by {gap:,}.",
            total=total,
            gap=-gap,
        )
    return say(
        name,
        "{name} has {total:,}, and shares the lead.",
        "You have {total:,}, and share the lead.",
        total=total,
    )


def _cells(place: int, rounds: range, results: Mapping[int, Result]) -> list[Cell]:
    cells = []
    for number, (game, result) in zip(rounds, results.items(), strict=True):
        score = result.scores[place] if place < len(result.scores) else None
        won = place in result.winners and len(result.scores) > 1
        unscored = "" if any(each is not None for each in result.scores) else "1" if won else "0"
        text = (
            unscored if score is None else f"{score}*" if place in result.cut_short else str(score)
        )
        cells.append(Cell(game, number, text, won))
    return cells
