"""Every kind of page and state, for checks that all of them must pass."""

from tests.support.classes import correct, do_sum, make_class, sit, start
from tests.support.luck import CLEAN_SWEEP, FIVE_OF_EACH, sweep
from tests.support.visitors import InProcess

LONG = "Wolfeschlegelsteinhausenbergerdorffwelch"
NAMES = (LONG, "Ann", "Ben", "Cy", "Di", "Grandma", "Pupil ")
"""All that is typed on the tour, and so is not translated."""


def mishaps(device):
    """States that only a browser can reach, as no address leads to them."""
    device.expects_failed_requests = True
    device.page.goto("/shut-the-box/setup")
    device["#name-1"].fill(LONG * 2)
    device.pause()
    device["button.button--main[value=new]"].click()
    device.says("errors", "40")
    yield "set-up error"

    device.page.goto("/teach")
    device["#names"].fill(f"{LONG}\tDi\nAnn\tDi")
    device.pause()
    device["[value=create]"].click()
    device["#preview"].wait_for()
    device.page.wait_for_load_state()
    yield "a register's preview"
    device.pause()
    device["#save"].click()
    device["#register #names"].fill("Ann\tDi\nBen\tDi")
    device.pause()
    device["[value=add]"].click()
    device["#preview"].wait_for()
    device.page.wait_for_load_state()
    yield "a register, pasted again"

    device.page.goto("/pontoon")
    device.context.set_offline(True)
    device.pause()
    device["#new"].click()
    device["#trouble button"].wait_for()
    device.context.set_offline(False)
    yield "failed request"


def _pages(host, _guest, _luck):
    for path in (
        "",
        "pontoon",
        "shut-the-box",
        "pontoon/rules",
        "shut-the-box/rules",
        "pontoon/setup",
        "shut-the-box/setup",
        "advisor",
        "advisor?open=1,3,5,6,8&roll=11&to_beat=4&boxes=12",
        "advisor?roll=99",
        "lab",
        "lab?players=perfect,random&games=2000&seed=1",
        "lan",
        "nowhere",
        "join?code=ABC",
    ):
        host.get("")
        host.get(path)
        yield f"/{path}", host


def _pontoon(host, _guest, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.set_up("pontoon", LONG, "ليلى 🎲")
    yield "pontoon, long name", host
    for square in (4, 8, 12):
        host.press(square=square)
    yield "pontoon", host
    host.press(action="hint")
    yield "pontoon hint", host
    host.finish()
    yield "pontoon over", host
    yield from _looking_back(host, "pontoon")
    for path in ("", f"{host.table}/games", f"{host.table}/delete"):
        host.get(path)
        yield f"with a table: /{path.rpartition('/')[2]}", host


def _shut_the_box(host, _guest, luck):
    host.set_up("shut-the-box", "Ann", LONG, ("", "perfect"), boxes="12")
    luck.will_roll(1, 1, 1, 1, 5, 6)
    host.press(action="roll")
    host.press(box=2)
    host.press(action="roll")
    yield "box, turn passed", host
    host.press(action="roll")
    host.press(box=3)
    yield "box, one flipped", host
    host.press(action="hint")
    yield "box hint", host
    host.finish()
    yield "box over", host
    yield from _looking_back(host, "box")

    host.set_up("shut-the-box", "Ann", one_die="high-shut", practice="on")
    for dice, boxes in CLEAN_SWEEP:
        luck.will_roll(*dice)
        host.press(action="roll")
        for box in boxes:
            host.press(box=box)
        if boxes == [7]:
            yield "box, choice of dice", host
    yield "box shut", host


def _shelf(host, _guest, luck):
    host.get("shelf")
    yield "an empty shelf", host
    host.set_up("shut-the-box", LONG, "Ann")
    host.finish()
    host.set_up("shut-the-box", "Ann", ("", "random"), help=["on", ""])
    sweep(host, luck)
    yield "a new best, and the next robot", host
    for path in ("shelf", "", "pontoon/setup", "better"):
        host.get(path)
        yield f"with a shelf: /{path}", host


def _looking_back(host, game):
    for path in ("1?step=3", "1/turns"):
        host.get(f"{host.table}/games/{path}")
        yield f"{game} games/{path}", host


def _guests(host, guest, _luck):
    host.lobby("shut-the-box")
    yield "empty lobby", host
    guest.get(host.table)
    yield "invited", guest
    guest.join(host.table, LONG)
    yield "guest in the lobby", guest
    for number in range(34):
        InProcess(host.client.application).join(host.table, f"Pupil {number + 1}")
    host.look()
    yield "full lobby", host
    host.press(action="new")
    yield "35 players, watching", host
    guest.look()
    yield "35 players, to play", guest
    (stranger := InProcess(host.client.application)).join(host.table, "Pupil 3")
    yield "a namesake", stranger
    stranger.press(claim=3)
    InProcess(host.client.application).ask_for(host.table, "Pupil 3")
    stranger.look()
    yield "asking for a seat", stranger
    host.look()
    yield "asked about a seat", host
    host.get(f"{host.table}/setup")
    yield "players", host
    guest.get(f"{host.table}/name")
    yield "change my name", guest
    link = guest.private_link()
    yield "private link", guest
    (tablet := InProcess(host.client.application)).get(link)
    yield "accepting a link", tablet
    tablet.press(action="accept")
    tablet.get("devices")
    yield "my devices", tablet
    host.get(link)
    yield "a used link", host


def _matches(host, _guest, _luck):
    host.set_up("pontoon", "Ann", LONG, match="wins")
    host.move()
    yield "pontoon match", host
    host.finish()
    yield "pontoon between rounds", host
    robots = [(name, "highest") for name in ("Ben", "Grandma", "Cy", "Di", LONG)]
    host.set_up("shut-the-box", "Ann", *robots, match="rounds", target=10)
    yield "box match", host
    host.forge(host.table, action="stand-in", seat=0)
    host.press(action="new")
    yield "champion", host
    for path in ("games", "games/10/sheet"):
        host.get(f"{host.table}/{path}")
        yield path, host


def _class(host, pupil, luck):
    host.lobby("shut-the-box")
    pupil.join(host.table, "Ann")
    for number in range(34):
        InProcess(host.client.application).join(host.table, f"Pupil {number + 1}")
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"play": "together", "practice": "sums", "match": "rounds"})
    yield "wall", host
    pupil.look()
    luck.will_roll(1, 1, 1, 1)
    for button in ({"action": "roll"}, {"box": 3}, {"action": "roll"}, {"box": 2}):
        pupil.press(**button)
    yield "doing the sums", pupil
    pupil.press(action="roll")
    pupil.press(action="stuck")
    yield "finished first", pupil
    host.press(action="finish")
    yield "class sheet", host


