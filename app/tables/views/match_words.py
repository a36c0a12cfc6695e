"""A match in words: what it is called, where it stands, and who has won it."""

from collections.abc import Sequence

from app.tables.model.kind import Kind
from app.tables.model.matches import Match, MatchPlan, Standings
from app.tables.model.rounds import Round
from app.tables.views.naming import PlayerName, about, list_of
from app.tables.views.view import View
from parlour.messages import Message, Text, _, ngettext, paragraph

_BEST_OF = {2: _("Best of three"), 3: _("Best of five"), 4: _("Best of seven")}
_MOST_NAMES = 3


def title_of(plan: MatchPlan) -> Message:
    """A match as people say it."""
    if plan.format == "wins":
        first_to = ngettext("First to {count} win", "First to {count} wins", plan.target)
        return _BEST_OF.get(plan.target, first_to)
    if plan.format == "rounds":
        return ngettext("{count} round", "{count} rounds", plan.target)
    return _("Out at {total}", total=plan.target)


def rule_of(kind: Kind, plan: MatchPlan) -> Text | None:
    """How a table's match is won, for its rules page."""
    if plan.format == "wins":
        return ngettext(
            "This table is playing a match: the first to win {count} round is the champion.",
            "This table is playing a match: the first to win {count} rounds is the champion.",
            plan.target,
        )
    if plan.format == "rounds" and kind.has_scores:
        rounds = ngettext(
            "This table is playing a match of {count} round.",
            "This table is playing a match of {count} rounds.",
            plan.target,
        )
        return paragraph(rounds, kind.total_rule)
    if plan.format == "out":
        return _(
            "This table is playing a match, out at {total}: scores are added up, and whoever "
            "reaches {total} is out. The last one in is the champion.",
            total=plan.target,
        )
    return None


def champions(played: Round, names: Sequence[PlayerName]) -> Message | None:
    """The headline of a match that is over."""
    match, standings = played.match, played.standings
    if not (match and standings and standings.is_over):
        return None
    if len(names) == 1 and match.plan.format == "out":
        return about(
            names[0],
            ngettext("{name} lasted {count} round", "{name} lasted {count} rounds", match.round),
            ngettext("You lasted {count} round", "You lasted {count} rounds", match.round),
        )
    if len(names) == 1:
        return about(
            names[0],
            ngettext(
                "{name} scored {total} in {count} round",
                "{name} scored {total} in {count} rounds",
                match.round,
            ),
            ngettext(
                "You scored {total} in {count} round",
                "You scored {total} in {count} rounds",
                match.round,
            ),
            total=standings.totals[0],
        )
    won = standings.champions
    if len(won) == 1:
        return about(names[won[0]], _("{name} is the champion!"), _("You are the champion!"))
    if len(won) > _MOST_NAMES:
        return ngettext("{count} player is champion!", "{count} players are champions!", len(won))
    return _("{names} are champions!", names=list_of(won, names)) if won else _("The match is over")


def match_line(view: View) -> Text | None:
    """The line under the banner: where the match stands, and what this player needs."""
    played = view.round
    if not (played and played.match and played.standings):
        return None
    match, standings = played.match, played.standings
    if standings.is_over:
        # A pupil's own score has the headline, so the champions are named here.
        named = champions(played, view.names) if view.scene.ended_turn else None
        over = named or _("{match}: the match is over.", match=title_of(match.plan))
        return paragraph(over, _how_it_was_decided(match, standings, view.names))

    if match.plan.format == "rounds":
        stage = _("Round {round} of {rounds}.", round=match.round, rounds=match.plan.target)
    else:
        stage = _("{match}, round {round}.", match=title_of(match.plan), round=match.round)
    player = view.turn
    if not view.my_turn and view.is_shared and len(view.own) == 1:
        (player,) = view.own
    if player in view.visible and (played.to_move or not view.sees_all):
        return paragraph(stage, _needs(view, played, player))
    if len(view.names) == 1 or (match.round == 1 and played.to_move):
        return stage
    return paragraph(stage, _who_leads(standings, view.names))


