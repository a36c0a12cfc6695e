"""Sizes, colours and focus on particular pages. `test_tour.py` has the checks for all of them."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.faults import AXE, ESSENTIALS, MEASURE, UNFOLD, boxes, wait_for_styles
from tests.support.chromium import LAPTOP, PROJECTOR
from tests.support.luck import CLEAN_SWEEP, FIVE_OF_EACH
from tests.support.programs import ROOT
from tests.support.visitors import InProcess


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
    host.set_up(kind, "Ann", ("", "perfect"), help=["on", ""])
    phone.take_over(host)
    assert [each.url for each in responses if not each.url.startswith(phone.address)] == []
    assert 20_000 < sum(len(response.body()) for response in responses) <= 80_000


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
    names = ["Muhammad A", "Muhammad B", "Alexandra Papadopoulou A", "Alexandra Papadopoulou B"]
    names += [f"Pupil {number}" for number in range(31)]
    host.lobby("shut-the-box")
    pupils = [InProcess(host.client.application) for _ in names]
    for pupil, name in zip(pupils, names, strict=True):
        pupil.join(host.table, name)
    projector = device(viewport=LAPTOP).take_over(host)  # which sees the round begin in place
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"play": "together", "match": "rounds", "boxes": 12})
    for pupil in pupils:
        pupil.look()
        pupil.press(action="roll")  # dice take room from a name
    projector.shows(version=host.look().version)
    expect(projector["#match"]).to_have_css("font-weight", "600")
    for frame, each in (("#finals", "li"), ("#sheet", "tbody tr")):
        expect(projector[f"{frame} {each}"]).to_have_count(35)
        wait_for_styles(projector)
        assert cut_names(projector) == []
        (edge,) = boxes(projector, frame)
        assert (
            max(box["bottom"] for box in boxes(projector, f"{frame} {each}"))
            <= edge["bottom"]
            <= 720
        )
        if frame == "#finals":
            projector.click("End the round")


def test_the_set_up_fills_in_a_number_that_suits_the_scoring(phone):
    phone.page.goto("/shut-the-box/setup")
    phone.page.evaluate(UNFOLD)
    for choice, number in (("rounds", "5"), ("out", "45"), ("count", "9")):
        phone.pause()
        phone[f"[value={choice}]"].check()
        expect(phone["#target"]).to_have_value(number)
    phone.says("match", "Out at 9")


def test_a_matchs_label_follows_its_number_in_the_pages_own_words(phone):
    phone.page.goto("/shut-the-box/setup")
    phone.page.evaluate(UNFOLD)
    label = phone["[value=wins] ~ span [data-title]"]
    label.evaluate(
        """(label) => {
            label.setAttribute("data-title", "Bis {number} Siege");
            label.setAttribute("data-title-for-2", "Zwei von drei");
        }"""
    )
    phone["[value=wins]"].check()
    expect(label).to_have_text("Zwei von drei")
    phone["#target"].fill("7")
    expect(label).to_have_text("Bis 7 Siege")


def cut_names(device):
    return device.page.evaluate(MEASURE, ESSENTIALS)["cutNames"]


def test_a_name_beside_a_long_score_is_whole_and_on_one_line(phone, host, luck):
    host.set_up("shut-the-box", "Charlotte", "Ben", scoring="digits")
    luck.will_roll(*[1, 1] * 4)
    host.finish()
    phone.take_over(host).says("players", "13,456,789")
    assert cut_names(phone) == []
    charlotte, ben = boxes(phone, "#players bdi")
    assert charlotte["height"] == ben["height"]


@pytest.mark.parametrize("scoring", ["sum", "digits"])
def test_all_of_a_sheet_of_30_rounds_prints(device, host, scoring):
    robots = [(name, "highest") for name in ("Muhammad Abdullah A", "Muhammad Abdullah B")]
    host.set_up("shut-the-box", *robots, match="rounds", target=30, scoring=scoring)
    a4_within_margins = {"width": 680, "height": 1000}
    paper = device(viewport=a4_within_margins).take_over(host, f"{host.table}/games/30/sheet")
    paper.page.emulate_media(media="print")
    scores = boxes(paper, "#sheet tbody a")
    assert len(scores) == 60
    assert max(score["right"] for score in scores) <= a4_within_margins["width"]
    assert paper["#sheet"].evaluate("(sheet) => sheet.scrollWidth - sheet.clientWidth") == 0
    assert cut_names(paper) == []


def test_the_focus_shows_in_a_browser_without_focus_visible(phone, host):
    def as_safari_15(route):
        styles = (ROOT / "static" / urlsplit(route.request.url).path.split("/")[-1]).read_text()
        route.fulfill(body=styles.replace(":focus-visible", ":unknown"), content_type="text/css")

    phone.page.route("**/*.css?*", as_safari_15)
    host.start("pontoon")
    phone.take_over(host)
    for control in (phone["#square-0"], phone["#menu > summary"]):
        control.focus()
        expect(control).to_have_css("outline-style", "solid")


def test_touching_a_square_shows_where_it_lands_only_for_a_player_with_help(phone, host, luck):
    def ringed(square):
        phone[f"#square-{square}"].hover()
        return phone[".track i"].evaluate_all(
            "all => all.filter((e) => getComputedStyle(e).outlineStyle != 'none')"
            ".map((e) => e.textContent)"
        )

    luck.will_deal(FIVE_OF_EACH)
    host.set_up("pontoon", "Ann", "Ben", help=["on", ""])
    phone.take_over(host)
    assert ringed(3) == ["4"]
    phone["#square-3"].click()
    phone.shows(turn=1)
    assert ringed(2) == []


def test_german_buttons_keep_their_words_on_one_line_on_a_phone(device, host, luck):
    host.set_up("shut-the-box", "Ann", one_die="high-shut", practice="sums")
    for dice, shut in CLEAN_SWEEP[:3]:
        luck.will_roll(*dice)
        host.press(action="roll")
        host.press(box=shut[0])
    lines = """all => all.map((button) => {
        const words = document.createRange();
        words.selectNode(button.lastChild);
        return words.getClientRects().length;
    })"""
    phone = device(locale="de").take_over(host)
    assert phone["#roll, #roll-one, #stuck"].evaluate_all(lines) == [1, 1, 1]