def _lessons(teacher, pupil, luck):
    teacher.get("teach")
    yield "teach", teacher
    url = make_class(teacher, "\n".join(["Ann", LONG, *(f"Pupil {n}" for n in range(24))]))
    yield "choosing a lesson", teacher
    teacher.get(f"{url}/names")
    yield "all the names", teacher
    pupil.get(url)
    yield "no lesson", pupil
    for lesson in "adding", "sums":
        start(teacher, url, lesson)
        sit(pupil, url, LONG)
        for _ in range(15):
            do_sum(pupil, wrong_first=True)
    (other := InProcess(teacher.client.application)).get(url)
    yield "names", other
    sit(other, url, LONG)
    yield "asking for a name", other
    other.press(action="stop-asking")
    sit(other, url, "Ann")
    luck.will_roll(3, 4)
    for button in ({"action": "roll"}, {"box": 9}, {"box": 3}, {"action": "roll"}):
        other.press(**button)
    yield "a wrong sum", other
    sit(InProcess(teacher.client.application), url, "Ann")
    for path in ("", "/wall", "/report", "/pupils/1", "/pupils/1/lessons/2", "/plans/sums"):
        teacher.get(url + path)
        yield f"class{path}", teacher
    correct(teacher, f"{url}/pupils/0/lessons/2", "move", to=2)
    yield "games that were moved", teacher
    start(teacher, url, "pontoon")
    sit(pupil, url, "Ann")
    yield "pontoon lesson", pupil
    teacher.get(f"{url}/wall")
    yield "pontoon wall", teacher


def _getting_better(host, _guest, _luck):
    for path in (
        "better",
        "better/games",
        "pontoon/how-to-win",
        "shut-the-box/how-to-win",
        "puzzles?game=pontoon&total=99",
        "advisor?open=1,5,9&roll=4&after=1",
        "advisor?open=1,5,9&roll=4&players=3&scores=7,20",
        "mistakes?game=shut-the-box&open=1,2,3,9&roll=3&played=2+1&code=CDW3SGR73T&number=1",
        "mistakes?game=shut-the-box&open=1,2,3,9&roll=3&played=2+1&given=3",
    ):
        host.get("")
        host.get(path)
        yield f"/{path}", host
    for game in (
        "pontoon&free=5,6,5,0,5&total=14",
        "shut-the-box&open=1,2,3,9,12&roll=12&boxes=12",
    ):
        answer = host.get(f"puzzles?game={game}").find("button", name="answer")["value"]
        yield f"puzzle: {game}", host
        host.press(answer=answer)
        yield f"puzzle answered: {game}", host
    while button := host.get("daily").find("button", name="answer"):
        host.press(answer=button["value"])
    yield "daily five done", host
    for kind, *computer in (("pontoon", ("", "easy")), ("shut-the-box",)):
        host.set_up(kind, "Ann", *computer)
        host.finish()
    host.get("better")
    yield "progress", host


def _pontoon_by_other_rules(host, _guest, _luck):
    host.set_up("pontoon", "Ann", "Ben", limit="50", highest="2")
    yield "house rules refused", host
    host.set_up("pontoon", "Ann", "Ben", limit="50", highest="9", deal="even", help=["on", "on"])
    host.press(action="hint")
    yield "a hint, to 50", host
    host.get("pontoon/play-on?free=5,6,5,0,5&total=14")
    yield "playing a puzzle on", host
    while host.page.pressable("square"):
        host.press(square=host.page.pressable("square")[0])
    yield "a puzzle played out", host


PARTS_WITH_ADDRESSES = (
    _pages,
    _pontoon,
    _pontoon_by_other_rules,
    _shut_the_box,
    _shelf,
    _guests,
    _matches,
    _class,
    _lessons,
    _getting_better,
)
"""Each starts from an empty database, so they can be walked in parallel."""
