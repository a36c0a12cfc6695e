"""A teacher and her pupils, each a `Visitor`."""

import csv
import io

from parlour.pontoon.rules import Pontoon, PontoonGame
from parlour.pontoon.solver import winning_squares
from parlour.shut_the_box.rules import combinations


def make_class(teacher, names="Ann\nBen\nCy", lesson=None, **options):
    """Make a class, perhaps start a lesson, and give the class's address."""
    teacher.get("teach")
    url = teacher.press(action="create", typed={"names": names}).url
    if lesson:
        start(teacher, url, lesson, **options)
    return url


def start(teacher, url, lesson, **options):
    if teacher.get(url).find("button", value="finish"):
        teacher.press(action="finish")
    return teacher.press(lesson=lesson, typed=options)


def sit(device, url, name):
    """Open the class's link, and press a name."""
    (button,) = (
        b for b in device.get(url).all("button", name="pupil") if b.find("bdi").text == name
    )
    return device.press(pupil=button["value"])


def rows_of(teacher, file):
    """The rows of one of a class's CSV files. The teacher stays on the page that she had."""
    with teacher.client.get(file) as response:
        return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def correct(teacher, page, action, to="", games=None):
    """On a page of a pupil's games, tick these or else all, and move them or strike them out."""
    form = teacher.get(page).find(id="games")
    if games is None:
        games = [form.find(id="all-games")["value"]]
    return teacher.submit(form, {"action": action, "to": to, "game": games})


def do_sum(pupil, wrong_first=False):
    """Answer one roll at either level, going on to a new game and rolling as needed."""
    while pupil.page.status == "over" or not pupil.page.state("dice") or _is_made(pupil.page):
        pupil.press(action="new" if pupil.page.status == "over" else "roll")
    page = pupil.page
    is_harder, total = bool(page.find(id="stuck")), sum(page.numbers("dice"))
    ways = combinations(frozenset(page.numbers("open")), total)
    if wrong_first and is_harder and ways:
        pupil.press(action="stuck")
    elif wrong_first:
        for box in [box for box in page.numbers("open") if not any(box in way for way in ways)][:1]:
            pupil.press(box=box)
            if is_harder:
                pupil.press(action="roll")
    if not ways:
        return pupil.press(action="stuck")
    for box in ways[0]:
        pupil.press(box=box)
    return pupil.press(action="roll") if is_harder else pupil.page


def _is_made(page):
    return any("flipped" in tile["class"] for tile in page.all("button", name="box"))


def play_pontoon(pupil, well=True):
    """Play a game to its end, beginning one if the last is over. Badly means always losing."""
    if pupil.page.status == "over":
        pupil.press(action="new")
    while (page := pupil.page).status == "playing":
        values, free = tuple(page.numbers("values")), page.pressable("square")
        taken = tuple(square for square in range(25) if square not in free)
        rules = Pontoon(int(page.state("limit")), max(values))
        winning = winning_squares(PontoonGame(values, 0, taken, int(page.state("total")), rules))
        losing = [square for square in free if square not in winning]
        pupil.press(square=winning[0] if well else max(losing or free, key=values.__getitem__))
    return pupil.page
