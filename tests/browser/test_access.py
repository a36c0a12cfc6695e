"""Every page and state is accessible, and fits."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.tour import tour
from tests.support.chromium import LAPTOP, PHONE, PROJECTOR
from tests.support.visitors import InProcess

AXE = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
UNFOLD = "document.querySelectorAll('main details').forEach((details) => (details.open = true))"
SIDEWAYS = "document.documentElement.scrollWidth - innerWidth"
ESSENTIALS = (
    "#headline, [name=square], [name=box], #felt, #roll, #roll-one, #stuck, #new.button--main"
)


def boxes(device, selector):
    measure = "all => all.map((e) => ({id: e.id, ...e.getBoundingClientRect().toJSON()}))"
    return device[selector].evaluate_all(measure)


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", LAPTOP)])
def test_axe_finds_nothing(app, device, scheme, viewport):
    screen = device(color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    axe, found = Axe(), []
    for stop in tour(app, screen):
        screen.page.evaluate(UNFOLD)
        for violation in axe.run(screen.page, options=AXE).response["violations"]:
            found += [(stop, violation["id"], node["html"]) for node in violation["nodes"][:3]]
    assert found == []


def test_it_fits_every_screen(app, device):
    screen, faults = device(reduced_motion="reduce"), []
    # 640 x 360 is a laptop at 200% zoom.
    narrow = [{"width": 320, "height": 568}, {"width": 640, "height": 360}]
    for stop in tour(app, screen):
        playing = screen["#moves .wood"].count() and not screen[".join--first"].count()
        for viewport in (*narrow, {"width": 844, "height": 390}, LAPTOP, PROJECTOR, PHONE):
            screen.page.set_viewport_size(viewport)
            where = f"{stop} at {viewport['width']}"
            if screen.page.evaluate(SIDEWAYS) > 0:
                faults.append(f"{where}: scrolls sideways")
            for box in boxes(screen, "#moves [name=square], #moves [name=box]"):
                if min(box["width"], box["height"]) < 44:
                    faults.append(f"{where}: {box['id']} is small")
            if playing and viewport not in narrow:
                for box in boxes(screen, ESSENTIALS):
                    if box["bottom"] > viewport["height"]:
                        faults.append(f"{where}: {box['id']} is off the screen")
            if viewport in (LAPTOP, PROJECTOR):
                faults += [
                    f"{where}: {box['id']} is off the screen"
                    for box in boxes(screen, ".review #steps, .review #message")
                    if box["bottom"] > viewport["height"]
                ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_the_board_fills_a_projector(device, host, kind):
    host.start(kind)
    projector = device(viewport=PROJECTOR).take_over(host)
    (board,) = boxes(projector, "#grid, #box")
    assert max(board["width"] / 1920, board["height"] / 1080) > 0.6


def test_ownership_and_state_show_in_forced_colours(device, host, luck):
    def looks(selector):
        return screen[selector].evaluate(
            """e => JSON.stringify([e, e.firstElementChild ?? e].flatMap((part) =>
                ["", "::before", "::after"].map((pseudo) => {
                    const s = getComputedStyle(part, pseudo);
                    return [s.content, s.clipPath, s.borderRadius, s.borderStyle, s.transform,
                            s.textDecorationLine];
                })))"""
        )

    screen = device(forced_colors="active", reduced_motion="reduce")
    host.start("pontoon")
    for square in (0, 1, 2):
        host.press(square=square)
    screen.take_over(host)
    assert len({looks(f"#square-{n}") for n in (0, 1, 3)}) == 3

    host.start("shut-the-box")
    luck.will_roll(4, 5, 2, 2)
    for press in ({"action": "roll"}, {"box": 9}, {"action": "roll"}, {"box": 1}):
        host.press(**press)
    screen.take_over(host)
    flipped, fits, no_fit, shut = (looks(f"#box-{n}") for n in (1, 3, 5, 9))
    assert len({flipped, fits, no_fit, shut}) == 4


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_a_first_visit_is_small_and_all_our_own(phone, host, kind):
    responses = []
    phone.page.on("response", lambda response: responses.append(response))
    host.start(kind)
    phone.take_over(host)
    assert all(response.url.startswith(phone.address) for response in responses)
    assert 20_000 < sum(len(response.body()) for response in responses) <= 60_000


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_the_home_page_and_a_usual_board_have_few_controls(phone, host, kind):
    def controls():
        every = "a, button, input:not([type=hidden]), select, summary, [data-presses]"
        return phone[f":is({every}):not([name=square], [name=box]):visible"].count()

    phone.page.goto("/")
    assert controls() <= 18
    host.start(kind)
    host.move()
    phone.take_over(host)
    assert 5 <= controls() <= 8


def test_the_open_menu_is_accessible(phone, host):
    host.start("shut-the-box")
    phone.take_over(host).from_menu("Keyboard shortcuts")
    assert Axe().run(phone.page, "#menu", AXE).response["violations"] == []


def test_35_boxes_and_then_their_sheet_fit_a_projector(device, host):
    names = [f"Pupil {number}" for number in range(35)]
    host.lobby("shut-the-box")
    for name in names:
        InProcess(host.client.application).join(host.table, name)
    projector = device(viewport=LAPTOP).take_over(host)  # which sees the round begin in place
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"play": "together", "match": "rounds", "boxes": 12})
    expect(projector["#match"]).to_have_css("font-weight", "600")
    for frame, each in (("#finals", "li"), ("#sheet", "tbody tr")):
        expect(projector[f"{frame} {each}"]).to_have_count(35)
        (edge,) = boxes(projector, frame)
        assert (
            max(box["bottom"] for box in boxes(projector, f"{frame} {each}"))
            <= edge["bottom"]
            <= 720
        )
        if frame == "#finals":
            projector.click("End the round")


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_two_final_boxes_fill_their_frame_and_line_up(device, host, luck, viewport):
    host.set_up("shut-the-box", "Ann", "Ben")
    luck.will_roll(*[1, 1] * 4)  # so that each has both open and shut boxes
    host.finish()
    screen = device(viewport=viewport).take_over(host)
    (frame,), (first, second) = boxes(screen, "#finals"), boxes(screen, "#finals li")
    assert 0.7 * frame["height"] < second["bottom"] - first["top"] < frame["height"]
    widths = [tile["width"] for tile in boxes(screen, "#finals p[role=img] > *")]
    assert widths == pytest.approx([widths[0]] * 18, abs=0.1)


def test_the_set_up_fills_in_a_number_that_suits_the_scoring(phone):
    phone.page.goto("/shut-the-box/setup")
    phone.page.evaluate(UNFOLD)
    for choice, number in (("rounds", "5"), ("out", "45"), ("count", "9")):
        phone.pause()
        phone[f"[value={choice}]"].check()
        expect(phone["#target"]).to_have_value(number)
    phone.says("match", "Out at 9")
