"""Pages, presses and downloads. Each part is run at the usual size, and then at the larger."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

from app.classes.model.register import MOST_PUPILS
from app.games.shut_the_box.coach import lab
from app.shelf.model import MOST_REGULARS
from app.tables.model.setup import SeatChoice
from app.web.languages import CATALOGUES
from benchmarks.everything import histories
from benchmarks.everything.serving import Case, Person, Stage
from benchmarks.scale import sized
from parlour.shut_the_box.rules import SEATS
from tests.support.classes import make_class, sit
from tests.support.games import KINDS

BOX = "shut-the-box"


def _size(usual: int, is_larger: bool) -> int:
    return sized(usual * 10, 3) if is_larger else sized(usual, 2)


def _pressing(name: str, person: Person, growth: float = 10) -> Case:
    """Any legal press, in one game after another."""

    def prepare() -> None:
        while person.page.status != "playing":
            person.press(action="new")

    def press() -> None:
        before = person.page.version
        assert person.move().version > before

    return Case(name, press, prepare, growth)


def site(stage: Stage, is_larger: bool) -> Iterator[Case]:
    """What a newcomer can open, which has only the one size."""
    if is_larger:
        return
    person = stage.person()
    of_games = [f"{slug}{page}" for slug in KINDS for page in ("", "/rules", "/setup")]
    for path in "", *of_games, "teach", "devices", "static/board.js":
        yield person.reading(f"/{path}", path)
    for file in sorted(CATALOGUES.glob("*.po")):
        person = stage.person()
        person.language = file.stem
        person.start(BOX)
        yield _pressing(f"a press, in {file.stem}", person)


def tables(stage: Stage, is_larger: bool) -> Iterator[Case]:
    """Each game after 20 others at its table, and tables of 4, of a class, and of robots."""
    games, host = _size(20, is_larger), stage.person()
    for slug in KINDS:
        host.set_up(slug, "Ann", ("", "perfect"))
        histories.play_games(stage, stage.id_of(host), host.code, games)
        host.look()
        yield _pressing(f"{slug}: a press, after 20 games", host)
        begin = partial(_at_a_choice, host)
        yield Case(f"{slug}: a hint", partial(host.press, action="hint"), begin)
        for page in "games", "games/1", "games/1/turns", "results.csv", "results.xlsx":
            yield host.reading(f"{slug}: {page}", f"{host.table}/{page}")

    names = histories.names(_size(4, is_larger), stage.rng)
    yield Case("setting up 4 players", lambda: host.set_up(BOX, *names, match="rounds"))
    yield _pressing("a press in their match", host)
    robots = [("", "perfect")] * sized(SEATS[-1] if is_larger else 4, 2)
    growth = len(robots) / 4
    yield Case("a game of 4 Perfect players", lambda: host.set_up(BOX, *robots), growth=growth)
    yield host.reading("its review", f"{host.table}/games/1", growth)
    match = partial(host.set_up, BOX, *robots, match="rounds", target=5)
    yield Case("their match of 5 rounds", match, growth=growth)
    yield host.reading("its score sheet", f"{host.table}/games/5/sheet", growth)

    yield Case(
        "a lobby, with its QR code", lambda: host.submit(*_invite(host)), lambda: host.get("")
    )
    seats = sized(SEATS[-1] - 10 if is_larger else 30, 2)
    waiting, growth = iter(histories.names(seats + 10, stage.rng)), (SEATS[-1] - 10) / 30
    guests = [stage.person() for _ in range(seats)]
    for guest in guests:
        guest.join(host.table, next(waiting))

    def arrive() -> None:
        guests.append(stage.person())
        guests[-1].get(host.table)

    def join() -> None:
        guests[-1].press(action="join", typed={"name": next(waiting)})

    yield Case("joining 30 others", join, arrive, growth)
    yield Case(
        "finding it by its code",
        partial(stage.person().get, f"join?code={host.code}"),
        growth=growth,
    )
    yield host.reading("their Players page", f"{host.table}/setup", growth)
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"play": "together"})
    racers = iter(guests)

    def next_racer() -> None:
        guests.append(next(racers))
        guests[-1].look()

    yield Case("a press in their race", lambda: guests[-1].move(), next_racer, growth)
    yield host.reading("the race's wall", host.table, growth)


def _invite(host: Person) -> tuple[object, dict[str, str]]:
    return host.page.all("button", value="invite")[-1].form, {"action": "invite"}


def _at_a_choice(person: Person) -> None:
    """Play on until there is a hint to ask for."""
    while not ((hint := person.page.find("button", value="hint")) and hint.enabled):
        if person.page.status == "playing":
            person.move()
        else:
            person.press(action="new")


def people(stage: Stage, is_larger: bool) -> Iterator[Case]:
    """Someone with 100 games and 100 tables, and a family of 6."""
    person, many = stage.person(), _size(100, is_larger)
    person.set_up(BOX, "")
    histories.play_games(stage, stage.id_of(person), person.code, many)
    family = histories.names(sized(MOST_REGULARS if is_larger else 6, 2), stage.rng)
    for number in range(many):
        seats = map(SeatChoice, stage.rng.sample(family, 2))
        code = histories.open_table(stage, stage.id_of(person), "pontoon", *seats)
        if number < len(family) * 3:
            histories.play_games(stage, stage.id_of(person), code, 1)
    yield person.reading("Get better, after 100 games", "better")
    yield person.reading("all their games", "better/games")
    yield person.reading("My mistakes", "mistakes")
    yield person.reading("the home page, with 100 tables", "")
    yield person.reading("a shelf of 6", "shelf")
    yield person.reading("the set-up, with their names", "pontoon/setup")
    yield person.reading("My devices", "devices")
    yield Case("making a private link", stage.person().private_link)

    def open_a_link() -> None:
        person.get(stage.person().private_link())

    yield Case(
        "accepting one, with 100 tables", partial(person.press, action="accept"), open_a_link
    )


def storage(stage: Stage, is_larger: bool) -> Iterator[Case]:
    """Other people's tables are no part of the job, so only their indexes may add anything."""
    person = stage.person()
    person.start("pontoon")
    histories.copy_table(stage, person.code, _size(10_000, is_larger))
    yield _pressing("a press, among 10,000 tables, then 100,000 more", person, growth=2)
    yield person.reading("the home page there", "", growth=2)


