"""Several devices press anything that any page, fresh or old, offers. Seats must stay true."""

from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from app.db.people import person_of
from app.tables.model.table import PATIENCE
from app.tables.model.tally import tally_with
from app.tables.store.tables import Store
from tests.support.games import KINDS
from tests.support.visitors import InProcess

WAYS = {
    "pontoon": [{}, {"match": "wins", "target": 2}],
    "shut-the-box": [
        {"play": play, "match": match, "target": target}
        for play in ("turns", "together")
        for match, target in (("single", ""), ("wins", 2), ("rounds", 3), ("out", 45))
    ],
}
EVERY_WAY = [(kind, way) for kind, ways in WAYS.items() for way in ways]

devices, choices = st.integers(0, 3), st.integers(0, 999)
names = st.sampled_from(["", "Ann", "ann", "Gus", "Zed", "You", "Player 2"])


def pick(items, choice):
    return items[choice % len(items)]


def buttons_on(page):
    """Every button that changes the table, apart from the game's own moves."""
    forms = [form for form in page.all("form", method="post") if "/t/" in form["action"]]
    every = [button for form in forms for button in form.all("button") if "name" in button.attrs]
    return [b for b in every if b["name"] not in ("square", "box") and b["value"] != "roll"]


class Device(InProcess):
    """Remembers its pages, and has the machine check each thing that it sends."""

    def __init__(self, app, machine):
        super().__init__(app)
        self.pages, self._machine = [], machine

    @property
    def person(self):
        with self.client.session_transaction() as session:
            return person_of(self._machine.store.database, session["browser"])

    def request(self, method, url, fields=None, **options):
        is_checked = method == "POST" and self._machine.code
        if is_checked:
            before, person = self._machine.table, self.person
        page = super().request(method, url, fields, **options)
        assert page.code < 500, (method, url, fields)
        if buttons_on(page):
            self.pages.append(page)
        if is_checked:
            self._machine.check_press(before, person, self.person, url, fields)
        return page


