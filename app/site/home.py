"""The home page, the rules, and typing the code of a table, a class or a private link."""

from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.classes.views.joining import to_class_named_in
from app.coach.views import daily
from app.common import codes
from app.common.errors import NoSuchTable
from app.devices.views import to_link_named_in
from app.tables.model import setup, solo
from app.tables.model.kind import Kind
from app.tables.model.table import Options, Table
from app.tables.service import MOST_RECALLED
from app.tables.views import match_words
from app.tables.views.access import service, stop_guessing
from app.tables.views.adapter import adapter_for
from app.tables.views.familiar import robot_to_play, soloist
from app.tables.views.naming import names_of
from app.web import limits
from app.web.context import person, time_now
from parlour.messages import Text, _

blueprint = Blueprint("home", __name__)

_TABLES_PER_PAGE = 20


class Starts(NamedTuple):
    """Where a game's buttons on the home page lead."""

    carry_on: Table | None
    """The latest table, or the family's, if it is unfinished or has guests."""
    again: Table | None
    """That table, if it is finished and none of the usual buttons would set it up again."""
    reusable: dict[str, Table]
    """For the buttons "new", "computer" and "alone": a table to use again, to keep its tally."""
    robot: str
    """The strategy that "computer" plays against."""


@blueprint.get("/")
def index() -> str:
    """The games that wait for this person, the ways to begin, and their other tables."""
    store = service().store
    page = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    found = store.tables_of(person(), _TABLES_PER_PAGE + 1, skip=(page - 1) * _TABLES_PER_PAGE)
    tables = found[:_TABLES_PER_PAGE]
    # A game on this screen alone is always "your turn", and Carry on already leads to it.
    waiting = [each for each in tables if each.my_turn and len(each.table.members) > 1]
    return render_template(
        "site/home.html",
        starts={kind: _starts(kind) for kind in store.kinds.values()},
        unusual_at=_unusual_at,
        puzzles=daily.todays_five(),
        now=time_now(),
        waiting=waiting,
        tables=[each for each in tables if each not in waiting],
        names_at=lambda table: names_of(table, [seat.id for seat in table.seats], person()),
        next_page=page + 1 if len(found) > _TABLES_PER_PAGE else None,
    )


@blueprint.get("/<kind:kind>/rules")
def rules(kind: Kind) -> str:
    """How to play: by the rules of the table that asks, or else the usual ones."""
    table = None
    if code := codes.read(request.args.get("table", "")):
        stop_guessing(code)
        try:
            table = service().store.load(code)
        except NoSuchTable:
            limits.count_wrong_code(code)
    playing = table if table and table.kind is kind else setup.unopened(kind, "", "")
    return render_template(
        f"games/{kind.slug}/rules.html",
        kind=kind,
        table=table,
        rules=playing.rules,
        match_rule=match_words.rule_of(kind, playing.options.plan),
        everyone_at_once=playing.options.together,
        every_score_counts=playing.options.plan.is_by_total,
    )


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    """Go to the table, class or private link whose code was typed, or whose link was pasted."""
    if to_link := to_link_named_in(request.args.get("code", "")):
        return to_link
    if to_class := to_class_named_in(request.args.get("code", "")):
        return to_class
    code = codes.find(request.args.get("code", ""))
    if code is None:
        raise NoSuchTable
    stop_guessing(code)
    service().store.load(code)
    return redirect(url_for("board.show", code=code), 303)


def _unusual_at(table: Table) -> list[Text]:
    """How a table's games differ from the usual ones."""
    plan = table.options.plan
    differences = (
        adapter_for(table.kind).idle(table.rules).house_rules,
        match_words.title_of(plan) if plan != Options().plan else None,
        _("Everyone at once") if table.options.together else None,
    )
    return [words for words in differences if words]


def _starts(kind: Kind) -> Starts:
    recent = service().store.recent(person(), kind, MOST_RECALLED)
    reusable: dict[str, Table] = {}
    robot, player = robot_to_play(kind), soloist(kind, recent)
    for listed in reversed(recent):
        button = _button_for(listed.table)
        if any(seat.computer not in (None, robot) for seat in listed.table.seats):
            continue
        seat = solo.only_person(listed.table)
        if seat and (seat.name, seat.help) != (player.name, player.help):
            continue
        # Someone alone wants their best and their average more than a game left half played.
        if button and (listed.status == "over" or button == "alone"):
            reusable[button] = listed.table
    if not recent:
        return Starts(None, None, reusable, robot)
    leading = recent[0]
    if solo.only_person(leading.table) and leading.status != "ready":
        # That has buttons of its own, so it does not take the family's.
        leading = next((each for each in recent if solo.is_family(each.table)), leading)
    latest = leading.table
    if leading.status != "over" or len(latest.members) > 1:
        return Starts(latest, None, reusable, robot)
    return Starts(None, None if _button_for(latest) else latest, reusable, robot)


def _button_for(table: Table) -> str | None:
    """The button, if any, that would set up just this table. None may hide unusual rules."""
    if len(table.members) > 1 or (table.rules, table.options) != (table.kind.rules(), Options()):
        return None
    people = [seat for seat in table.seats if not seat.computer]
    if (
        any(seat.has_stand_in or (seat.help and not seat.name) for seat in people)
        or len(table.seats) not in table.kind.seats
    ):
        return None
    if len(people) == 1:
        return {1: "alone", 2: "computer"}.get(len(table.seats))
    is_two_unnamed = len(people) == len(table.seats) == 2 and not any(seat.name for seat in people)
    return "new" if is_two_unnamed else None
