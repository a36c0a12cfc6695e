"""Pasting a register, through the pages."""

import logging

import pytest
from msgspec.structs import replace

from app.classes.model import register
from tests.classes.test_pasted import FIRST, FULL, MISREAD
from tests.support.classes import do_sum, make_class, sit, start
from tests.support.visitors import InProcess

EXPORT = MISREAD[0][0]
SPOILT = {
    EXPORT: ["Name SEN FSM", "Ada Quill Dyslexia Y", "Ben Roe N", "Cy Tarn N"],
    MISREAD[1][0]: MISREAD[1][0].splitlines(),
}
"""What an earlier release saved of each."""


@pytest.fixture
def teaching(app):
    return app.extensions["parlour.teaching"]


@pytest.fixture
def pupils(teaching):
    return lambda url: teaching.classes.load(url.rpartition("/")[2]).pupils


@pytest.fixture
def labels(pupils):
    return lambda url: [pupil.label for pupil in pupils(url)]


def paste(teacher, names, url=None):
    teacher.get(url or "teach")
    return teacher.press(action="add" if url else "create", typed={"names": names})


def shown(page):
    return [li.find("bdi").text for li in page.find(id="lines").all("li") if is_ticked(li)]


def is_ticked(element):
    return "checked" in element.find("input").attrs


def spoilt_class(teacher, teaching, names):
    url = make_class(teacher, "Nobody")
    code = url.rpartition("/")[2]
    (person,) = teaching.classes.load(code).teachers
    teaching.change(code, person, lambda before: register.add(replace(before, pupils=()), names))
    return url


@pytest.mark.parametrize(("pasted", "names"), MISREAD)
def test_a_preview_pressed_as_it_stands_makes_the_class_that_it_shows(host, labels, pasted, names):
    page = paste(host, pasted)
    assert shown(page) == names
    assert not host.get("teach").find(id="classes")
    first, second = (host.press(page, action="create").url for _ in range(2))
    assert first == second
    assert labels(first) == names


@pytest.mark.parametrize("pasted", ["Ada؛ Ben؛ Cy", "\u200f1. Ada\n\u200f2. Ben\n\u200f3. Cy"])
def test_a_plain_list_makes_the_class_in_one_press(host, labels, pasted):
    assert labels(paste(host, pasted).url) == FIRST


def test_what_is_not_chosen_is_in_no_cache_cookie_log_or_class(host, teaching, caplog):
    caplog.set_level(logging.DEBUG)
    assert paste(host, EXPORT).headers["Cache-Control"] == "no-store"
    assert host.press(action="edit").headers["Cache-Control"] == "no-store"
    assert "Dyslexia" in host.page.said("names")
    host.press(action="create", typed={"names": EXPORT})
    with host.client.session_transaction() as session:
        cookie = dict(session)
    page = host.press(action="create")
    saved = teaching.classes.load(page.url.rpartition("/")[2])
    assert "Dyslexia" not in f"{cookie} {caplog.text} {saved} {page.html}"


def test_names_that_have_not_been_shown_are_not_saved(host, labels):
    paste(host, "Quill\tAda\nRoe\tBen")
    choices = {"column": [0, 1], "surname_first": 1, "initials": 1}
    page = host.press(action="create", typed=choices)
    assert page.find(id="changed")
    assert shown(page) == ["Ada Q.", "Ben R."]
    assert labels(host.press(action="create", typed={"row": [1]}).url) == ["Ben R."]


def test_the_preview_numbers_namesakes_as_their_tablets_will(host, labels):
    paste(host, "Name\nSam Roe\nSam Roe")
    page = host.press(action="preview", typed={"initials": 1})
    assert shown(page) == labels(host.press(action="create").url) == ["Sam R.", "Sam R. (2)"]


def test_a_preview_with_nothing_ticked_says_so(host):
    paste(host, EXPORT)
    assert "at least one" in host.press(action="create", typed={"row": ["x", 99]}).said("errors")


def test_an_export_of_sixty_pupils_and_forty_columns_fits(host, labels):
    rows = [f"ليلى {n}" + "\tملاحظة عن الطالبة هنا" * 39 for n in range(60)]
    paste(host, "\r\n".join(["اسم الطالب" + "\tعمود" * 39, *rows]))
    assert len(labels(host.press(action="create").url)) == 60


