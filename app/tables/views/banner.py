"""The words above and below the board: whose turn it is, what to do, and what has just happened."""

from typing import NamedTuple

from app.common.names import in_sentence
from app.common.text import ago
from app.tables.model import joining, tally, undo, waiting
from app.tables.model.rounds import NOTES, UNDO, Round
from app.tables.model.table import Abandoned, Seat
from app.tables.views import match_words, playback
from app.tables.views.naming import about, list_of
from app.tables.views.view import View
from parlour.messages import Figure, Message, Text, _, ngettext, paragraph

_MOST_NEWS = 12  # log entries read aloud at once, which is about one turn
_MOST_NAMES = 3  # in a headline


class Banner(NamedTuple):
    """The coloured strip above the board."""

    headline: Text
    prompt: Text | None
    player: int | None = None
    """Whose colour it wears."""
    is_muted: bool = False
    """Whether the reader is waiting for someone on another device."""
    is_celebrating: bool = False
    up_next: int | None = None
    """Whom the prompt calls, while an ended turn is on show. It then goes by the buttons."""


def banner_of(view: View) -> Banner:
    """What the banner says now."""
    played, ended = view.round, view.scene.ended_turn
    if played is None:
        return _before_the_game(view)
    if ended:
        headline, player = ended.headline, ended.player
    elif view.status == "over":
        headline = match_words.champions(played, view.names) or _result(view, played)
        player = next(iter(played.champions or played.winners), -1)
    else:
        assert view.turn is not None
        headline, player = whose_turn(view, view.turn), view.turn
    is_waiting = bool(view.own and view.table.waiting_for)
    return Banner(
        headline,
        _prompt(view, played),
        player if player >= 0 else None,
        is_muted=is_waiting and view.person not in view.table.waiting_for,
        is_celebrating=is_celebrating(view, played),
        up_next=view.turn if ended else None,
    )


def last_event(view: View) -> Text | None:
    """What has just happened, for the line under the board."""
    is_restarted = isinstance(view.table.undoable, Abandoned)
    if is_restarted and undo.is_offered(view.table, view.person):
        return _("A new game has begun. Undo brings the last one back.")
    told = _told(view, since=-1, aloud=False) or view.scene.story(1)
    return paragraph(_("The host has begun a new game."), told) if is_restarted else told


def news(view: View, seen: str | None) -> Text | None:
    """What has happened since the page last changed, for a screen reader."""
    if view.round is None or not seen:
        return None
    return _told(view, playback.entries_seen(view.round, seen), aloud=True)


def _before_the_game(view: View) -> Banner:
    table = view.table
    if table.damaged:
        prompt = _("The last game here could not be read. Press New Game to play on.")
        return Banner(table.kind.title, prompt)
    if not view.in_lobby:
        return Banner(table.kind.title, view.scene.prompt(my_turn=False))
    has_room = joining.has_room(table)
    headline = _("Waiting for players") if has_room else _("Ready to play")
    if table.kind.fixed_seats and has_room:
        if not view.is_shared or joining.has_empty_seat(table):
            return Banner(headline, _("There is a seat for a guest."))
        if view.is_host:
            prompt = _("Press Start, or let another phone play instead of this screen.")
            return Banner(headline, prompt)
    if not table.seats:
        return Banner(headline, _("Nobody has joined yet."))
    here = ngettext("{count} player is here.", "{count} players are here.", len(table.seats))
    starter = _("Press Start when you are ready.") if view.is_host else _("The host starts.")
    return Banner(headline, paragraph(here, starter))


def whose_turn(view: View, player: int) -> Message:
    """The headline while a player is to move."""
    is_called = view.my_turn and view.is_shared
    of_them = _("Your turn, {name}") if is_called else _("{name}'s turn")
    return about(view.names[player], of_them, _("Your turn"))


def _result(view: View, played: Round) -> Message:
    """The game's own words for how it ended, or else who won."""
    if (len(played.seat_ids) == 1 or not played.match) and (special := view.scene.result()):
        return special
    return who_won(view, played)


def who_won(view: View, played: Round) -> Message:
    """The winners of a finished game or round."""
    winners, is_alone = played.winners, len(played.seat_ids) == 1
    if is_alone or not winners:
        return _("The round is over")
    if len(winners) > _MOST_NAMES:
        return ngettext(
            "{count} player shares the win!", "{count} players share the win!", len(winners)
        )
    if len(winners) > 1:
        sentence = _("{names} win the round.") if played.match else _("{names} win!")
        return sentence.format(names=list_of(winners, view.names))
    if played.match:
        return about(view.names[winners[0]], _("{name} wins the round."), _("You win the round."))
    is_on_own_device = view.is_shared and view.own == set(winners)
    of_them = _("You win, {name}!") if is_on_own_device else _("{name} wins!")
    return about(view.names[winners[0]], of_them, _("You win!"))


def _prompt(view: View, played: Round) -> Text | None:
    if view.playing_back and not view.scene.ended_turn:
        return _("The computer is playing.")
    if view.status == "over":
        if played.match and played.is_last and len(played.seat_ids) > 1 and played.winners:
            return _result(view, played)
        if record := against_record(view, played):
            return record
        if view.scene.praise and view.own.intersection(played.winners):
            return paragraph(view.scene.praise, view.scene.prompt(my_turn=False))
    if view.turn is not None and not (view.my_turn or view.playing_back):
        mover = view.table.movers[view.turn]
        if not waiting.until_away(view.table, mover, view.now):
            return _away(view, mover)
    return view.scene.prompt(view.my_turn)


def _away(view: View, seat: Seat) -> Message:
    name = in_sentence(view.table.name_of(seat))
    if seat.moved_at is None:
        return _("{name} is away. The game will wait.", name=name)
    when = ago(view.now - seat.moved_at)
    return _("{name} is away, and last moved {when}. The game will wait.", name=name, when=when)


def against_record(view: View, played: Round) -> Text | None:
    """For someone who has just played alone: how that compares with their other games here."""
    seat = view.table.seat(played.seat_ids[0])
    if len(played.seat_ids) > 1 or seat.tally.best_alone is None or 0 not in view.visible:
        return None
    now = tally.tally_with(seat, played)
    is_new_best = now.best_alone != seat.tally.best_alone
    return paragraph(
        _("A new best!") if is_new_best else _("Best so far: {score}.", score=now.best_alone),
        ngettext(
            "Average over {count} game: {mean}.",
            "Average over {count} games: {mean}.",
            now.games_alone,
            mean=Figure(now.total_alone / now.games_alone, 1),
        ),
    )


def is_celebrating(view: View, played: Round) -> bool:
    """Confetti is for a person who has won a game or a whole match, or has a triumph alone."""
    if view.status != "over":
        return False
    if len(played.seat_ids) == 1:
        return view.scene.is_triumph
    winners = played.champions if played.match else played.winners
    return any(not view.table.seat(played.seat_ids[player]).computer for player in winners)


def _told(view: View, since: int, aloud: bool) -> Text | None:
    """The entries of the log from `since` on, in words."""
    if view.interruption:
        return view.interruption
    kinds = [event.kind for event in view.log[since:]]
    if kinds[-1:] == [UNDO]:
        return _("That move was taken back.")
    if view.my_turn and view.scene.nudge:
        return view.scene.nudge
    return view.scene.story(min(sum(kind not in NOTES for kind in kinds), _MOST_NEWS), aloud)