class Seats(RuleBasedStateMachine):
    def __init__(self, app, kind, way, reached):
        super().__init__()
        self.service, self.reached = app.extensions["parlour.service"], reached
        self.service.rng.seed(0)
        self.store, self.kind, self.way = self.service.store, kind, way
        self.devices = [Device(app, self) for _ in range(4)]
        self.code, self.finished = None, {}

    @property
    def table(self):
        return self.store.load(self.code)

    @initialize(second=st.sampled_from(["person", "perfect"]), starts=st.booleans())
    def open_a_table(self, second, starts):
        host, guest, *others = self.devices
        host.set_up(self.kind, "Ann", ("", second), action="invite", **self.way)
        self.code = host.code
        guest.join(host.table, "Gus")
        for device in others:
            device.get(host.table)
        if starts:
            host.press(action="new")

    @rule(presses=st.sampled_from([1, 3, 40]))
    def play(self, presses):
        for _ in range(presses):
            waiting_for = self.table.waiting_for
            movers = [device for device in self.devices if device.person in waiting_for]
            if not movers:
                return
            if (
                movers[0].page.find(id="moves") is None
                or movers[0].page.version != self.table.version
            ):
                movers[0].look()
            version = movers[0].page.version
            assert movers[0].move().version == version + 1

    @rule(
        who=devices, path=st.sampled_from(["", "", "/setup", "/name"]), choice=choices, name=names
    )
    def press_on_a_fresh_page(self, who, path, choice, name):
        device = self.devices[who]
        self.press(device, device.get(device.table + path), choice, name)

    @rule(who=devices, page=choices, choice=choices, name=names)
    def press_on_an_old_page(self, who, page, choice, name):
        if pages := self.devices[who].pages:
            self.press(self.devices[who], pick(pages, -page), choice, name)

    @rule(seat=choices, answer=st.sampled_from(["grant", "deny", None]))
    def come_back(self, seat, answer):
        outside = [device for device in self.devices if device.person not in self.table.members]
        if outside and (offered := pick(outside, seat).look().all("button", name="claim")):
            pick(outside, seat).press(claim=pick(offered, -seat - 1)["value"])
            if answer:
                self.press_as_host("", value=answer)

    @rule(verb=st.sampled_from(["remove", "stand-in", "give-up"]), choice=choices)
    def look_after_a_seat(self, verb, choice):
        self.press_as_host("/setup", choice, verb)

    @rule()
    def go_on(self):
        if self.table.status != "playing":
            self.press_as_host("", value="new")

    @rule(who=devices, to=devices)
    def link_two_devices(self, who, to):
        if self.devices[who].get(self.devices[to].private_link()).find("button", value="accept"):
            self.devices[who].press(action="accept")

    @rule()
    def wait(self):
        self.service.clock.now += PATIENCE

    def press(self, device, page, choice, name):
        if buttons := buttons_on(page):
            button = pick(buttons, choice)
            sent = {button["name"]: button["value"]}
            if typed := button.form.values().get("name"):
                typed[choice % len(typed)] = name
                sent["name"] = typed
            device.submit(button.form, sent)

    def press_as_host(self, path, choice=0, value=""):
        host = next(device for device in self.devices if device.person == self.table.host)
        buttons = [
            b for b in buttons_on(host.get(host.table + path)) if b["value"].startswith(value)
        ]
        if buttons:
            button = pick(buttons, choice)
            host.submit(button.form, {button["name"]: button["value"]})

    def check_press(self, before, was, person, url, fields):
        """What one press may do. It was sent by `was`, who is `person` afterward."""
        after, action = self.table, fields.get("action")
        self.reached[action] += after.version > before.version
        is_hosts = was == before.host
        for seat in before.seats + before.former_seats:
            now = after.seat(seat.id)
            assert now.computer == seat.computer
            if now.person != seat.person:
                asked = {(each.person, each.seat_id) for each in before.visitors.requests}
                is_granted = is_hosts and action == "grant" and (now.person, seat.id) in asked
                is_linked = action == "accept" and (seat.person, now.person) == (was, person)
                assert is_granted or is_linked, "a seat changed person without a yes"
        for seat in after.seats:
            if seat.id >= before.next_seat_id:
                has_joined = seat.person == person and action in ("join", "new")
                assert has_joined or (is_hosts and url.endswith(("/setup", "/players")))
        if before.round and after.round and before.games_begun == after.games_begun:
            for player, seat_id in enumerate(before.round.seat_ids):
                if before.round.has_moved(player):
                    assert after.round.seat_ids[player] == seat_id, "moves went to another seat"
        if after.round and after.games_begun == before.games_begun + 1:
            is_first_round = after.round.match is None or after.round.match.round == 1
            for seat_id in set(after.round.seat_ids) - set(
                before.round.seat_ids if before.round else ()
            ):
                assert after.is_seated(seat_id) or not is_first_round
        if action == "undo" and after.version > before.version:
            self.finished.pop(before.games_begun, None)  # a game's last move may be taken back

    @invariant()
    def it_reads_back_as_it_was(self):
        assert Store(self.store.database, KINDS.values()).load(self.code) == self.table

    @invariant()
    def finished_rounds_are_facts_and_everything_adds_up(self):
        table = self.table
        rounds = [
            self.store.game(table, game.number) for game in self.store.finished_games(table, 1000)
        ]
        now = {r.number: (r.seat_ids, r.log, r.outcome, r.finished_at) for r in rounds}
        assert {number: now.get(number) for number in self.finished} == self.finished
        self.finished = now
        self.reached["finished"] += len(rounds)

        won = Counter(r.seat_ids[p] for r in rounds if r.seat_ids[1:] for p in r.winners)
        for seat in table.seats + table.former_seats:
            assert tally_with(seat, table.round).wins == won[seat.id]
        if table.round and (match := table.round.match):
            totals = Counter()
            for played in rounds:
                if played.match and played.match.first_game == match.first_game:
                    totals.update(
                        played.outcome.scores if match.plan.is_by_total else played.winners
                    )
            players = range(len(table.round.seat_ids))
            assert table.round.standings.totals == tuple(totals[player] for player in players)

    @invariant()
    def a_game_in_play_waits_for_a_device_that_can_move(self):
        table = self.table
        assert bool(table.movers) == (table.status == "playing")
        for seat in table.movers.values():
            assert table.is_seated(seat.id)
            assert not seat.has_stand_in
            assert seat.person in {device.person for device in self.devices}


def run(app, kind, way, examples, steps):
    reached = Counter()
    run_state_machine_as_test(
        lambda: Seats(app, kind, way, reached),
        settings=settings(max_examples=examples, stateful_step_count=steps),
    )
    return reached


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "way"), EVERY_WAY, ids=str)
def test_seats_stay_true_whatever_is_pressed(make_app, kind, way):
    reached = run(make_app(limit_factor=1000, wait_for_disk=False), kind, way, examples=5, steps=25)
    assert reached["finished"], reached
    assert reached["grant"], reached
