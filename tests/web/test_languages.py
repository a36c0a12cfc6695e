"""Each device reads its own language, and what programs read stays English."""

import io
import re
from datetime import date
from urllib.parse import urljoin

import openpyxl
import pytest

from app.common.text import ago, short_day, whole_number
from app.web import wording
from app.web.languages import CATALOGUES, languages_in
from parlour.messages import Figure, _, listing, ngettext
from tests.browser.tour import NAMES, PARTS_WITH_ADDRESSES
from tests.support import made_up
from tests.support.classes import make_class, play_pontoon, sit
from tests.support.made_up import english_in
from tests.support.pages import StrictParser
from tests.support.visitors import InProcess

LANGUAGES = languages_in(CATALOGUES)
TRANSLATED = [code for code in LANGUAGES if code != "en"]


@pytest.fixture
def reader(app):
    """Makes browsers that ask for a language."""
    return lambda asked: InProcess(app, HTTP_ACCEPT_LANGUAGE=asked)


def language_of(page):
    return page.find("html")["lang"]


def choices_on(page):
    return {link["lang"]: link for link in page.find(id="languages").all("a")}


def written(code, message):
    return LANGUAGES[code].write(message)


def download(visitor, address):
    with visitor.client.get(address, environ_overrides=visitor.environ) as response:
        return response.data


def workbook(visitor, address):
    return openpyxl.load_workbook(io.BytesIO(download(visitor, f"{address}/results.xlsx")))


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("de", "de"),
        ("ES-419", "es"),
        ("de-CH, en;q=0.5", "de"),
        ("fr;q=0.3, uk;q=0.8", "uk"),
        ("ja, ar-EG;q=0.2", "ar"),
        ("en-US, de;q=0.9", "en"),
        ("de;q=0", "en"),
        *((junk, "en") for junk in ("", "*", "ja", "../de", ";;,q=", "de;q=much", "-" * 5000)),
    ],
    ids=lambda value: value[:20],
)
def test_the_browsers_language_is_used_at_once(reader, asked, given):
    html = reader(asked).get("").find("html")
    assert (html["lang"], html["dir"]) == (given, "rtl" if given == "ar" else "ltr")


def test_a_choice_overrides_the_browser_and_is_remembered_by_that_device_alone(reader):
    phone, laptop = reader("fr"), reader("fr")
    laptop.link_to(phone)
    assert language_of(phone.get("?lang=de")) == "de"
    assert language_of(phone.get("pontoon")) == "de"
    assert language_of(laptop.get("pontoon")) == "fr"
    phone.get("?lang=en")
    assert language_of(phone.get("pontoon")) == "en"


@pytest.mark.parametrize("junk", ["", "xx", "../de", "<b>", "de\r\nX: y", "\0"])
def test_junk_for_a_language_changes_nothing(reader, junk):
    phone = reader("fr")
    phone.client.set_cookie("parlour-lang", "nonsense")
    assert language_of(phone.get("/", {"lang": junk})) == "fr"
    phone.get("?lang=uk")
    assert language_of(phone.get("/", {"lang": junk})) == "uk"


@pytest.mark.parametrize("path", ["", "pontoon", "teach", "nowhere", "t/0123456789"])
def test_a_page_offers_each_language_in_its_own_name(host, path):
    page = host.get(path)
    names = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch"}
    names |= {"uk": "Українська", "ar": "العربية"}
    assert {code: link.text for code, link in choices_on(page).items()}.items() >= names.items()
    assert "not yet checked by native speakers" in page.said("languages")


def test_the_links_keep_the_pages_query_but_nothing_passing(host):
    page = host.get("advisor?open=1&open=3&roll=4&seen=1.2&skip=1&expired=1&lang=fr")
    link = choices_on(page)["de"]["href"]
    assert link == "?open=1&open=3&roll=4&lang=de"
    host.start("pontoon")
    followed = host.get(f"advisor{link}", headers={"Referer": page.url})
    assert language_of(followed) == "de"
    assert followed.url == "http://localhost/advisor?open=1&open=3&roll=4"


def test_a_browser_without_cookies_keeps_its_choice_in_the_address(host):
    page = host.get("pontoon/rules?lang=de", headers={"Referer": host.base}, follow=False)
    assert language_of(page) == "de"