def test_the_whole_list_again_adds_only_the_new_pupils_and_says_so(host, labels):
    url = make_class(host, "Ada\nSam")
    form = host.get(url)
    for _ in range(2):
        page = host.press(form, {"names": "ada\nSam\nSam\nDee"}, action="add")
        assert "2 pupils have been added" in page.text
        assert "2 pupils were on the register already" in page.text
    assert labels(url) == ["Ada", "Dee", "Sam", "Sam (2)"]


def test_the_whole_list_again_says_who_is_not_in_it(host):
    url = make_class(host, "Ada Quill\nBen Roe\nCy Tarn")
    renamed = paste(host, "Name\tYear\nAda Nowak\t3\nBen Roe\t3\nCy Tarn\t3", url)
    assert "staying in the class: Ada Quill." in renamed.said("left-out")
    a_few = paste(host, "Name\tYear\nCy Tarn\t3\nDee Fox\t3", url)
    assert shown(a_few) == ["Cy Tarn", "Dee Fox"]
    assert a_few.find(id="left-out") is None


def test_a_second_sam_alone_is_asked_about_and_added_once(host, labels):
    url = make_class(host, "Ada\nSam")
    page = paste(host, "Sam", url)
    for _ in range(2):
        host.press(page, {"fate-0-1": "add"}, action="add")
    assert labels(url) == ["Ada", "Sam", "Sam (2)"]


@pytest.mark.parametrize("saved", [FIRST, FULL, ["Ada Q.", "Ben R.", "Cy T."], ["Quill Ada"]])
def test_pupils_are_known_however_their_names_were_saved(host, pupils, saved):
    url = make_class(host, "\n".join(saved))
    before = set(pupils(url))
    paste(host, "Quill, Ada\nRoe, Ben\nTarn, Cy\nUre, Dee", url)
    host.press(action="add")
    assert before < set(pupils(url))
    assert len(pupils(url)) == 4
    assert ("Dee U." if "Ada Q." in saved else "Dee Ure") in [pupil.name for pupil in pupils(url)]


@pytest.mark.parametrize("export", SPOILT)
@pytest.mark.parametrize("by_pasting", [True, False])
def test_a_spoilt_class_is_put_right_in_one_go_and_keeps_its_work(
    host, visitor, teaching, pupils, export, by_pasting
):
    url = spoilt_class(host, teaching, SPOILT[export])
    pictures = {pupil.id: pupil.picture for pupil in pupils(url) if pupil.id > 1}
    start(host, url, "adding")
    sit(ada := visitor(), url, SPOILT[export][1])
    do_sum(ada)
    link = host.get(url).find(id="spoilt").find("a")["href"]
    if by_pasting:
        paste(host, export, url)
        page = host.press(action="add")
    else:
        host.get(link)
        page = host.press(action="rename")
    assert [pupil.name for pupil in pupils(url)] == FULL
    assert {pupil.id: pupil.picture for pupil in pupils(url)} == pictures
    assert "1 of 1 right" in page.said("desk-2")
    assert not page.find(id="spoilt")


def test_a_heading_that_somebody_played_under_is_not_removed_unasked(host, visitor, teaching):
    url = spoilt_class(host, teaching, SPOILT[EXPORT])
    start(host, url, "adding")
    sit(child := visitor(), url, "Name SEN FSM")
    do_sum(child)
    for page in paste(host, EXPORT, url), host.get(f"{url}/names"):
        assert "checked" not in page.find(id="remove-1").attrs


def test_all_the_names_are_saved_together_or_not_at_all(host, visitor, labels):
    url = make_class(host, "Ann\nBen")
    assert visitor().get(f"{url}/names").code == 403
    host.get(f"{url}/names")
    page = host.press(action="rename", typed={"name-0": "Ben", "name-1": " "})
    assert "needs a name" in page.said("errors")
    assert labels(url) == ["Ann", "Ben"]
    host.press(action="rename", typed={"name-1": "Cy"})
    assert labels(url) == ["Ben", "Cy"]