def _how_it_was_decided(
    match: Match, standings: Standings, names: Sequence[PlayerName]
) -> Message | None:
    """Why the champion won, where the score sheet alone would be a puzzle."""
    if standings.is_walkover:
        return _who_left(match, names)
    if len(names) > 1 and standings.out.intersection(standings.champions):
        return _("The last players went out together, so the lowest of their totals wins.")
    return None


def _who_left(match: Match, names: Sequence[PlayerName]) -> Message:
    if len(match.gone) > _MOST_NAMES:
        return _("The others have left.")
    gone = list_of(sorted(match.gone), names)
    return ngettext("{names} has left.", "{names} have left.", len(match.gone), names=gone)


def _who_leads(standings: Standings, names: Sequence[PlayerName]) -> Message | None:
    leaders = standings.leaders
    if len(leaders) == 1:
        return about(names[leaders[0]], _("{name} leads."), _("You lead."))
    shared = ngettext(
        "The lead is shared by {count} player.",
        "The lead is shared by {count} players.",
        len(leaders),
    )
    return shared if leaders else None


def _needs(view: View, played: Round, player: int) -> Message | None:
    match, standings, name = played.match, played.standings, view.names[player]
    assert match
    assert standings
    plan, totals = match.plan, view.totals
    if player in standings.out:
        return about(name, _("{name} is out, and can watch."), _("You are out, and can watch."))
    if player in match.gone:
        return None
    if player in match.late:
        return about(
            name,
            _("{name} joined late, so is not ranked."),
            _("You joined late, so are not ranked."),
        )
    if plan.format == "wins":
        return _wins_needed(name, plan.target - totals[player], has_won=totals[player] > 0)

    # Taking turns, those who have already played this round have their scores added.
    this_round = view.scores_to_add
    totals = {other: total + this_round.get(other, 0) for other, total in totals.items()}
    total = totals[player]
    if plan.format == "out" and player not in this_round:
        room = plan.target - 1 - total
        if not room:
            return about(name, _("{name} needs 0 to stay in."), _("You need 0 to stay in."))
        return about(
            name,
            _("{name} needs {room} or less to stay in."),
            _("You need {room} or less to stay in."),
            room=room,
        )
    if match.round == 1 and played.to_move and plan.format == "rounds" and played.kind.has_scores:
        return played.kind.total_rule
    rivals = [totals[other] for other in standings.contenders - {player} if other in totals]
    if not rivals or plan.format == "out":
        return about(name, _("{name} has {total}."), _("You have {total}."), total=total)
    rank = played.kind.rank
    return _gap(name, total, behind=rank(total) - min(map(rank, rivals)))


def _wins_needed(name: PlayerName, wins: int, has_won: bool) -> Message:
    if has_won:
        return about(
            name,
            ngettext("{name} needs {count} more win.", "{name} needs {count} more wins.", wins),
            ngettext("You need {count} more win.", "You need {count} more wins.", wins),
        )
    return about(
        name,
        ngettext("{name} needs {count} win.", "{name} needs {count} wins.", wins),
        ngettext("You need {count} win.", "You need {count} wins.", wins),
    )


def _gap(name: PlayerName, total: int, behind: int) -> Message:
    if behind > 0:
        of_them = _("{name} has {total}, and is {gap} behind.")
        to_you = _("You have {total}, and are {gap} behind.")
    elif behind < 0:
        of_them = _("{name} has {total}, and is {gap} ahead.")
        to_you = _("You have {total}, and are {gap} ahead.")
    else:
        of_them = _("{name} has {total}, and shares the lead.")
        to_you = _("You have {total}, and share the lead.")
    return about(name, of_them, to_you, total=total, gap=abs(behind))