def test_a_choice_on_the_answer_to_a_form_leads_to_a_page(host):
    host.start("pontoon")
    page = host.get(f"{host.table}/players?lang=de")
    assert (page.code, page.status, language_of(page)) == (200, "playing", "de")


@pytest.mark.parametrize("path", ["/%2Fexample.org", "/%5Cexample.org"])
def test_no_address_makes_the_links_lead_elsewhere(host, path):
    link = choices_on(host.get(path))["de"]["href"]
    assert link == "?lang=de"


def test_an_invitation_carries_no_language(host):
    host.lobby("pontoon")
    link = host.get(f"{host.table}?lang=de").find(id="invite-link")["href"]
    assert link == f"http://localhost{host.table}"


def test_everyone_at_a_table_reads_their_own_language_and_the_same_names(reader):
    host, guest = reader("de"), reader("uk")
    host.set_up("shut-the-box", "Roll", ("", "perfect"), action="invite")
    guest.join(host.table, "New Game")
    host.look()
    host.press(action="new")
    for code, visitor in [("de", host), ("uk", guest)] * 2:
        page = visitor.look()
        assert set(page.players) == {"Roll", "New Game", written(code, _("Expert Robot"))}
        assert page.find(id="box-1")["aria-label"] == written(code, _("Box {box}, open", box=1))


def test_a_guest_named_as_a_default_name_is_translated_gets_a_seat_of_their_own(reader):
    host, guest = reader("de"), reader("de")
    host.set_up("shut-the-box", "Ann", "", action="invite")
    before = host.page.players
    guest.join(host.table, before[1])
    assert host.look().players == [*before, before[1]]


def test_everyone_in_a_lesson_reads_their_own_language(reader):
    teacher = reader("fr")
    url = make_class(teacher, "Ann\nBen", "adding")
    for code, name in ("ar", "Ann"), ("es", "Ben"):
        pupil = reader(code)
        assert len(pupil.get(url).all("button", name="pupil")) == 2
        assert sit(pupil, url, name).said("not-me") == written(code, _("That's not me"))
    assert language_of(teacher.get(url)) == "fr"


def test_programs_read_the_same_board_in_every_language(host, reader):
    def state(page):
        attrs = page.find(id="board").attrs
        buttons = [(each["name"], each["value"]) for each in page.all("button", name="box")]
        personal = ("data-news", "data-topics")  # each reader is a browser of its own
        return {name: attrs[name] for name in attrs if name not in personal}, buttons

    host.set_up("shut-the-box", "Ann", "Ben", scoring="digits", match="rounds")
    host.finish()
    english = state(reader("en").get(host.table))
    for code in TRANSLATED:
        assert state(reader(code).get(host.table)) == english, code


@pytest.mark.parametrize(
    ("code", "counts"), [("uk", (1, 2, 5)), ("ar", (1, 2, 3, 11)), ("de", (1, 2))]
)
def test_a_count_has_each_of_its_languages_forms(code, counts):
    one, many = "It comes back in {count} day.", "It comes back in {count} days."
    said = [written(code, ngettext(one, many, n)) for n in counts]
    assert len({re.sub(r"\d", "", each) for each in said}) == len(counts)


def test_time_gone_by_is_in_the_readers_language():
    assert written("de", ago(2 * 86_400)) == "vor 2 Tagen"


@pytest.mark.parametrize(
    ("code", "value", "said"),
    [
        ("de", Figure(1234.5, 1), "1.234,5"),
        ("fr", 100_000, "100\u202f000"),
        ("ar", 12, "12"),
        ("ar", Figure(-1.5, 1), "\u2068-1.5\u2069"),
        ("ar", "3+4", "\u20683+4\u2069"),
        ("es", date(2027, 3, 5), "5 de marzo de 2027"),
        ("de", short_day(date(2027, 3, 5)), "5. März"),
        ("de", listing([1, 5, 9]), "1, 5 und 9"),
    ],
)
def test_numbers_dates_and_lists_follow_the_language(code, value, said):
    assert written(code, value) == said


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("number", [1000, 500_000, 4_294_967_295])
def test_a_number_can_be_typed_as_it_is_shown(code, number):
    assert whole_number(written(code, number)) == number


