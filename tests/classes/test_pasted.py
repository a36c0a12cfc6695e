"""Reading a pasted register: the guess, and whether it needs a preview."""

import random

import pytest

from app.classes.pasted import naming, sheet
from app.common.errors import Malformed

FIRST = ["Ada", "Ben", "Cy"]
FULL = ["Ada Quill", "Ben Roe", "Cy Tarn"]
CAPITALS = ["Ada QUILL", "Ben ROE", "Cy TARN"]

MISREAD = [
    ("Name\tSEN\tFSM\nAda Quill\tDyslexia\tY\nBen Roe\t\tN\nCy Tarn\t\tN", FULL),
    (
        "Last name,First name,Email\n"
        "Quill,Ada,aq@example.org\nRoe,Ben,br@example.org\nTarn,Cy,ct@example.org",
        FULL,
    ),
    ("Apellidos;Nombre\nQUILL;Ada\nROE;Ben\nTARN;Cy", CAPITALS),
    ("Year 2 Maths\nPrinted 4 January\n\nStudent Name\nAda\nBen\nCy\nTotal: 3", FIRST),
    ("Nr.\tName\n1\tAda\n2\tBen\n3\tCy", FIRST),
    ("م\tاسم الطالب\n1\tAda\n2\tBen\n3\tCy", FIRST),
    ("Quill, Ada; Roe, Ben; Tarn, Cy", FULL),
    ("Ada Quill <aq@example.org>; Ben Roe <br@example.org>; Cy Tarn <ct@example.org>", FULL),
    ('Ada Quill\t"Sits at the front\nHas glasses"\nBen Roe\t\nCy Tarn\t', FULL),
    ('"Ada\nQuill"\nBen Roe\nCy Tarn', FULL),
]
"""Pasted text that needs a preview, and the pupils in it. The pages' tests use these too."""


def guessed(pasted, **changes):
    read = sheet.read(pasted)
    choice = read.guess._replace(**changes)
    return [name for row, name in enumerate(naming.names_in(read, choice)) if row in choice.rows]


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeffAda\r\n\r\n\xa0 Ben  \r\nCy\r\n",
        "1. Ada\n2) Ben\n(3) Cy\n4.",
        "1 Ada\n2 - Ben\n3.Cy",
        "• Ada\n- Ben\n* Cy",
        "1.\tAda\n2.\tBen\n3.\tCy",
        "1\tAda\n2\tBen\t\n3\tCy\n4\t\t",
        '"Ada"\n"Ben",\nCy;',
        '"Ada\nBen\nCy',
        "Ada, Ben, Cy",
        "Ada, Ben and Cy",
        "Ada؛ Ben؛ Cy",
        "Ada، Ben، Cy",
        "\u200f1. Ada\n\u202b2. Ben\u202c\n\u061c3. Cy",
        "١. Ada\n２．Ben\n#3 Cy",
    ],
)
def test_a_plain_list_needs_no_preview(pasted):
    assert guessed(pasted) == FIRST
    assert sheet.read(pasted).is_plain


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Anne-Marie",
            "Pupil 7",
            "Pupil A",
            "12",
            "Ann B.",
            "李 明",
            "Amartya Sen",
            "Asma",
            "Page",
            "ada",
        ),
        *("Jan van der Berg", "Seán O'Neill", "Jeanne d'Arc", "عبد الله بن محمد", "🦊"),
    ],
)
def test_a_name_is_left_whole(name):
    assert guessed(name) == [name]
    assert sheet.read(name).is_plain


@pytest.mark.parametrize(
    ("pasted", "pupils"),
    [
        *MISREAD,
        ("Prénom\nAda\nBen\nCy", FIRST),
        ("Class 4B\nAda\nBen\nCy\n3 pupils", FIRST),
        ("Maths 2B\nAda\nBen\nCy", FIRST),
        ("Name,Age\nAda\tShy,6\nBen,6\nCy,7", FIRST),
        ("Quill,Ada,aq@x.org\nRoe,Ben,ben.roe@x.org\nTarn,Cy,ctarn@x.org", FULL),
        ("Ada,Shy,aq@x.org\nBen,Loud,ben.roe@x.org\nCy,New,ctarn@x.org", FIRST),
        ("Ada\tBen\tCy", FIRST),
        ("Ada (EpiPen)\nBen\nCy", FIRST),
        ("Ada, shy\nBen, loud\nCy, new", FIRST),
        ("Ada\tShy\nBen\tLoud\nCy\tNew", FIRST),
        ("Oak\t0017\tAda\nOak\t0018\tBen\nOak\t0019\tCy", FIRST),
        ("Ada Quill - shy\nBen Roe needs glasses\nCy Tarn 03/04/2020", FULL),
        ("Ada Quill Dyslexia\nBen Roe\nCy Tarn", FULL),
        ("Name\tClass\nAda Quill (shy)\t2\nBen Roe\t2\nName\tClass\nCy Tarn\t2", FULL),
        ("Quill, Ada\nRoe, Ben\nTarn, Cy", FULL),
        ("Name\nQuill, Ada\nRoe, Ben\nTarn, Cy", FULL),
        ('To: "Quill, Ada" <a@x.org>, Roe, Ben <b@x.org>,\ncy.tarn@x.org', FULL),
        ("ada.quill@x.org; ben_roe7@x.org; cy.tarn@x.org", FULL),
        ("E-mail\nada.quill@x.org\nben.roe@x.org\ncy.tarn@x.org", FULL),
        ("Parent name\tPupil's name\nJo Quill\tAda\nAl Roe\tBen\nVi Tarn\tCy", FIRST),
        ("Name\tSurname\nAda\tQuill\nBen\tRoe\nCy\tTarn", FULL),
        ("Name;Vorname;Klasse\nQuill;Ada;2b\nRoe;Ben;2b\nTarn;Cy;2b\nAnzahl: 3;;", FULL),
        ("name\tlongName\tforeName\nQuiAda\tQuill\tAda\nRoeBen\tRoe\tBen\nTarCy\tTarn\tCy", FULL),
        ("\ufeffNom;Prénom;Né(e) le\r\nQUILL;Ada;1/2/19\r\nROE;Ben;\r\nTARN;Cy;\r\n", CAPITALS),
        ('"Alumno/a","Unidad"\n"Quill, Ada","2A"\n"Roe, Ben","2A"\n"Tarn, Cy","2A"', FULL),
        ("№\tПрізвище\tІм’я\tПо батькові\n1\tКвіл\tАда\tПетрівна\n\tВсього: 1", ["Ада Квіл"]),
        (
            "Legal Forename\tPreferred Forename\tLegal Surname\n"
            "Adeline\tAda\tQuill\nBenedict\tBen\tRoe\nCyrus\tCy\tTarn",
            FULL,
        ),
        (
            "Last Name,First Name,Email Address,Quiz\nDate,,,4 Jan\nPoints,,,10\n"
            "Quill,Ada,a@x.org,9\nRoe,Ben,b@x.org,8\nTarn,Cy,c@x.org,7\nClass average,,,8",
            FULL,
        ),
        ("Ada\tQuill\nBen\tKind\nCy\tTarn", FIRST),
    ],
)
def test_anything_else_is_guessed_and_needs_a_preview(pasted, pupils):
    assert guessed(pasted) == pupils
    assert not sheet.read(pasted).is_plain