def test_every_misread_register_is_read_right_on_either_database(make_app, either_database):
    app = make_app(database_url=either_database, secret_key="either-database-key")
    plain = [("Ada؛ Ben؛ Cy", FIRST), ("\u200f1. Ada\n\u200f2. Ben\n\u200f3. Cy", FIRST)]
    for pasted, names in MISREAD + plain:
        teacher = InProcess(app)
        if paste(teacher, pasted).find(id="preview"):
            teacher.press(action="create")
        url = teacher.page.url
        if paste(teacher, pasted, url).find(id="preview"):
            teacher.press(action="add")
        assert "3 pupils were on the register already" in teacher.page.text
        saved = app.extensions["parlour.teaching"].classes.load(url.rpartition("/")[2])
        assert [pupil.label for pupil in saved.pupils] == names


@pytest.mark.parametrize(
    ("saved", "pasted", "new"),
    [
        ("Ada Q.\nBen R.", "Name\tSEN\nAda Quill\tY\nBen Roe\tN\nDee Ure\tN", "Dee U."),
        ("Ada Q.\nBen R.", "Dee Ure", "Dee U."),
        ("Ada Q.\nBen R.", "Quill Ada\nRoe Ben\nUre Dee", "Dee U."),
        ("Ada\nBen", "Surname,Forename\nQuill,Ada\nRoe,Ben\nUre,Dee", "Dee"),
        ("Ada Q.\nBen R.", "Name,Known as\nAdeline Quill,Ada\nBen Roe,\nDi Ure,Dee", "Dee U."),
    ],
)
def test_a_new_pupil_is_named_as_the_class_is(host, labels, saved, pasted, new):
    url = make_class(host, saved)
    assert new in shown(paste(host, pasted, url))
    host.press(action="add")
    assert labels(url) == [*saved.split("\n"), new]


JACKS = "Name\nJack Sanders\nJack Smith\nJack Smyth"


def test_a_third_namesake_is_told_from_the_other_two(host, labels):
    paste(host, "Name\nJack Smith\nJack Smyth")
    host.press(action="preview", typed={"initials": 1})
    url = host.press(action="create").url
    paste(host, JACKS, url)
    host.press(action="add")
    assert labels(url) == ["Jack Sa.", "Jack Smi.", "Jack Smy."]


@pytest.mark.parametrize("saved", ["Jack S.\nJack S.", "Jack\nJack", "Jack S.\nAl B."])
def test_rows_that_could_be_the_same_pupil_are_asked_about(host, pupils, saved):
    url = make_class(host, saved)
    before = pupils(url)
    assert paste(host, JACKS, url).text.count("Which pupil is this?") == 3
    assert "Choose who this is" in host.press(action="add").said("errors")
    assert pupils(url) == before


def test_her_answers_say_which_namesake_is_renamed(host, pupils):
    url = make_class(host, "Jack S.\nJack S.")
    paste(host, JACKS, url)
    answers = {"who-1-0": "add", "who-2-0": "rename-1", "who-3-0": "rename-1"}
    assert "cannot both be" in host.press(action="add", typed=answers).said("errors")
    host.press(action="add", typed={"who-3-0": "rename-0"})
    assert {p.id: p.name for p in pupils(url)} == {0: "Jack Smy.", 1: "Jack Smi.", 2: "Jack Sa."}


@pytest.mark.parametrize("way", ["forgotten", "signed out", "cookies cleared"])
def test_a_paste_is_not_shown_again_to_a_browser_that_is_someone_else(host, visitor, way):
    (laptop := visitor()).link_to(host)
    url = make_class(laptop)
    forms = [laptop.get(page).find(id="names").form for page in ("teach", url)]
    forms += [paste(laptop, EXPORT, page).find(id="preview") for page in (None, url)]
    if way == "forgotten":
        laptop.get("devices")
        laptop.press(action="forget")
    elif way == "signed out":
        host.forge("/devices", action="sign-out")
    else:
        laptop.client.delete_cookie("parlour")
    for form in forms:
        for action in "create", "preview", "edit":
            page = laptop.submit(form, {"names": EXPORT, "action": action})
            assert page.code == 200
            assert "Quill" not in page.html


def test_going_back_to_the_teachers_link_gives_the_next_user_nothing(host, visitor):
    url = make_class(host)
    link = host.get(url).find(id="teacher-link")["href"]
    offer = (laptop := visitor()).get(link)
    assert link.partition("=")[2] not in offer.url + offer.html
    assert laptop.press(action="accept").find(id="register")
    laptop.get("devices")
    laptop.press(action="forget")
    for page in laptop.get(offer.url), laptop.press(offer, action="accept"):
        assert "link again" in page.said("failure")
    assert laptop.get(f"{url}/wall").code == 403