def test_a_tables_csv_is_english_and_its_workbook_is_translated(reader):
    host = reader("en")
    host.set_up("shut-the-box", "", ("", "perfect"))
    host.finish()
    in_english = download(host, f"{host.table}/results.csv")
    assert b"Expert Robot" in in_english
    for code in TRANSLATED:
        host.get(f"?lang={code}")
        assert download(host, f"{host.table}/results.csv") == in_english
        sheet = workbook(host, host.table).active
        assert sheet.title == written(code, _("results"))
        assert bool(sheet.sheet_view.rightToLeft) == (code == "ar")
        headings, *rows = sheet.values
        assert len(set(headings)) == len(headings)
        assert written(code, _("Expert Robot")) in {row[1] for row in rows}


def test_a_classs_workbook_has_no_english(reader, made_up_language):
    teacher, pupil = reader(made_up.CODE), reader("en")
    url = make_class(teacher, "Ann", "pontoon")
    sit(pupil, url, "Ann")
    play_pontoon(pupil)
    book = workbook(teacher, url)
    texts = [*book.sheetnames, *(cell for sheet in book for row in sheet.values for cell in row)]
    assert {text for text in texts if isinstance(text, str) and re.search("[a-z]", text)} == {"Ann"}
    assert b"pontoon,Ann" in download(teacher, f"{url}/results.csv")


def test_the_manifest_is_in_the_pages_language_without_a_cookie(app, host):
    address = host.get("?lang=ar").find("link", rel="manifest")["href"]
    with app.test_client().get(address) as response:
        assert (response.json["lang"], response.json["dir"]) == ("ar", "rtl")
        assert response.json["description"] == written("ar", _("Pontoon and Shut the Box"))
        assert "Set-Cookie" not in response.headers
        assert urljoin(address, response.json["start_url"]) == "/"


def test_a_status_that_no_page_leads_to_is_translated_too(reader, made_up_language):
    page = reader(made_up.CODE).get("static/base.css", headers={"Range": "bytes=999999-"})
    assert (page.code, english_in(page)) == (416, [])


def test_a_sixth_language_is_one_file(make_app, tmp_path, monkeypatch):
    (tmp_path / "pt_BR.po").write_text('msgid "New Game"\nmsgstr "Novo jogo"\n')
    monkeypatch.setattr(wording, "CATALOGUES", tmp_path)
    page = InProcess(make_app(), HTTP_ACCEPT_LANGUAGE="pt-BR").get("pontoon")
    assert page.said("new") == "Novo jogo"
    assert page.said("rules") == "Rules"  # English, until it is translated
    assert choices_on(page)["pt-BR"].text == "Português (Brasil)"


class Tourist(InProcess):
    """Checks every answer that it gets, in the made-up language, with its refusals and flashes."""

    def __init__(self, app, faults):
        super().__init__(app, HTTP_ACCEPT_LANGUAGE=made_up.CODE)
        self.faults = faults

    def request(self, *arguments, **options):
        page = super().request(*arguments, **options)
        self.faults.update(english_in(page, NAMES))
        StrictParser().feed(page.html)
        return page


NOT_200 = {
    "/advisor?roll=99": 422,
    "/nowhere": 404,
    "/join?code=ABC": 404,
    "a used link": 404,
    "/puzzles?game=pontoon&total=99": 404,
}
"""The stops whose address is meant to be refused."""


@pytest.mark.slow
@pytest.mark.parametrize("part", PARTS_WITH_ADDRESSES, ids=lambda part: part.__name__.strip("_"))
def test_the_tour_has_no_english_on_the_way_and_opens_in_every_language(
    app, luck, made_up_language, part
):
    english = set()
    for stop, visitor in part(Tourist(app, english), Tourist(app, english), luck):
        for code in TRANSLATED:
            asked = {"HTTP_ACCEPT_LANGUAGE": code}
            with visitor.client.get(visitor.page.url, environ_overrides=asked) as response:
                assert response.status_code == NOT_200.get(stop, 200), f"{stop}, in {code}"
    assert english == set()
