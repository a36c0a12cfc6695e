"""The words above a race: how many have finished, and where the reader came."""

from app.common.text import ordinal
from app.tables.model.rounds import Round
from app.tables.race import privacy
from app.tables.race.privacy import Sight
from app.tables.race.view import RaceView
from app.tables.views import match_words
from app.tables.views.banner import Banner, against_record, is_celebrating, who_won, whose_turn
from app.tables.views.scene import CROWD
from parlour.messages import Message, Text, _, ngettext, paragraph


def banner_of(view: RaceView) -> Banner:
    """What the banner says now."""
    played, ended = view.round, view.scene.ended_turn
    headline: Text
    player: int | None
    if ended and not _has_ended_for_a_family(view):
        headline, player = ended.headline, ended.player
    elif view.status == "over":
        headline = match_words.champions(played, view.names) or who_won(view, played)
        player = next(iter(played.champions or played.winners), None)
    elif view.turn is None:
        return Banner(_("Everyone is playing"), _how_it_stands(view))
    else:
        headline, player = whose_turn(view, view.turn), view.turn
    return Banner(
        headline,
        _prompt(view),
        player,
        is_celebrating=_is_celebrating(view),
        up_next=view.turn if ended else None,
    )


def _has_ended_for_a_family(view: RaceView) -> bool:
    """A family is told who won. In a crowd, or in private, your own score comes first."""
    is_family = 1 < len(view.race.boards) <= CROWD and not view.sight.is_private
    return is_family and view.status == "over"


def _prompt(view: RaceView) -> Text | None:
    played, has_company = view.round, len(view.race.boards) > 1
    if _has_ended_for_a_family(view) and len(view.own) > 1 and not played.champions:
        return _how_it_stands(view)  # on a shared screen, one place would be nobody's in particular
    if view.own_board is not None and view.own_board not in played.to_move and has_company:
        is_in_headline = _has_ended_for_a_family(view) and not played.champions
        result = who_won(view, played) if played.winners and not is_in_headline else None
        return paragraph(_position(played, view.sight, view.own_board), result)
    if view.status == "over":
        if played.match and played.is_last and has_company and played.winners:
            return who_won(view, played)
        if record := against_record(view, played):
            return record
    return _how_it_stands(view) if view.is_wall else view.scene.prompt(view.my_turn)


def _is_celebrating(view: RaceView) -> bool:
    """A screen with a board of its own has confetti only if that board won."""
    played = view.round
    if view.is_wall or len(played.seat_ids) == 1:
        return is_celebrating(view, played)
    return view.own_board in (played.champions if played.match else played.winners)


def _how_it_stands(view: RaceView) -> Message:
    """How many have finished, or the winning score."""
    played, race = view.round, view.race
    if played.to_move:
        return ngettext(
            "{count} of {all} has finished.",
            "{count} of {all} have finished.",
            len(race.scores),
            all=len(race.boards),
        )
    if played.winners and played.winners[0] in view.visible:
        return played.kind.best_score.format(score=race.scores[played.winners[0]])
    return _("The round is over.")


def _position(played: Round, sight: Sight, player: int) -> Text:
    """For someone who has finished: where they came, and how many are still playing."""
    ranked = privacy.ranks(played)
    place = ordinal(1 + sum(rank < ranked[player] for rank in ranked.values()))
    if played.to_move:
        position = _("{place} so far.", place=place)
    elif played.match:
        position = _("{place} of {all} in this round.", place=place, all=len(ranked))
    else:
        position = _("{place} of {all}.", place=place, all=len(ranked))
    still_playing = ngettext(
        "{count} player is still playing.",
        "{count} players are still playing.",
        len(played.to_move),
    )
    return paragraph(
        position if sight.may_know_position(player, ranked) else None,
        still_playing if played.to_move else None,
    )
