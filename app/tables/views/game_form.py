"""The half of the set-up form that says what to play. An error loses nothing that was typed."""

from typing import cast

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, StringField

from app.common.errors import Malformed
from app.tables.model.matches import MOST_ROUNDS, Format, MatchPlan
from app.tables.model.setup import GameChoice
from app.tables.model.table import Options, Table
from app.tables.views import match_words
from app.tables.views.adapter import adapter_for
from app.web.forms import Form, NumberField, OneOf
from parlour.game import Rules
from parlour.messages import Message, _


class _SharedOptions(Form):
    """The options that every game has. Check boxes are labelled in `setup.html`."""

    no_hints = BooleanField()
    clear_tally = BooleanField()
    discreet = BooleanField()
    match = OneOf(
        _("How long to play"),
        {
            "single": _("One game"),
            "wins": _("Most wins"),
            "rounds": _("Rounds"),
            "out": _("Last one in"),
        },
        _("Choose one game, or one of the matches."),
    )
    target = NumberField(
        _("Number of wins, rounds or points"),
        _("The number must be a whole number from {lowest} to {highest}."),
        1,
        MOST_ROUNDS,
    )
    target_was = StringField()
    """The number that belonged to a match when the form was drawn."""
    play = OneOf(
        _("How to play"),
        {"turns": _("Take turns"), "together": _("Everyone at once")},
        _("Choose turns, or everyone at once."),
    )


class GameForm:
    """A table's rules and options, as they stand or as they were `posted`."""

    def __init__(self, table: Table, posted: "MultiDict[str, str] | None" = None) -> None:
        self._kind = table.kind
        self.options = _SharedOptions(posted, data=None if posted else _fields_of(table.options))
        self.rules = adapter_for(table.kind).options(posted, None if posted else table.rules)

    @property
    def errors(self) -> dict[str, Message]:
        """What `read` found wrong, by the id of each field."""
        return self.rules.problems | self.options.problems

    @property
    def usual_targets(self) -> dict[str, int]:
        """The matches that this game has, each with a sensible number for the rules on the form."""
        targets = {"wins": 2}
        if self._kind.has_scores:
            targets["rounds"] = 5
        if limits := self._out_limits():
            targets["out"] = limits[0]
        return targets

    def title_of(self, format_: Format) -> Message:
        """A match as people say it, with its number from the form if it is the one chosen."""
        chosen = self.options.match.data == format_ and self.options.target.data
        return match_words.title_of(MatchPlan(format_, chosen or self.usual_targets[format_]))

    def read(self, players: int | None) -> GameChoice | None:
        """The choice, or None if there are `errors`. `players` is None if guests are to come."""
        options = self.options
        self.rules.validate()
        plan = self._read_plan(players)
        together = options.play.data == "together"
        if together and not self._kind.has_scores:
            _refuse(options.play, _("{game} is always played in turns.", game=self._kind.title))
        elif options.discreet.data and not together:
            _refuse(options.play, _("Scores can be kept private only when everyone plays at once."))
        if self.errors:
            return None
        chosen = Options(plan, together, not options.no_hints.data, options.discreet.data)
        return GameChoice(self._read_rules(), chosen, options.clear_tally.data)

    def _read_rules(self) -> Rules:
        try:
            return self._kind.rules(**self.rules.data)
        except Malformed:  # the form says why, and meanwhile needs some rules to go by
            return self._kind.rules()

    def _out_limits(self) -> tuple[int, int] | None:
        return self._kind.out_at(self._read_rules())

    def _read_plan(self, players: int | None) -> MatchPlan:
        options, format_ = self.options, self.options.match.data
        if format_ == "out" and (limits := self._out_limits()):
            options.target.highest = limits[1]
        options.validate()
        if format_ == "single":
            options.target.errors = []  # it is not in use
            # The script chooses a match as a number is typed. Without it, we must ask.
            was = options.target_was.data
            if was is not None and options.target.typed.strip() not in ("", was.strip()):
                _refuse(
                    options.match, _("A number is for a match. Choose one, or clear the number.")
                )
            return MatchPlan()
        if format_ not in self.usual_targets:
            no_scores = _("{game} has no scores to add up. Play for wins.", game=self._kind.title)
            _refuse(options.match, no_scores)
            return MatchPlan()
        if format_ == "wins" and players is not None and players < 2:
            _refuse(options.match, _("A match for the most wins needs at least two players."))
        return MatchPlan(format_, options.target.data or self.usual_targets[format_])


def _refuse(field: Field, reason: Message) -> None:
    field.errors = [cast(str, reason)]  # WTForms only keeps it for the template


def _fields_of(options: Options) -> dict[str, object]:
    return {
        "no_hints": not options.hints,
        "match": options.plan.format,
        "target": None if options.plan.format == "single" else options.plan.target,
        "play": "together" if options.together else "turns",
        "discreet": options.private,
    }
