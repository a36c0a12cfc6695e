"""Several browsers send valid, stale, repeated and malformed requests. Nothing may break."""

from collections import Counter
from urllib.parse import quote

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from app.tables.store.tables import Store
from tests.support.games import KINDS
from tests.support.tables import tally, version_of
from tests.support.visitors import InProcess

ODD = ["", " ", "\0", "a\0b", "-1", "0", "3", "٣", "²", "1e9", "9" * 30, "9" * 5000, str(2**63)]
ODD += ["\ud800", "\u202e", "👩‍👩‍👧", "<b>'\"", "{{7*7}}", "a\r\nb: c", "nan", "1.9", "0.0", "%"]
FIELDS = ["version", "square", "box", "action", "seat", "name", "player", "seen", "ticket", "edit"]
FIELDS += ["help", "boxes", "one_die", "hint", "step", "from", "page", "code", "open", "roll"]
FIELDS += ["to_beat", "after", "shown", "players", "games", "seed", "table", "csrf_token", "skip"]
FIELDS += ["match", "target", "play", "practice", "scoring", "manage", "board", "discreet"]
FIELDS += ["claim", "request", "key", "next_seat", "name_was", "sure", "former-0"]
AT_TABLE = [
    "",
    "/setup",
    "/name",
    "/players",
    "/delete",
    "?since=1",
    "/games",
    "/games/1",
    "/games/1/turns",
]
AT_TABLE += ["/games/1/sheet", "/results.csv", "/results.xlsx"]
ELSEWHERE = [
    "/",
    "/join",
    "/advisor",
    "/lab",
    "/pontoon/rules",
    "/pontoon",
    "/shut-the-box/setup",
    "/devices",
    "/devices/accept",
]

WAYS = [{}, {"match": "out", "target": 20}, {"match": "wins", "play": "together", "discreet": "on"}]
WAYS += [{"match": "rounds", "target": 2, "play": "together", "scoring": "digits"}]

people, choices = st.integers(0, 2), st.integers(0, 999)
odd = st.sampled_from(ODD) | st.text(max_size=8)
tampering = st.dictionaries(st.sampled_from(FIELDS), odd | st.lists(odd, max_size=2), max_size=3)


def pick(items, choice):
    return items[choice % len(items)]


class Browser(InProcess):
    """Remembers every page and request, and fails at any server error."""

    def __init__(self, app, answers):
        super().__init__(app)
        self.pages, self.posts, self._answers = [], [], answers

    def request(self, method, url, fields=None, **options):
        page = super().request(method, url, fields, **options)
        assert page.code < 500, (method, url, fields)
        self._answers[page.code] += 1
        if method == "POST":
            self.posts.append((url, fields))
        if page.find("form", method="post"):
            self.pages.append(page)
        return page


class Parlour(RuleBasedStateMachine):
    def __init__(self, app, answers):
        super().__init__()
        self.service = app.extensions["parlour.service"]
        self.service.rng.seed(0)
        self.browsers = [Browser(app, answers) for _ in range(3)]
        self.answers, self.versions = answers, {}

    @initialize(
        kind=st.sampled_from(list(KINDS)),
        computer=st.sampled_from(["person", "perfect"]),
        ways=st.sampled_from(WAYS),
    )
    def open_a_table(self, kind, computer, ways):
        host, guest, watcher = self.browsers
        host.set_up(
            kind,
            "Ann",
            ("", computer),
            action="invite",
            **(ways if KINDS[kind].has_scores else {"match": "wins" if ways else ""}),
        )
        guest.join(host.table, "Gus")
        host.look()
        host.press(action="new")
        watcher.get("")
        watcher.get(host.table)

    @rule(moves=st.integers(1, 10))
    def play(self, moves):
        for browser in self.browsers:
            browser.look()
            for _ in range(moves):
                if browser.page.my_turn:
                    browser.move()

    @rule(who=people, path=st.sampled_from(AT_TABLE[:2]), choice=choices)
    def press_any_button(self, who, path, choice):
        self.browsers[who].get(self.browsers[who].table + path)
        self.press_on_an_old_page(who, -1, choice, {})

    @rule(who=people, page=choices, choice=choices, fields=st.just({}) | tampering)
    def press_on_an_old_page(self, who, page, choice, fields):
        browser = self.browsers[who]
        forms = pick(browser.pages, page).all("form", method="post")
        button = pick([button for form in forms for button in form.all("button")], choice)
        pressed = {button["name"]: button["value"]} if "name" in button.attrs else {}
        browser.submit(button.form, pressed | fields)

    @rule(who=people, choice=choices)
    def send_a_request_again(self, who, choice):
        if posts := self.browsers[who].posts:
            self.browsers[who].request("POST", *pick(posts, -choice))

    @rule(
        who=people, path=st.sampled_from(AT_TABLE + ELSEWHERE), fields=tampering, post=st.booleans()
    )
    def send_nonsense(self, who, path, fields, post):
        browser = self.browsers[who]
        url = path if path in ELSEWHERE else browser.table + path
        if post:
            token = browser.get("").find("input", name="csrf_token")["value"]
            browser.request("POST", url, {"csrf_token": token} | fields)
        else:
            browser.get(url, query=fields)

    @rule(who=people, where=st.sampled_from(["/", "/t/", "{}/", "{}/games/", "/static/"]), what=odd)
    def visit_a_strange_address(self, who, where, what):
        browser = self.browsers[who]
        browser.get(where.format(browser.table) + quote(what, safe="", errors="surrogatepass"))

    @rule()
    def wait_an_hour(self):
        self.service.clock.now += 3600

    @invariant()
    def every_log_replays_and_the_tables_make_sense(self):
        store = Store(self.service.store.database, KINDS.values())
        for code in {browser.code for browser in self.browsers if browser.table}:
            if version_of(store, code) is None:
                continue
            table = store.load(code)
            assert not table.damaged
            assert table == self.service.store.load(code)
            assert table.version >= self.versions.get(code, 0)
            self.versions[code] = table.version
            games = [store.game(table, number + 1) for number in range(table.games_begun)]
            won = sum(len(game.winners) for game in games)
            assert sum(tally(table).values()) <= won
            self.answers["wins"] += won
            if table.status == "playing":
                assert table.movers
                assert table.waiting_for <= table.members
                assert not any(seat.computer or seat.has_stand_in for seat in table.movers.values())


def test_no_requests_can_break_a_table(make_app, either_database):
    app = make_app(database_url=either_database, limit_factor=1000)
    answers = Counter()
    run_state_machine_as_test(
        lambda: Parlour(app, answers),
        settings=settings(max_examples=15, stateful_step_count=30),
    )
    assert all(answers[reached] for reached in (200, 404, 422, "wins")), answers