@pytest.mark.parametrize(
    ("pasted", "short"),
    [
        ("Ada Quill", "Ada Q."),
        ("Ada", "Ada"),
        ("Pupil 12", "Pupil 12"),
        ("Jan van der Berg", "Jan B."),
        ("García López, Ana María", "Ana María G. L."),
        ("Élève\nDE LA TOUR Marie Ange", "Marie Ange D. L. T."),
        ("Квіл Ада Петрівна", "Ада К."),
        ("ПІБ\nКвіл Ада", "Ада К."),
        ("عبد الله بن محمد القحطاني", "عبد الله م. ق."),
    ],
)
def test_surnames_are_shortened_wherever_they_stand(pasted, short):
    assert guessed(pasted, initials=True) == [short]


@pytest.mark.parametrize("pasted", ["x\n" * 501, "x" * 100_001, "x\t" * 201 + "x\nx"])
def test_a_whole_document_pasted_by_mistake_is_not_read(pasted):
    with pytest.raises(Malformed, match="too much to read"):
        sheet.read(pasted)


def test_any_text_is_read_or_refused_and_a_plain_list_never_holds_a_note():
    rng = random.Random(1)
    pieces = [*'\t\n\n,;"<> (-\0', "Ada", "Name", "Vorname", "1", "a@x.org", " Asthma", "ال"]
    plain = 0
    for _ in range(2000):
        pasted = "".join(rng.choices(pieces, k=rng.randint(1, 9)))
        try:
            names = guessed(pasted) + guessed(pasted, initials=True)
        except Malformed:
            continue
        if sheet.read(pasted).is_plain:
            plain += 1
            assert not any("@" in name or "Asthma" in name for name in names), pasted
    assert plain > 100


@pytest.mark.parametrize(
    "short",
    [
        {"Jack Smith": "Jack Smi.", "Jack Smyth": "Jack Smy.", "Jack Sanders": "Jack Sa."},
        {"Jo Lee": "Jo Lee", "Jo Leeson": "Jo Lees.", "Al Lee": "Al L."},
        {"Ana García López": "Ana G. Ló.", "Ana García Luna": "Ana G. Lu."},
        {"Seán O'Neill": "Seán O'N.", "Seán O'Brien": "Seán O'B."},
        {"علي القحطاني": "علي قح.", "علي القرني": "علي قر."},
        {"Jack Smi.": "Jack Smi.", "Jack Smith": "Jack S."},
    ],
)
def test_namesakes_keep_as_many_letters_as_tell_them_apart(short):
    assert guessed("\n".join(short), initials=True) == list(short.values())


@pytest.mark.parametrize(
    "pasted",
    [
        "Surname\tForename\tPreferred Name\nOakes\tCharlotte\tCharlie\nRoe\tBen\t",
        "Surname\tForename\tPreferred Name\nOakes\tCharlotte\tCharlie Oakes\nRoe\tBen\tBen",
        "Known as\tFirst name\tLast name\nCharlie\tCharlotte\tOakes\nBen\tBenedict\tRoe",
        "Name\tPreferred Name\nCharlotte Oakes\tCharlie\nBen Roe\t",
        "Name\tKnown as\nOakes, Charlotte\tCharlie\nRoe, Ben\t",
        "Forename\tSurname\tPreferred Surname\nCharlie\tAsh\tOakes\nBen\tRoe\t",
        "Nom\tNom d'usage\tPrénom\nAsh\tOakes\tCharlie\nRoe\t\tBen",
        "Name\tRufname\nOakes\tCharlie\nRoe\tBen",
    ],
)
def test_a_preferred_name_stands_in_where_it_is_filled(pasted):
    every = frozenset(range(pasted.partition("\n")[0].count("\t") + 1))
    assert guessed(pasted, columns=every) == ["Charlie Oakes", "Ben Roe"]
    assert guessed(pasted, columns=every, initials=True) == ["Charlie O.", "Ben R."]