def coaching(stage: Stage, is_larger: bool) -> Iterator[Case]:
    """Each is asked about another position every time, so that no answer is remembered."""
    person, rng = stage.person(), stage.rng

    def advise(**house: object) -> None:
        boxes = ",".join(map(str, sorted(rng.sample(range(1, 10), 7))))
        query = {"open": boxes, "roll": rng.randint(5, 9), "after": _size(3, is_larger)}
        person.fetch(f"advisor?{urlencode(query | house)}")

    def simulate() -> None:
        games = sized(lab.MOST_GAMES if is_larger else lab.MOST_GAMES // 10, 1000)
        person.fetch(f"lab?players=perfect,highest,random&games={games}&seed={rng.randrange(9999)}")

    yield Case("advice, with 3 to come", advise)
    yield Case("the same, on 12 boxes", partial(advise, boxes=12, one_die="high-shut"))
    yield Case("the lab, for 50,000 games", simulate)
    if is_larger:
        return
    # The games alternate, so two days have the hardest to make of each.
    dailies = ["daily", *(f"daily?day=2026-12-0{day}&n={n}" for day in (1, 2) for n in (3, 5))]
    for path in "advisor", "lab", *(f"{slug}/how-to-win" for slug in KINDS), *dailies:
        yield person.reading(f"/{path}", path)
    yield person.reading("playing a puzzle on", "pontoon/play-on?free=5,6,5,0,5&total=14")

    def answer() -> None:
        person.press(answer=rng.choice(person.page.all("button", name="answer"))["value"])

    for slug in KINDS:
        pose = partial(person.get, f"puzzles?game={slug}")
        yield Case(f"{slug}: a new puzzle", pose)
        yield Case(f"{slug}: answering it", answer, pose)


def classes(stage: Stage, is_larger: bool) -> Iterator[Case]:
    """A class of 30, after 4 lessons in which each pressed 200 times."""
    teacher, pupil = stage.person(), stage.person()
    pasted = histories.names(sized(MOST_PUPILS if is_larger else 30, 3), stage.rng)
    register = "Forename\tSurname\n" + "\n".join(name.replace(" ", "\t") for name in pasted)
    paste = partial(teacher.press, action="create", typed={"names": register})
    yield Case("a register's preview", paste, lambda: teacher.get("teach"), MOST_PUPILS / 30)

    names = histories.names(sized(30, 3), stage.rng)
    url = make_class(teacher, "\n".join(names), "adding")
    histories.teach(stage, url.rpartition("/")[2], _size(4, is_larger))
    yield teacher.reading("the teacher's screen, after 4 lessons", url)
    for page in (
        *("wall", "names", "plans/adding", "report", "pupils/1", "pupils/1/lessons/1"),
        *("pupils.csv", "results.csv", "results.xlsx"),
    ):
        yield teacher.reading(page, f"{url}/{page}")
    yield pupil.reading("the names to press", url)
    sit(pupil, url, names[0])
    yield _pressing("a pupil's press", pupil)


PARTS = site, tables, people, storage, coaching, classes
