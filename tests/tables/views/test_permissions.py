"""Who may do what, route by route."""

import pytest

from tests.support.tables import version_of

pytestmark = pytest.mark.slow

ROLES = ("host", "guest", "watcher", "removed")
EVERYONE = " ".join(ROLES)
ADA, GUS, OTHER = 0, 1, 2
ASKED = 7  # a request is numbered by the table's version

# When, the path under the table, what is sent, and who may.
POSTS = [
    ("host's turn", "", {"action": "roll"}, "host"),
    ("guest's turn", "", {"action": "roll"}, "guest"),
    ("guest has rolled", "", {"box": 9}, "guest"),
    ("host's turn", "", {"action": "new"}, "host"),
    ("over", "", {"action": "new"}, "host guest"),
    ("closed", "", {"action": "invite"}, "host"),
    ("host's turn", "", {"action": "close"}, "host"),
    ("host's turn", "", {"action": "join", "name": "New"}, "watcher"),
    ("closed", "", {"action": "join", "name": "New"}, ""),
    ("host's turn", "", {"action": "leave"}, "guest"),
    ("guest's turn", "", {"action": "stand-in", "seat": GUS}, "host guest"),
    ("guest's turn", "", {"action": "stand-in", "seat": OTHER}, "host"),
    ("host's turn", "", {"action": "stand-in", "seat": ADA}, "host"),
    ("host has gone", "", {"action": "stand-in", "seat": ADA}, "host guest"),
    ("computer stands in", "", {"action": "take-back", "seat": GUS}, "guest"),
    ("over", "/setup", {"action": "new", "name": "New"}, "host"),
    ("over", "/setup", {"action": "invite", "name": "New"}, "host"),
    ("host's turn", "", {"action": "remove", "seat": OTHER}, "host"),
    ("host's turn", "", {"action": "give-up", "seat": ADA}, "host"),
    ("host's turn", "", {"action": "give-up", "seat": GUS}, ""),
    ("host's turn", "/name", {"seat": GUS, "name": "New"}, "guest"),
    ("host's turn", "/name", {"seat": ADA, "name": "New"}, "host"),
    ("host's turn", "/players", {"next_seat": 9, "seat": ADA, "name": "New"}, "host"),
    ("host's turn", "/setup", {"manage": "readmit"}, "host"),
    *(
        ("host's turn", "/setup", {"manage": f"{verb} {GUS}"}, "host")
        for verb in ("remove", "stand-in", "hand-over")
    ),
    ("guest has rolled", "", {"claim": OTHER}, "watcher"),
    ("closed", "", {"claim": ADA}, ""),
    ("claimed", "", {"action": "grant", "request": ASKED}, "host"),
    ("claimed", "", {"action": "deny", "request": ASKED}, "host"),
    ("claimed", "", {"action": "stop-asking"}, "watcher"),
    ("host's turn", "/delete", {}, "host"),
]
GETS = {
    "": EVERYONE,
    "/games": EVERYONE,
    "/games/1": EVERYONE,
    "/games/1/turns": EVERYONE,
    "/setup": "host",
    "/name": "host guest",
    "/delete": "host",
    "/results.csv": "host",
    "/results.xlsx": "host",
    "/games/1/sheet": "",  # a single game has none
}


@pytest.fixture
def arrange(host, visitor, luck, clock):
    def lose_turn(player):
        luck.will_roll(1, 1, 1, 1)
        player.look()
        for button in ({"action": "roll"}, {"box": 2}, {"action": "roll"}):
            player.press(**button)

    def arrange(when):
        host.set_up("shut-the-box", "Ada", action="invite")
        guest, other, removed, watcher = (visitor() for _ in range(4))
        for joiner in (guest, other, removed):
            joiner.join(host.table, "Gus")
        watcher.get(host.table)
        host.forge(host.table, action="remove", seat=3)
        host.forge(host.table, action="new")
        turns = {"guest's turn": 1, "guest has rolled": 1, "over": 3}.get(when, 0)
        for player in (host, guest, other)[:turns]:
            lose_turn(player)
        if when == "guest has rolled":
            luck.will_roll(4, 5)
            guest.forge(host.table, action="roll")
        elif when == "closed":
            host.press(action="close")
        elif when == "claimed":
            watcher.forge(host.table, claim=GUS)
        elif when == "host has gone":
            clock.now += 3600
        elif when == "computer stands in":
            host.forge(host.table, action="stand-in", seat=GUS)
        return dict(zip(ROLES, (host, guest, watcher, removed), strict=True))

    return arrange


@pytest.mark.parametrize(("when", "path", "fields", "allowed"), POSTS, ids=str)
def test_who_may_change_what(arrange, host, store, when, path, fields, allowed):
    people = arrange(when)
    table = host.table
    for role in ROLES:
        before = version_of(store, table[3:])
        page = people[role].forge(table + path, **fields)
        changed = version_of(store, table[3:]) != before
        assert changed == (role in allowed.split()), role
        assert page.code < 500
        if changed:
            people = arrange(when)
            table = host.table
        elif fields.get("action") != "stop-asking" and path != "/name":  # which have nothing to do
            reason = (
                page.state("news") if page.find(id="board") else page.find(**{"class": "notice"})
            )
            assert reason, "a refusal gives its reason"


def test_who_may_see_what(arrange, host):
    people = arrange("over")
    for path, allowed in GETS.items():
        answers = {role: people[role].get(host.table + path, follow=False).code for role in ROLES}
        assert answers == {role: 200 if role in allowed.split() else 303 for role in ROLES}


def test_every_route_under_a_table_is_covered(app):
    prefix = "/t/<code:code>"
    routes = {
        (
            method,
            rule.rule.removeprefix(prefix).replace("<int:number>", "1"),
        )
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if rule.rule.startswith(prefix)
    }
    assert routes == {("GET", path) for path in GETS} | {("POST", post[1]) for post in POSTS}


def test_in_pontoon_only_the_device_with_the_turn_takes_a_square(host, visitor):
    host.start("pontoon")
    host.press(action="invite")
    guest, watcher = visitor(), visitor()
    version = guest.join(host.table, "Gus").version
    watcher.get(host.table)
    for square, (mover, other) in enumerate([(host, guest), (guest, host)]):
        assert "on another device" in other.forge(host.table, square=square).message
        assert "watching" in watcher.forge(host.table, square=square).message
        assert mover.forge(host.table, square=square).version == version + square + 1
